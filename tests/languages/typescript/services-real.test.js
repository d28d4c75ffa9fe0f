// Tests the client against postcard-rpc's own dispatcher, which `RPC_SERVER` runs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { Duplex } from "node:stream";
import { test } from "node:test";

import { lamp, outcome } from "./services-support.js";
import { loadCommonJs } from "./support.js";

async function start(t, flags = [], { services } = lamp) {
  const server = spawn(process.env.RPC_SERVER, flags, { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => server.stdin.end());
  const [host, port] = String(await once(server.stdout, "data")).trim().split(":");
  const socket = connect({ host, port: Number(port), noDelay: true });
  const device = new services.lamp.Client(Duplex.toWeb(socket), { timeoutMs: 60_000 });
  t.after(() => device.close());
  return { server, socket, device };
}

for (const flags of [[], ["--long-keys"], ["--long-keys=4"], ["--long-keys=8"]]) {
  test(`the real server answers each call, with ${flags[0] ?? "1-byte keys"}`, async (t) => {
    const { device } = await start(t, flags);
    const rgb = Uint8Array.of(1, 0, 3);
    assert.equal(await device.ping(42), 42);
    assert.deepEqual(await device.setLed({ index: 1, rgb }), { tag: "Ok", value: null });
    assert.deepEqual(await device.setLed({ index: 9, rgb }), { tag: "Err", value: { tag: "NoSuchLed", value: 9 } });
    assert.deepEqual([await device.getLed(1), await device.getLed(9)], [rgb, null]);
    assert.deepEqual(await device.info(), { label: "lamp", led_count: 4 });
    const long = Uint8Array.from({ length: 900 }, (_, at) => at % 300);
    assert.deepEqual(await device.echo(long), long);
    await device.brightness(7);
    assert.equal(await device.getBrightness(), 7);
    await assert.rejects(device.blink(), (error) => {
      assert.match(error.message, /^blink failed: the device has no such path, or has other types for it$/);
      return error instanceof lamp.CallError && error.kind === "UnknownKey";
    });

    const samples = device.sample();
    const lines = device.logging();
    const numbers = Array.from({ length: 500 }, (_, number) => number);
    const [, ...echoed] = await Promise.all([device.burst(2), ...numbers.map((number) => device.ping(number))]);
    assert.deepEqual(echoed, numbers);
    assert.deepEqual((await samples.next()).value, { number: 0, temp: 2150 });
    assert.deepEqual((await samples.next()).value, { number: 1, temp: 2150 });
    assert.equal((await lines.next()).value, "burst");
    assert.equal(device.badFrames, 0);
  });
}

test("a later call overtakes a slow one, and a late reply goes to no call", async (t) => {
  const { device } = await start(t);
  const slow = outcome(device.delay({ millis: 60_000, token: 1 }));
  await assert.rejects(device.delay({ millis: 60_000, token: 2 }, { timeoutMs: 1 }), lamp.TimeoutError);
  const abort = new AbortController();
  const aborted = outcome(device.delay({ millis: 20, token: 3 }, { signal: abort.signal }));
  await undefined;
  abort.abort();
  assert.equal(await device.delay({ millis: 100, token: 4 }), 4);
  assert.deepEqual([slow, aborted.error.name, device.badFrames], [{}, "AbortError", 0]);
});

test("a subscriber that keeps reading misses nothing of a burst that is longer than its queue", async (t) => {
  const { device } = await start(t);
  const samples = device.sample();
  const burst = device.burst(5000);
  let count = 0;
  for await (const { number } of samples) {
    assert.equal(number, count);
    if (++count === 5000) break;
  }
  assert.deepEqual([await burst, samples.missed], [null, 0]);
});

test("closing the client closes its socket, even while messages are coming", async (t) => {
  const { device, socket } = await start(t);
  const samples = device.sample();
  const burst = outcome(device.burst(60_000));
  await samples.next();
  await device.close();
  assert.ok(socket.destroyed && burst.error instanceof lamp.LinkClosedError);
});

test("the end of the server fails the call that waits", async (t) => {
  const { device, server } = await start(t);
  const waiting = device.delay({ millis: 60_000, token: 1 });
  await device.ping(1);
  server.stdin.end();
  await assert.rejects(waiting, { name: "LinkClosedError", message: /^the link was lost/ });
});

test("the CommonJS copy has the same exports, and makes calls", async (t) => {
  const copy = loadCommonJs("typescript/lamp");
  assert.deepEqual(Object.keys(copy).sort(), Object.keys(lamp));
  const { device } = await start(t, [], copy);
  assert.equal(await device.ping(7), 7);
  await assert.rejects(device.blink(), copy.CallError);
});
