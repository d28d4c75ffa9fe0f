// Tests sequence numbers, timeouts, aborts and late replies, on services with their own headers.

import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";

import { desk, deskClient, fakeClock, idle, outcome, packets, streams } from "./services-support.js";

const valuesOf = (frames) => frames.map((frame) => frame.value);
const range = (length) => Array.from({ length }, (_, at) => at);

test("a header has the id, the number and the defaults, and a topic takes no number", async (t) => {
  const { timers } = fakeClock(t);
  const { device, link, requests, reply } = deskClient("keyboard");
  const calls = Promise.all([device.label({ row: 1, column: 2 }), device.close_(null), device.reset()]);
  await idle();
  assert.equal(link.written[0][0], 0, "a zero comes before the first frame");
  const [label, close, reset] = await requests();
  assert.deepEqual(label.header, { version: 2, command: 3, seq: label.header.seq });
  assert.equal(close.header.seq, (label.header.seq % 255) + 1);
  assert.deepEqual(reset, { header: { version: 2, command: 32769, seq: 0 }, message: "reset" });
  reply(close, 5);
  reply(label, { tag: "Err", value: 3 });
  assert.deepEqual(await calls, [{ tag: "Err", value: 3 }, 5, undefined]);
  assert.equal(timers.size, 0);
});

test("clients start at different numbers", async (t) => {
  fakeClock(t);
  const starts = new Set();
  for (const { device, requests } of range(20).map(() => deskClient("keyboard"))) {
    device.getLayer();
    starts.add((await requests())[0].header.seq);
  }
  assert.ok(starts.size > 1);
});

test("a reply needs its call's number and id, and a repeated one is dropped", async (t) => {
  fakeClock(t);
  const { device, requests, give, reply } = deskClient("keyboard");
  const call = outcome(device.double(1));
  const [request] = await requests();
  give({ header: request.header, message: "get-layer", value: 9 });
  give({ header: { version: 2, seq: request.header.seq ^ 1 }, message: "double", value: 9n });
  await idle();
  assert.deepEqual(call, {});
  reply(request, 2n);
  reply(request, 9n);
  await idle();
  assert.deepEqual([call, device.badFrames], [{ value: 2n }, 0]);
});

test("calls wait in order for a number, within their timeouts", async (t) => {
  const { advance } = fakeClock(t);
  const { device, requests, reply } = deskClient("keyboard");
  const calls = range(258).map((at) => outcome(device.double(at, { timeoutMs: at === 255 ? 10 : 1000 })));
  const sent = await requests();
  assert.deepEqual(new Set(sent.map((frame) => frame.header.seq)), new Set(range(255).map((at) => at + 1)));
  await advance(10);
  assert.match(calls[255].error.message, /^double timed out after 10 ms: it was not sent/);
  reply(sent[7], 14n);
  assert.deepEqual(await requests(), [{ ...sent[7], value: 256 }]);
});

test("the number of a call that timed out is skipped until its reply comes or the window ends", async (t) => {
  const { advance, timers } = fakeClock(t);
  const { device, requests, reply } = deskClient("keyboard");
  const calls = range(255).map((at) => outcome(device.double(at)));
  const sent = await requests();
  await advance(4999);
  assert.deepEqual(calls[0], {});
  await advance(1);
  assert.ok(calls.every((call) => call.error instanceof desk.TimeoutError));
  assert.equal(timers.size, 0, "no timer runs while no call waits");

  const later = [300, 301].map((value) => outcome(device.double(value, { timeoutMs: Infinity })));
  assert.deepEqual(await requests(), []);
  reply(sent[9], 18n);
  assert.deepEqual(await requests(), [{ ...sent[9], value: 300 }]);
  await advance(59_999);
  assert.deepEqual(await requests(), []);
  await advance(1);
  assert.deepEqual([valuesOf(await requests()), later, timers.size], [[301], [{}, {}], 0]);
});

test("without sequence numbers, one call runs at a time", async (t) => {
  fakeClock(t);
  const { device, requests, give, reply } = deskClient("scale");
  const calls = [1, 2].map((value) => outcome(device.double(value)));
  assert.deepEqual(valuesOf(await requests()), [1]);
  give({ message: "double", value: 2n }, { message: "double", value: 2n });
  const [second] = await requests();
  assert.deepEqual(calls, [{ value: 2n }, {}], "the repeat came before the second call was sent");
  reply(second, 4n);
  await idle();
  assert.deepEqual(calls[1], { value: 4n });
});

for (const [event, cause] of Object.entries({
  "the late reply comes": ({ give }) => give({ message: "double", value: 2n }),
  "the late reply comes, after that of another call": async ({ device, requests, reply, give }) => {
    const tared = device.tare();
    reply(...(await requests()));
    await tared;
    assert.deepEqual(await requests(), []);
    give({ message: "double", value: 2n });
  },
  "the window ends": (_, advance) => advance(1),
})) {
  test(`without sequence numbers, a timeout holds back the same call until ${event}`, async (t) => {
    const { advance } = fakeClock(t);
    const scale = deskClient("scale");
    outcome(scale.device.double(1, { timeoutMs: 10 }));
    const second = outcome(scale.device.double(2, { timeoutMs: 60_000 }));
    await advance(10 + 2999);
    assert.deepEqual(valuesOf(await scale.requests()), [1]);
    await cause(scale, advance);
    assert.deepEqual([valuesOf(await scale.requests()), second], [[2], {}]);
  });
}

test("a signal aborts its calls, through one listener that is then removed", async (t) => {
  const { timers } = fakeClock(t);
  const { device, requests, reply } = deskClient("keyboard");
  const abort = new AbortController();
  const { signal } = abort;
  const answered = device.double(1, { signal });
  reply(...(await requests()), 2n);
  await answered;
  assert.equal(getEventListeners(signal, "abort").length, 0);

  const calls = range(300).map((at) => outcome(device.double(at, { signal })));
  assert.equal((await requests()).length, 255);
  assert.equal(getEventListeners(signal, "abort").length, 1);
  abort.abort("enough");
  calls.push(outcome(device.double(1, { signal })));
  assert.deepEqual(await requests(), []);
  assert.ok(calls.every((call) => call.error === "enough"));
  assert.deepEqual([getEventListeners(signal, "abort").length, timers.size], [0, 0]);
});

test("back-pressure counts against the timeout, and a frame that waited is never written", async (t) => {
  const { advance } = fakeClock(t);
  const written = [];
  const gate = {};
  const link = streams((bytes) => written.push(...bytes) && new Promise((resolve) => (gate.open = resolve)));
  const { device } = deskClient("keyboard", { timeoutMs: 10 }, link);
  const calls = [outcome(device.double(1))];
  await idle();
  calls.push(outcome(device.double(2)), outcome(device.reset()));
  await advance(10);
  assert.ok(calls.every((call) => call.error instanceof desk.TimeoutError));
  assert.match(calls[1].error.message, /the link has not taken its frame/);
  gate.open();
  device.double(3);
  await idle();
  assert.deepEqual(valuesOf([...desk.channels.keyboardToServer.reader().feed(Uint8Array.from(written))]), [1, 3]);
});

test("the window for a late reply starts when the write of its call ends", async (t) => {
  const { advance } = fakeClock(t);
  const gates = [];
  const { device } = deskClient("scale", {}, streams(() => new Promise((open) => gates.push(open))));
  outcome(device.double(1, { timeoutMs: 10 }));
  device.double(2, { timeoutMs: Infinity });
  await advance(60_000);
  gates[0]();
  await advance(2999);
  assert.equal(gates.length, 1);
  await advance(1);
  assert.equal(gates.length, 2);
});

test("a request is encoded when the call is made, and a bad one is a rejection", async (t) => {
  const { timers } = fakeClock(t);
  const { device, requests } = deskClient("keyboard");
  await assert.rejects(device.double(-1), desk.EncodeError);
  for (const timeoutMs of [NaN, -1, "5"]) await assert.rejects(device.double(1, { timeoutMs }), RangeError);
  assert.deepEqual([await requests(), timers.size], [[], 0]);
  const key = { row: 1, column: 2 };
  device.label(key);
  key.row = 9;
  assert.deepEqual(valuesOf(await requests()), [{ row: 1, column: 2 }]);
});

test("a response that does not decode fails its call at once", async (t) => {
  fakeClock(t);
  const { device, link, requests, reply } = deskClient("keyboard", { limits: { maxAllocatedBytes: 200 } });
  const cut = device.double(1);
  const large = device.label({ row: 0, column: 0 });
  const [first, second] = await requests();
  link.give(desk.channels.keyboardToClient.encodeContent(Uint8Array.of(2, 2, 0, first.header.seq, 0x80)));
  await assert.rejects(cut, { name: "DecodeError", kind: "UnexpectedEnd" });
  reply(second, { tag: "Ok", value: "x".repeat(240) });
  await assert.rejects(large, { name: "DecodeError", kind: "TooMuchMemory" });
});

test("a service's own framing applies inside packets, and it may have no header", async (t) => {
  fakeClock(t);
  const link = packets();
  const call = new desk.services.doubler.Client(link).double(3);
  await idle();
  assert.deepEqual(link.written, [Uint8Array.of(2, 3, 0)]);
  link.give([2]);
  link.give([6, 0]);
  assert.equal(await call, 6n);
});

test("a service with no framing needs packets, and its sequence may be a nonzero u64", async (t) => {
  fakeClock(t);
  const { Client } = desk.services.datagrams;
  assert.throws(() => new Client(streams()), /no framing, so it needs a packet transport/);
  const link = packets();
  const call = new Client(link).double(3);
  await idle();
  const { header } = desk.channels.datagramsToServer.decode(link.written[0]);
  for (const [number, value] of [[header.number + 2n ** 32n, 9n], [header.number, 6n]]) {
    link.give(desk.channels.datagramsToClient.encode({ header: { number }, message: "double", value }));
  }
  assert.equal(await call, 6n);
});
