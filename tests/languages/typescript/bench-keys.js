// Prints, as JSON, the outcome and seconds of decoding each file that key_messages.py wrote. The
// arguments are the generated package's folder and the messages' folder.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, messages] = process.argv.slice(2);
const { payloads, DecodeError } = await import(pathToFileURL(join(folder, "src/index.js")));
const results = {};
for (const name of readdirSync(messages)) {
  const payload = Object.values(payloads).find((it) => it.NAME === name.split(".")[1]);
  const message = readFileSync(join(messages, name));
  const start = performance.now();
  let outcome = "value";
  try {
    payload.decode(message);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    outcome = error.kind;
  }
  results[name] = [outcome, (performance.now() - start) / 1000];
}
console.log(JSON.stringify(results));
