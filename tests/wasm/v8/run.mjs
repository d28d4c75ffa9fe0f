// Calls the named exports of a wasm module in V8, and fails unless each returns 0.

import { readFile } from "node:fs/promises";
import process from "node:process";

const [path, ...names] = process.argv.slice(2);
if (path === undefined || names.length === 0) {
  throw new Error("usage: node run.mjs MODULE EXPORT...");
}

const host = {
  /** @returns {number} Seconds since the process started. */
  now: () => performance.now() / 1000,
  /** @type {(text: number, length: number) => void} */
  print: (text, length) => {
    console.log(new TextDecoder().decode(new Uint8Array(memory.buffer, text, length)));
  },
};
const { instance } = await WebAssembly.instantiate(await readFile(path), { host });
const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);

console.log(`V8 ${process.versions.v8}, in Node ${process.versions.node}.\n`);
for (const name of names) {
  const run = /** @type {() => number} */ (instance.exports[name]);
  if (run() !== 0) {
    console.error(`${name} failed`);
    process.exitCode = 1;
  }
}
