// Runs the benchmark's wasm module in V8: `node run.mjs MODULE`.

import { readFile } from "node:fs/promises";
import process from "node:process";

const [path] = process.argv.slice(2);
if (path === undefined) {
  throw new Error("usage: node run.mjs MODULE");
}

const host = {
  /** @returns {number} Seconds since some moment. */
  now: () => performance.now() / 1000,
  /** @type {(text: number, length: number) => void} */
  print: (text, length) => {
    console.log(new TextDecoder().decode(new Uint8Array(guest.memory.buffer, text, length)));
  },
};
const { instance } = await WebAssembly.instantiate(await readFile(path), { host });
const guest = /** @type {{ memory: WebAssembly.Memory, run: () => number }} */ (instance.exports);

console.log(`V8 ${process.versions.v8}, in Node ${process.versions.node}.\n`);
process.exitCode = guest.run();
