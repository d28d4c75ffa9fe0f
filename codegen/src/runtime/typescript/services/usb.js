// A packet transport on WebUSB. A frame is one bulk transfer, which a short or empty packet ends.

import { joined } from "./joined.js";

/** @import { PacketTransport } from "./api.js" */
/** @import * as declared from "./usb.js" */
/** @typedef {{ endpointNumber: number, packetSize: number }} Endpoint */

const VENDOR_CLASS = 0xff;
/** A longer frame is read in several transfers, since systems limit the memory of one. */
const MAX_TRANSFER_LENGTH = 16 << 10;
/** After this many failed transfers in a row, the link counts as lost. */
const MAX_FAILURES = 10;

/** @type {typeof declared.openUsb} */
export async function openUsb(device, options) {
  await device.open();
  try {
    if (!device.configuration) {
      await device.selectConfiguration(device.configurations[0].configurationValue);
    }
    const wanted = options?.interfaceNumber;
    for (const { interfaceNumber, alternate } of device.configuration?.interfaces ?? []) {
      const [input, output] = ["in", "out"].map((direction) =>
        alternate.endpoints.find((it) => it.type === "bulk" && it.direction === direction),
      );
      const isWanted =
        wanted === undefined ? alternate.interfaceClass === VENDOR_CLASS : interfaceNumber === wanted;
      if (!isWanted || !input || !output) continue;
      await device.claimInterface(interfaceNumber);
      return {
        send: (packet) => send(device, output, packet),
        receive: (maxLength) => receive(device, input, maxLength),
        close: () => device.close(),
      };
    }
    const which = wanted === undefined ? "vendor-class interface" : `interface ${wanted}`;
    throw new TypeError(`the USB device has no ${which} with a bulk endpoint in each direction`);
  } catch (error) {
    await device.close().catch(() => {});
    throw error;
  }
}

/**
 * @param {declared.UsbDevice} device
 * @param {Endpoint} endpoint
 * @param {Parameters<PacketTransport["send"]>[0]} frame
 * @returns {Promise<void>}
 */
async function send(device, { endpointNumber, packetSize }, frame) {
  // WebUSB does not add the empty packet that must follow a last packet that is full.
  const endsFull = frame.length > 0 && frame.length % packetSize === 0;
  for (const data of endsFull ? [frame, new Uint8Array(0)] : [frame]) {
    for (let failures = 1; ; failures++) {
      const { status, bytesWritten } = await device.transferOut(endpointNumber, data);
      if (status === "ok" && bytesWritten === data.length) break;
      // If the device has a part of the frame, sending the frame again would run the two together.
      if (status !== "stall" || bytesWritten > 0 || failures === MAX_FAILURES) {
        throw new Error(`a USB transfer sent ${bytesWritten} of ${data.length} bytes (${status})`);
      }
      await device.clearHalt("out", endpointNumber);
    }
  }
}

/**
 * @param {declared.UsbDevice} device
 * @param {Endpoint} endpoint
 * @param {number | undefined} maxLength
 * @returns {Promise<Uint8Array>}
 */
async function receive(device, { endpointNumber, packetSize }, maxLength) {
  // Ask for whole packets, and for more than the longest frame, so that only a short or empty packet
  // ends the transfer of a good frame. Frames with their own framing are read a packet at a time,
  // since their device may send no empty packet.
  const packets = Math.floor(Math.min(maxLength ?? 0, MAX_TRANSFER_LENGTH) / packetSize) + 1;
  const transferLength = packets * packetSize;
  /** @type {Uint8Array[]} */
  let pieces = [];
  let length = 0;
  // Whether the start of the frame that is being read is lost, so that its end must be dropped.
  let isDamaged = false;
  for (let failures = 0; ; ) {
    const { status, data } = await device.transferIn(endpointNumber, transferLength);
    const piece = data ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(0);
    if (status !== "ok") {
      if (++failures === MAX_FAILURES) throw new Error(`USB transfers keep failing (${status})`);
      if (status === "stall") await device.clearHalt("in", endpointNumber);
      isDamaged ||= status !== "stall" || length + piece.length > 0;
      continue;
    }
    failures = 0;
    if (maxLength === undefined) return piece;
    if (length <= maxLength) {
      pieces.push(piece);
      length += piece.length;
    }
    if (piece.length === transferLength) continue;
    if (!isDamaged) return pieces.length === 1 ? pieces[0] : joined(pieces);
    pieces = [];
    length = 0;
    isDamaged = false;
  }
}
