// Tests that no call gets another's reply, on a link that drops, repeats, delays and cuts frames.

import assert from "node:assert/strict";
import { test } from "node:test";

import { KEYS, desk, fakeClock, lamp, outcome, rpcFrame, sequenceOf, streams } from "./services-support.js";
import { loadFile } from "./support.js";

const { StreamReader } = await loadFile("typescript/lamp", "runtime/frames/channel.js");
const { seal } = await loadFile("typescript/lamp", "runtime/frames/layout.js");
const RPC_LAYOUT = { framing: "cobs", maxFrame: 1024 };

const CALLS = 1500;
const TIMEOUT_MS = 50;
/** A reply may come long after its timeout, but within the window for late replies. */
const MAX_DELAY_MS = 150;
const LATE_REPLY_MS = 200;

function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const doubling = (name) => ({
  Client: desk.services[name].Client,
  reader: () => desk.channels[`${name}ToServer`].reader(),
  reply: (request) => desk.channels[`${name}ToClient`].encode({ ...request, value: 2n * BigInt(request.value) }),
  call: async (device, token, options) => Number(await device.double(token, options)) / 2,
});

const scale = doubling("scale");

const SERVICES = {
  "a u8 sequence that wraps": { ...doubling("keyboard"), callers: 40 },
  // A length prefix cannot recover from a cut frame.
  "no sequence": {
    ...scale,
    reply: (request) => (request.message === "tare" ? desk.channels.scaleToClient.encode(request) : scale.reply(request)),
    // The reply to `tare` often passes a late reply to `double`.
    call: (device, token, options) => (token % 3 ? scale.call(device, token, options) : device.tare(options).then(() => token)),
    callers: 3,
    isUncut: true,
  },
  "postcard-rpc": {
    Client: lamp.services.lamp.Client,
    reader: () => new StreamReader(RPC_LAYOUT, undefined, (content) => content),
    reply: (request) => seal(RPC_LAYOUT, rpcFrame(KEYS.ping, sequenceOf(request), request.subarray(13), 1)),
    call: (device, token, options) => device.ping(token, options),
    callers: 40,
  },
};

function faultyLink({ reader, reply, isUncut }, random) {
  const requests = reader();
  const link = streams((bytes) => {
    for (const request of requests.feed(bytes)) {
      const frame = [...reply(request)];
      const cut = frame.slice(0, 1 + random() * (frame.length - 2));
      const faults = [[], [...frame, ...frame], ...(isUncut ? [] : [cut, [...cut, 0]])];
      const sent = faults[Math.floor(random() * 25)] ?? frame;
      const arrive = () => {
        const split = random() * Math.min(sent.length, 3);
        [sent.slice(0, split), sent.slice(split)].forEach(link.give);
      };
      setTimeout(arrive, random() * (random() < 0.1 ? MAX_DELAY_MS : 5));
    }
  });
  return link;
}

for (const [name, service] of Object.entries(SERVICES)) {
  for (const seed of [1, 2, 3]) {
    test(`no call gets another's reply, with ${name} and the seed ${seed}`, async (t) => {
      const { advance, timers } = fakeClock(t);
      const random = seeded(seed);
      t.mock.method(Math, "random", random);
      const device = new service.Client(faultyLink(service, random), { timeoutMs: TIMEOUT_MS, lateReplyMs: LATE_REPLY_MS });
      const tally = { answered: 0, failed: 0 };
      let made = 0;
      const caller = async () => {
        while (made < CALLS) {
          const token = ++made * 1000;
          const abort = new AbortController();
          if (random() < 0.03) setTimeout(() => abort.abort(), random() * 5);
          const result = await service.call(device, token, { signal: abort.signal }).catch((error) => error);
          if (result instanceof Error) assert.match(result.name, /^(Timeout|Abort|Decode)Error$/);
          else assert.equal(result, token);
          tally[result === token ? "answered" : "failed"]++;
        }
      };
      const all = outcome(Promise.all(Array.from({ length: service.callers }, caller)));
      await advance(CALLS * TIMEOUT_MS + MAX_DELAY_MS);
      assert.ifError(all.error);
      assert.equal(tally.answered + tally.failed, CALLS);
      assert.ok(tally.answered > CALLS / 3 && tally.failed > CALLS / 20, JSON.stringify(tally));
      assert.equal(timers.size, 0);
    });
  }
}
