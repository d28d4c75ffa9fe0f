// Tests the WebUSB transport on a fake device that moves data in packets, as a bulk endpoint does.

import assert from "node:assert/strict";
import { test } from "node:test";

import { idle, lamp, streams } from "./services-support.js";

const PACKET = 64;
const endpoint = (endpointNumber, direction, type = "bulk") => ({ endpointNumber, direction, type, packetSize: PACKET });
const usbInterface = (interfaceNumber, interfaceClass, ...endpoints) => ({ interfaceNumber, alternate: { interfaceClass, endpoints } });
const filled = (length) => Uint8Array.from({ length }, (_, at) => at % 251);

class FakeDevice {
  configuration = null;
  configurations = [{
    configurationValue: 1,
    interfaces: [
      usbInterface(0, 0x0a, endpoint(1, "in"), endpoint(1, "out")),
      usbInterface(1, 0xff),
      usbInterface(2, 0xff, endpoint(2, "in", "interrupt"), endpoint(3, "in"), endpoint(4, "out")),
    ],
  }];
  events = [];
  sent = [];
  /** The results of the next transfers to the device, in place of success. */
  outFaults = [];
  #link = streams();
  #packets = this.#link.readable.getReader();

  open = async () => void this.events.push("open");
  claimInterface = async (number) => void this.events.push(`claim ${number}`);
  clearHalt = async (direction, number) => void this.events.push(`clear ${direction} ${number}`);
  selectConfiguration = async (value) => void (this.configuration = this.configurations[value - 1]);
  /** Queues packets, or a status that ends a transfer. */
  queue = (...items) => items.forEach((item) => this.#link.input.enqueue(item));
  unplug = () => this.#link.input.error(new DOMException("The device was disconnected.", "NotFoundError"));

  async close() {
    this.events.push("close");
    this.#link.input.error(new DOMException("The transfer was cancelled.", "AbortError"));
  }

  queueFrame(frame) {
    for (let at = 0; at <= frame.length; at += PACKET) this.queue(frame.slice(at, at + PACKET));
  }

  async transferIn(number, length) {
    assert.deepEqual([number, length % PACKET], [3, 0]);
    const bytes = [];
    let packet;
    do {
      packet = (await this.#packets.read()).value;
      if (typeof packet !== "string") bytes.push(...packet);
    } while (packet.length === PACKET && bytes.length < length);
    const data = bytes.length > 0 ? new DataView(Uint8Array.of(9, ...bytes).buffer, 1) : null;
    return { status: typeof packet === "string" ? packet : "ok", data };
  }

  async transferOut(number, data) {
    assert.equal(number, 4);
    if (this.outFaults.length > 0) return this.outFaults.shift();
    this.sent.push(data);
    return { status: "ok", bytesWritten: data.length };
  }
}

async function opened() {
  const usb = new FakeDevice();
  return { usb, transport: await lamp.openUsb(usb) };
}

test("`openUsb` claims the vendor's bulk interface, or the one that is named", async () => {
  assert.deepEqual((await opened()).usb.events, ["open", "claim 2"]);
  const [named, lacking] = [new FakeDevice(), new FakeDevice()];
  await lamp.openUsb(named, { interfaceNumber: 0 });
  await assert.rejects(lamp.openUsb(lacking, { interfaceNumber: 1 }), /no interface 1 with a bulk endpoint/);
  assert.deepEqual([named.events, lacking.events], [["open", "claim 0"], ["open", "close"]]);
});

test("a frame is one transfer, with an empty one after it if its last packet is full", async () => {
  const { usb, transport } = await opened();
  for (const length of [63, 64, 65, 128, 0]) await transport.send(filled(length));
  assert.deepEqual(usb.sent.map((data) => data.length), [63, 64, 0, 65, 128, 0, 0]);
});

test("frames of any length are kept apart, and little is kept of one that is too long", async () => {
  const { usb, transport } = await opened();
  for (const [length, max] of [[1, 128], [64, 128], [128, 128], [0, 128], [100, 100], [16_448, 1e5], [40_000, 1e5]]) {
    usb.queueFrame(filled(length));
    assert.deepEqual(await transport.receive(max), filled(length));
  }
  for (const length of [129, 192, 5000]) {
    [filled(length), filled(3)].forEach((frame) => usb.queueFrame(frame));
    const kept = (await transport.receive(128)).length;
    assert.ok(kept > 128 && kept <= 192);
    assert.deepEqual(await transport.receive(128), filled(3));
  }
  usb.queue(filled(PACKET));
  assert.deepEqual(await transport.receive(undefined), filled(PACKET), "framed bytes need no empty packet");
});

test("a stall is cleared, and the rest of a damaged frame is dropped", async () => {
  const { usb, transport } = await opened();
  for (const faults of [["stall"], [filled(PACKET), "stall", filled(5)], ["babble", filled(PACKET), filled(5)]]) {
    usb.queue(...faults, filled(3));
    assert.deepEqual(await transport.receive(128), filled(3));
  }
  usb.outFaults = [{ status: "stall", bytesWritten: 0 }];
  await transport.send(filled(3));
  assert.deepEqual([usb.events.slice(2), usb.sent], [["clear in 3", "clear in 3", "clear out 4"], [filled(3)]]);
});

test("a frame that is half sent, or failures that go on, are errors", async () => {
  const { usb, transport } = await opened();
  usb.outFaults = [{ status: "stall", bytesWritten: 64 }, ...Array(10).fill({ status: "stall", bytesWritten: 0 })];
  await assert.rejects(transport.send(filled(99)), /sent 64 of 99 bytes \(stall\)/);
  await assert.rejects(transport.send(filled(99)), /sent 0 of 99 bytes/);
  usb.queue(...Array(10).fill("stall"));
  await assert.rejects(transport.receive(128), /keep failing \(stall\)/);
});

test("a client calls over USB until the device is unplugged", async () => {
  const { usb, transport } = await opened();
  const device = new lamp.services.lamp.Client(transport);
  const call = device.ping(42);
  await idle();
  usb.queueFrame(filled(3000));
  usb.queueFrame(usb.sent[0]);
  assert.deepEqual([await call, device.badFrames], [42, 1]);
  const waiting = device.ping(1);
  usb.unplug();
  await assert.rejects(waiting, (error) => error instanceof lamp.LinkClosedError && error.cause.name === "NotFoundError");
  assert.equal(usb.events.at(-1), "close");
});
