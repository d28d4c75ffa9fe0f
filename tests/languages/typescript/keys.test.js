// Tests that ordinary keys decode, and that keys which would take quadratic time are refused. The
// messages are those that `python/key_messages.py` writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PACKAGES, load, namesIn } from "./support.js";

const { payloads } = await load("typescript/ecosystem");

function messages(pattern, count) {
  const names = namesIn("keys").filter((name) => pattern.test(name));
  assert.equal(names.length, count);
  const payloadOf = (name) => Object.values(payloads).find((it) => it.NAME === name.split(".")[1]);
  return names.map((name) => [payloadOf(name), readFileSync(join(PACKAGES, "keys", name)), name]);
}

test("ordinary keys decode, and so do keys that collide only in Python", () => {
  for (const [{ decode, encode }, message, name] of messages(/^ordinary|for-cpython|twins/, 16)) {
    assert.equal(encode(decode(message)).length, message.length, name);
  }
});

test("a million keys fit in the default limits", () => {
  const map = new Map(Array.from({ length: 1e6 }, (_, index) => [BigInt(index) << 20n, 1]));
  assert.equal(payloads.mapU64.decode(payloads.mapU64.encode(map)).size, 1e6);
});

test("a map with 128-bit keys is a list of its entries", () => {
  const entries = [[2n << 64n, 1], [1n << 64n, 2]];
  assert.deepEqual(payloads.mapU128.decode(payloads.mapU128.encode(entries)), entries.toReversed());
});

// The keys are chosen for the hash of that V8. Later ones have another.
test("keys that collide are refused", { skip: parseInt(process.versions.v8) > 12 }, () => {
  for (const [{ decode }, message] of messages(/for-v8/, 3)) {
    assert.throws(() => decode(message), { name: "DecodeError", kind: "CollidingKeys" });
  }
});

test("the sort key of a nested set is not built again at each level", () => {
  let reads = 0;
  let nest = { inner: [], get data() { reads++; return [1]; } };
  for (let level = 0; level < 60; level++) nest = { inner: [nest, { inner: [], data: [] }], data: [] };
  payloads.nest.encode(nest);
  assert.ok(reads <= 3, `${reads} reads`);
});

test("the error for memory names the limit", () => {
  assert.throws(() => payloads.mapU32.decode(Uint8Array.of(1, 1, 1), { maxAllocatedBytes: 9 }), /maxAllocatedBytes/);
});
