// Adding and checking the CRC and framing around a frame's header and body.

import { expectBytes } from "../bytes.js";
import { FrameError } from "../errors.js";
import * as cobs from "./cobs.js";

/** @import { Crc } from "./crc.js" */

/**
 * @typedef {object} Layout
 * @property {"cobs" | "varint" | "u16le" | "u16be" | "u32le" | "u32be" | "none"} framing
 * @property {number} maxFrame The maximum total length of a frame's header, body and CRC.
 * @property {Crc} [crc]
 */

/** @returns {FrameError} */
export function tooLong() {
  return new FrameError("frame too long for the channel's max_frame", "TooLong");
}

/**
 * @param {Layout["framing"]} framing
 * @param {number} length
 * @returns {number[]}
 */
function prefix(framing, length) {
  if (framing === "none" || framing === "cobs") return [];
  if (framing === "varint") {
    return length < 0x80 ? [length] : [(length & 0x7f) | 0x80, ...prefix(framing, length >> 7)];
  }
  const shifts = framing.startsWith("u16") ? [0, 8] : [0, 8, 16, 24];
  return (framing.endsWith("be") ? shifts.reverse() : shifts).map((shift) => length >> shift);
}

/**
 * Adds the CRC and framing to an encoded header and body.
 *
 * @param {Layout} layout
 * @param {Uint8Array} content
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function seal({ framing, maxFrame, crc }, content) {
  expectBytes(content);
  const length = content.length + (crc?.length ?? 0);
  if (length > maxFrame) throw tooLong();
  const before = prefix(framing, length);
  const frame = new Uint8Array(before.length + length);
  frame.set(before);
  frame.set(content, before.length);
  if (crc) frame.set(crc.of(content), before.length + content.length);
  return framing === "cobs" ? cobs.encode(frame) : frame;
}

/**
 * Checks the length and CRC of `bytes`, and returns the header and body in it. `bytes` is one
 * frame, with its COBS encoding or length prefix already removed.
 *
 * @template {ArrayBufferLike} Memory
 * @param {Layout} layout
 * @param {Uint8Array<Memory>} bytes
 * @returns {Uint8Array<Memory>}
 */
export function open({ maxFrame, crc }, bytes) {
  expectBytes(bytes);
  if (bytes.length > maxFrame) throw tooLong();
  if (!crc) return bytes;
  const length = bytes.length - crc.length;
  const content = bytes.subarray(0, length);
  if (length >= 0 && crc.of(content).every((byte, at) => byte === bytes[length + at])) return content;
  throw new FrameError("bad CRC", "BadCrc");
}
