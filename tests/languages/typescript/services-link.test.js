// Tests subscriptions, bad frames, and the end of a link.

import assert from "node:assert/strict";
import { Socket } from "node:net";
import { test } from "node:test";

import { desk, deskClient, fakeClock, idle, outcome, packets, streams } from "./services-support.js";

const layers = (...values) => values.map((value) => ({ header: { version: 2, seq: 0 }, message: "layer", value }));
const content = (...bytes) => desk.channels.keyboardToClient.encodeContent(Uint8Array.from(bytes));

async function readAll(subscription) {
  const values = [];
  for await (const value of subscription) values.push(value);
  return values;
}

test("each subscriber has a queue of its own, which drops the oldest and outlasts `close`", async () => {
  const { device, give, link } = deskClient("keyboard");
  const [usual, short, wakes] = [device.layer(), device.layer({ capacity: 2 }), device.wake()];
  const values = Array.from({ length: 300 }, (_, at) => at % 256);
  give(...layers(...values), { header: { version: 2, seq: 0 }, message: "wake" });
  link.give(content(2, 0x01, 0x80, 0));
  await idle();
  await device.close();
  assert.deepEqual([await readAll(usual), usual.missed], [values.slice(-256), 44 + 1]);
  assert.deepEqual([await readAll(short), short.missed], [values.slice(-2), 298 + 1]);
  assert.deepEqual([await readAll(wakes), await readAll(device.layer()), device.badFrames], [[null], [], 0]);
  assert.throws(() => device.layer({ capacity: 0 }), RangeError);
});

test("`break`, `close` and a signal each end a subscription", async () => {
  const { device, give } = deskClient("keyboard");
  const abort = new AbortController();
  const all = [undefined, undefined, abort.signal].map((signal) => device.layer({ capacity: 1, signal }));
  const [left, closed, aborted] = all;
  const reads = [closed.next(), closed.next(), aborted.next()].map(outcome);
  closed.close();
  abort.abort("enough");
  give(...layers(1));
  for await (const value of left) if (value === 1) break;
  give(...layers(2, 3, 4));
  await idle();
  const done = { done: true, value: undefined };
  assert.deepEqual(reads, [{ value: done }, { value: done }, { error: "enough" }]);
  assert.deepEqual([await left.next(), all.map((each) => each.missed)], [done, [0, 0, 0]]);
  await assert.rejects(device.layer({ signal: abort.signal }).next(), (reason) => reason === "enough");
});

test("bad frames are counted, and the session goes on", async () => {
  const { device, give, link, requests, reply } = deskClient("keyboard");
  const call = device.double(1);
  const [request] = await requests();
  const [badCobs, badCrc, tooLong] = [[9, 1, 0], [4, 1, 2, 3, 0], [...Array(999).fill(1), 0]];
  const [badHeader, unknownId] = [content(2), content(2, 99, 0, 1)];
  [badCobs, badCrc, tooLong, badHeader, unknownId].forEach(link.give);
  give(...layers(1));
  reply(request, 2n);
  assert.deepEqual([await call, device.badFrames], [2n, 5]);
});

const cause = new Error("unplugged");
for (const [event, end, expected] of [
  ["the end of the stream", (link) => link.input.close(), undefined],
  ["an error in reading", (link) => link.input.error(cause), cause],
  ["an error in writing", (link, device) => (link.fails = outcome(device.reset())), cause],
]) {
  test(`${event} fails every call, and each subscription after its messages`, async (t) => {
    const { timers } = fakeClock(t);
    const link = streams(() => (link.fails ? Promise.reject(cause) : undefined));
    const { device, give } = deskClient("keyboard", {}, link);
    const subscription = device.layer();
    const calls = Array.from({ length: 300 }, () => outcome(device.double(1)));
    give(...layers(7));
    await idle();
    end(link, device);
    await idle();
    const isLost = (error) => error instanceof desk.LinkClosedError && error.cause === expected;
    assert.ok(calls.every((call) => isLost(call.error)));
    assert.equal((await subscription.next()).value, 7);
    for (const later of [subscription.next(), device.layer().next(), device.getLayer(), device.reset()]) {
      await assert.rejects(later, isLost);
    }
    assert.deepEqual([link.readable.locked, link.writable.locked, timers.size], [false, false, 0]);
  });
}

test("`close` fails the calls, flushes what was written, and unlocks the streams", async (t) => {
  const { timers } = fakeClock(t);
  const events = [];
  const readable = new ReadableStream({ cancel: () => void events.push("cancel") });
  const writable = new WritableStream({ write: () => void events.push("write"), close: () => void events.push("flush") });
  const device = new desk.services.keyboard.Client({ readable, writable });
  const waiting = outcome(device.getLayer());
  await device.reset();
  await Promise.all([device.close(), device.close()]);
  assert.equal(waiting.error.message, "the client is closed");
  assert.deepEqual([events, readable.locked, writable.locked, timers.size], [["write", "flush", "cancel"], false, false, 0]);
});

for (const stuck of ["write", "close"]) {
  test(`\`close\` unlocks a stream whose ${stuck} never ends`, async (t) => {
    const { advance } = fakeClock(t);
    const link = { ...streams(), writable: new WritableStream({ [stuck]: () => new Promise(() => {}) }) };
    const { device } = deskClient("keyboard", {}, link);
    outcome(device.reset());
    await idle();
    const closing = outcome(device.close());
    await advance(stuck === "write" ? 0 : 1000);
    assert.deepEqual([closing, link.readable.locked, link.writable.locked], [{ value: undefined }, false, false]);
  });
}

test("a packet transport is closed once, whichever side ends the link", async () => {
  for (const isLost of [false, true]) {
    const link = packets();
    const device = new desk.services.beacon.Client(link);
    const ticks = outcome(readAll(device.tick()));
    if (isLost) link.input.close();
    await idle();
    await device.close();
    await idle();
    assert.deepEqual([link.closes, ticks.error?.name], [1, isLost ? "LinkClosedError" : undefined]);
  }
});

test("a client refuses a wrong transport or option, and then holds no lock", () => {
  const { Client } = desk.services.keyboard;
  for (const wrong of [new Socket(), {}, undefined]) assert.throws(() => new Client(wrong), /Duplex\.toWeb/);
  assert.throws(() => new Client({ readable: null, writable: null }), /the port is not open/);
  const link = streams();
  assert.throws(() => new Client(link, { lateReplyMs: NaN }), RangeError);
  link.writable.getWriter();
  assert.throws(() => new Client(link), TypeError);
  assert.ok(!link.readable.locked);
});
