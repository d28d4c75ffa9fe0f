// A clock, transports and frames with which a test plays the server of a service.

import { Buffer } from "node:buffer";
import { setImmediate } from "node:timers";

import { load } from "./support.js";

export const lamp = await load("typescript/lamp");
export const desk = await load("typescript/desk");

/** Waits until every microtask has run. */
export const idle = () => new Promise((resolve) => setImmediate(resolve));

/** Replaces the timers and `performance.now` with a clock that moves only when it is told to. */
export function fakeClock(t) {
  const real = { setTimeout, clearTimeout };
  const timers = new Set();
  let now = 0;
  globalThis.setTimeout = (callback, delay) => {
    const timer = { callback, at: now + delay };
    timers.add(timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => void timers.delete(timer);
  performance.now = () => now;
  t.after(() => {
    Object.assign(globalThis, real);
    delete performance.now;
  });
  const advance = async (ms) => {
    for (const end = now + ms; ; ) {
      await idle();
      const first = [...timers].reduce((first, timer) => (timer.at < first.at ? timer : first), { at: Infinity });
      now = Math.min(first.at, end);
      if (!timers.delete(first.at <= end && first)) return;
      first.callback();
    }
  };
  return { timers, advance };
}

/** Returns an object that gets the `value` or the `error` of `promise`, and is empty until then. */
export function outcome(promise) {
  const seen = {};
  promise.then((value) => (seen.value = value), (error) => (seen.error = error));
  return seen;
}

/** A pair of streams for a client. `written` has its writes, unless `write` takes them. */
export function streams(write) {
  const link = { written: [], give: (bytes) => link.input.enqueue(Uint8Array.from(bytes)) };
  link.readable = new ReadableStream({ start: (input) => void (link.input = input) });
  link.writable = new WritableStream({ write: write ?? ((bytes) => void link.written.push(bytes)) });
  return link;
}

/** A packet transport for a client. */
export function packets() {
  const { readable, give, input } = streams();
  const reader = readable.getReader();
  const link = { written: [], closes: 0, give, input };
  link.send = (packet) => void link.written.push(packet);
  link.receive = async () => (await reader.read()).value ?? null;
  link.close = () => void link.closes++;
  return link;
}

/**
 * Makes a client of one of desk.json's services. `requests` returns the frames that it has sent
 * since the last time, and `reply` answers one of them.
 */
export function deskClient(name, options, link = streams()) {
  const device = new desk.services[name].Client(link, options);
  const reader = desk.channels[`${name}ToServer`]?.reader();
  const give = (...frames) => link.give(frames.flatMap((frame) => [...desk.channels[`${name}ToClient`].encode(frame)]));
  const requests = async () => {
    await idle();
    return link.written.splice(0).flatMap((bytes) => [...reader.feed(bytes)]);
  };
  return { device, link, give, requests, reply: (request, value) => give({ ...request, value }) };
}

export const KEYS = { ping: "917c6cf224efede8", error: "35b333d568af659b", logging: "14c77a72f04987a3" };

/** Returns a postcard-rpc frame, with `key` folded to `keyLength` bytes. */
export function rpcFrame(key, sequence, body, keyLength = 8, sequenceLength = 4) {
  const bytes = [...Buffer.from(key, "hex")];
  const folded = Array(keyLength).fill(0);
  bytes.forEach((byte, at) => (folded[Math.floor((at * keyLength) / 8)] ^= byte));
  const number = Array.from({ length: sequenceLength }, (_, at) => (sequence >>> (8 * at)) & 0xff);
  return Uint8Array.of((Math.log2(keyLength) << 6) | (Math.log2(sequenceLength) << 4), ...folded, ...number, ...body);
}

/** Returns the sequence number of a postcard-rpc frame that a client has written. */
export const sequenceOf = (frame) => Buffer.from(frame).readUInt32LE(9);
