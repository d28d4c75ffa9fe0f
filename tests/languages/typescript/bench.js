// Times Manifold's package and other libraries for `cargo xtask bench languages`, and prints JSON.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { fromHex } from "./replay.js";

const BUDGET_MS = 8000;
const SAMPLE_MS = 20;

const dir = process.argv[2];
const { payloads } = await import(pathToFileURL(join(dir, "typescript/src/index.js")));
const bindgen = await import(pathToFileURL(join(dir, "bindgen-js/index.js")));

/** Holds the latest result, so that V8 cannot optimize the timed work away. */
const kept = {};

function sample([inputs, operation]) {
  const start = performance.now();
  let laps = 0;
  do {
    for (const input of inputs) kept.result = operation(input);
    laps++;
  } while (performance.now() - start < SAMPLE_MS);
  return (performance.now() - start) / laps / 1000;
}

/**
 * Returns the median seconds per pass, garbage collection included, for each name. `contenders`
 * maps a name to `[inputs, operation]`. They are timed in turn.
 */
function medianTimes(contenders) {
  const entries = Object.entries(contenders).map(([name, contender]) => ({ name, contender, times: [] }));
  for (const start = performance.now(); performance.now() - start < BUDGET_MS; ) {
    for (const { contender, times } of entries) times.push(sample(contender));
  }
  const median = (times) => times.sort((left, right) => left - right)[times.length >> 1];
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}

const workloads = readdirSync(join(dir, "workloads")).map((name) => {
  const lines = readFileSync(join(dir, "workloads", name), "utf8").trim().split("\n");
  const messages = lines.map((line) => fromHex(line.slice(0, line.indexOf(" "))));
  const plain = lines.map((line) => JSON.parse(line.slice(line.indexOf(" "))));
  const { decode, encode } = Object.values(payloads).find((payload) => payload.NAME === name);
  // Keep clones of the decoded values. If the objects that `decode` made stayed alive, V8 would
  // allocate its later results in the old generation, which would distort the timing.
  const values = messages.map((message) => structuredClone(decode(message)));
  assert.deepEqual(values.map(encode), messages);

  const root = `Payload${name.replace(/(?:^|-)(.)/g, (_, initial) => initial.toUpperCase())}`;
  const read = messages.map((message) => structuredClone(bindgen.deserialize(root, message)));
  assert.ok(read.every(({ bytes }) => bytes.length === 0), `postcard-bindgen misreads ${name}`);
  const contenders = {
    decode: [messages, decode],
    encode: [values, encode],
    "decode JSON": [plain.map((value) => Buffer.from(JSON.stringify(value)).toString()), JSON.parse],
    "encode JSON": [plain, JSON.stringify],
    "decode bindgen": [messages, (message) => bindgen.deserialize(root, message)],
    "encode bindgen": [read.map(({ value }) => value), (value) => bindgen.serialize(root, value)],
  };
  return [name, contenders];
});

console.log(JSON.stringify(Object.fromEntries(workloads.map(([name, contenders]) => [name, medianTimes(contenders)]))));
