// Tests that a frame reader loses nothing, holds little, and says what it skipped.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { PACKAGES, load } from "./support.js";

const { uart, tcp } = (await load("typescript/ecosystem")).channels;

const frames = (channel, ...all) => Buffer.concat(all.map((value) => channel.encode({ message: "count", value })));
const values = (found) => Array.from(found, (frame) => frame.kind ?? frame.value);

const waysToTakeOne = [
  (found) => found.next().value,
  ([first]) => first,
  (found) => {
    for (const frame of found) if (frame.value === 1) return frame;
  },
];

test("frames that are not taken come with the next feed, even if the buffer is reused", () => {
  for (const channel of [uart, tcp]) {
    for (const takeOne of waysToTakeOne) {
      const reader = channel.reader();
      const buffer = frames(channel, 1, 2, 3);
      assert.equal(takeOne(reader.feed(buffer)).value, 1);
      buffer.fill(9);
      reader.feed(frames(channel, 4));
      assert.deepEqual(values(reader.feed(new Uint8Array())), [2, 3, 4]);
    }
  }
});

test("finish keeps the complete frames that are not taken", () => {
  for (const channel of [uart, tcp]) {
    const reader = channel.reader();
    reader.feed(frames(channel, 1, 2, 3).subarray(0, -1)).next();
    assert.throws(() => reader.finish(), { kind: "CutOff" });
    reader.finish();
    assert.deepEqual(values(reader.feed(frames(channel, 4))), [2, 4]);
  }
});

test("a recording of two million frames is read, and an idle stream finished, in a heap of 16 MB", () => {
  const program = `
    import { channels } from "./typescript/ecosystem/src/index.js";
    let sum = 0;
    for (const frame of channels.uart.reader().feed(Buffer.alloc(6e6, "020100", "hex"))) sum += frame.value;
    const idle = channels.uart.reader();
    for (let pause = 0; pause < 1e6; pause++) idle.finish();
    console.log(String(sum + idle.skipped));`;
  const flags = ["--max-old-space-size=16", "--input-type=module"];
  assert.equal(execFileSync(process.execPath, flags, { input: program, cwd: PACKAGES }).toString(), "2000000\n");
});

test("finish counts the skipped bytes behind a frame that is not taken", () => {
  const reader = tcp.reader();
  reader.feed(Uint8Array.of(...frames(tcp, 1, 2), 255, 0, 0, 0, 1, 2, 3)).next();
  assert.throws(() => reader.finish(), { kind: "Skipped" });
  assert.equal(reader.skipped, 3);
  assert.deepEqual([values(reader.feed(new Uint8Array())), reader.skipped], [[2, "TooLong"], 3]);
});

test("a damaged length reports the bytes that it hid", () => {
  const stream = frames(tcp, ...Array(10).keys());
  stream[7] ^= 1;
  const reader = tcp.reader();
  assert.deepEqual([values(reader.feed(stream)), reader.skipped], [[0, "TooLong"], 41]);
  assert.throws(() => reader.finish(), { kind: "Skipped", message: /bytes skipped: 41$/ });
  assert.deepEqual([values(reader.feed(frames(tcp, 7))), reader.skipped], [[7], 41]);
});
