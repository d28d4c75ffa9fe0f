// Tests postcard-rpc's headers, errors and shortened keys, with frames that the real server does not
// send on request.

import assert from "node:assert/strict";
import { test } from "node:test";

import { KEYS, fakeClock, idle, lamp, outcome, packets, rpcFrame, sequenceOf } from "./services-support.js";
import { loadFile } from "./support.js";

const { PostcardRpc } = await loadFile("typescript/lamp", "runtime/services/postcard-rpc.js");
const { Session } = await loadFile("typescript/lamp", "runtime/services/session.js");

/** Returns the outcome of `call`, after the frames that `frames` makes from its number have come. */
async function exchange(link, call, frames) {
  const seen = outcome(call);
  await idle();
  frames(sequenceOf(link.written.at(-1))).forEach(link.give);
  await idle();
  return seen;
}

test("a packet is one frame, with an 8-byte key and a 4-byte number", async (t) => {
  fakeClock(t);
  const link = packets();
  const device = new lamp.services.lamp.Client(link);
  device.ping(42);
  await Promise.all([device.brightness(1), device.brightness(2)]);
  const [ping, ...topics] = link.written;
  assert.deepEqual(ping, rpcFrame(KEYS.ping, sequenceOf(ping), [42]));
  assert.deepEqual(topics.map(sequenceOf), [0, 1]);
  await assert.rejects(device.echo(new Uint8Array(1024 - 13 - 1)), { name: "FrameError", kind: "TooLong" });
  device.echo(new Uint8Array(1024 - 13 - 2));
  await idle();
  assert.deepEqual(link.written.slice(3).map((frame) => frame.length), [1024]);
});

test("keys and numbers may come at each length, and a bad header is a bad frame", async (t) => {
  fakeClock(t);
  t.mock.method(Math, "random", () => 0);
  const link = packets();
  const device = new lamp.services.lamp.Client(link);
  for (const keyLength of [1, 2, 4, 8]) {
    for (const length of [1, 2, 4]) {
      const seen = await exchange(link, device.ping(5), (number) => [rpcFrame(KEYS.ping, number, [5], keyLength, length)]);
      assert.deepEqual(seen, { value: 5 });
    }
  }
  const seen = await exchange(link, device.ping(5), (number) => {
    const good = rpcFrame(KEYS.ping, number, [5]);
    const tooLong = rpcFrame(KEYS.ping, number, Array(1024).fill(5));
    return [[], good.slice(0, 12), good.with(0, 0xe1), rpcFrame(KEYS.ping, number, [5], 8, 8), good.with(1, 0), tooLong];
  });
  assert.deepEqual([seen, device.badFrames], [{}, 6]);
});

test("each of the server's errors is a `CallError`", async (t) => {
  fakeClock(t);
  const link = packets();
  const device = new lamp.services.lamp.Client(link);
  for (const [body, kind, len, max] of [
    [[0, 0x80, 1, 64], "FrameTooLong", 128, 64],
    [[1, 2], "FrameTooShort", 2],
    ...["DeserFailed", "SerFailed", "UnknownKey", "FailedToSpawn", "KeyTooSmall"].map((kind, at) => [[2 + at], kind]),
    ...[[7], [0, 1], [], [4, 4]].map((body) => [body, "Unreadable"]),
  ]) {
    const { error } = await exchange(link, device.ping(1), (number) => [rpcFrame(KEYS.error, number, body)]);
    assert.ok(error instanceof lamp.CallError);
    assert.deepEqual([error.kind, error.len, error.max], [kind, len, max]);
  }
  const other = await exchange(link, device.ping(1), (number) => [rpcFrame(KEYS.error, number ^ 1, [4])]);
  assert.deepEqual([other, device.badFrames], [{}, 0]);
});

/** A session whose `u32` call `count` and whose string topic `line` have the given keys. */
function lookalikes(countKey, lineKey) {
  const { lampPingResponse: number, lampLogging: text } = lamp.payloads;
  const call = (name, id) => ({ name, toServer: { id, encode: number.encode }, toClient: { id, decode: number.decode } });
  const members = {
    count: call("count", countKey),
    ping: call("ping", KEYS.ping),
    line: { name: "line", toClient: { id: lineKey, decode: text.decode } },
  };
  const link = packets();
  const session = new Session(new PostcardRpc({ framing: "cobs", maxFrame: 64 }, members), link);
  const answer = (name, key, body) =>
    exchange(link, session.call(members[name], 0), (sequence) => [rpcFrame(key, sequence, body, 1)]);
  return { session, answer, lines: session.subscribe(members.line) };
}

/** A key that folds to 0x59, as the error's does. */
const LIKE_ERROR = "5900000000000000";

test("a key that fits a response and the error is settled by the body, and never guessed", async (t) => {
  fakeClock(t);
  const { answer } = lookalikes(LIKE_ERROR, KEYS.logging);
  assert.deepEqual(await answer("count", LIKE_ERROR, [99]), { value: 99 });
  assert.equal((await answer("count", LIKE_ERROR, [1, 2])).error.kind, "FrameTooShort");
  for (const body of [[4], []]) assert.equal((await answer("count", LIKE_ERROR, body)).error.kind, "AmbiguousKey");
  assert.deepEqual(await answer("ping", LIKE_ERROR, [4]), {}, "it could be a repeated reply to `count`");
  assert.equal((await answer("ping", LIKE_ERROR, [1, 2])).error.kind, "FrameTooShort");
});

test("a key that fits a topic and the error is settled by the body, or is a bad frame", async (t) => {
  fakeClock(t);
  const { session, answer, lines } = lookalikes(KEYS.logging, LIKE_ERROR);
  assert.equal((await answer("ping", LIKE_ERROR, [4])).error.kind, "UnknownKey");
  assert.deepEqual([await answer("ping", LIKE_ERROR, [1, 0x41]), session.badFrames], [{}, 1]);
  assert.deepEqual([await answer("ping", LIKE_ERROR, [2, 0x6f, 0x6b]), (await lines.next()).value], [{}, "ok"]);
});

test("what could be a late reply is not given to a topic's subscribers", async (t) => {
  fakeClock(t);
  const { answer, lines } = lookalikes("0700000000000000", "0007000000000000");
  await answer("ping", "0700000000000000", [0]);
  await answer("ping", "0700000000000000", [1, 0x41]);
  assert.equal((await lines.next()).value, "A");
});
