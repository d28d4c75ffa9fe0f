// Finding frames in a stream that comes in any pieces.

import { copy } from "../bytes.js";
import * as cobs from "./cobs.js";

/** @import { Layout } from "./layout.js" */
/** @typedef {Uint8Array | "TooLong" | "BadFraming"} Found */

export class Deframer {
  /** @param {Layout} layout */
  constructor({ framing, maxFrame }) {
    this.framing = framing;
    /** The most bytes of one frame that are kept. */
    this.most = framing === "cobs" ? cobs.longest(maxFrame) : maxFrame;
    /** It grows with what arrives, so a length that a sender claims allocates nothing. */
    this.buffer = new Uint8Array(0);
    /** @type {"start" | "content" | "skipping"} */
    this.stage = "start";
    /** How many bytes of this stage have come. */
    this.taken = 0;
    /** The length in front, as far as it has come. While skipping, what is left of it. */
    this.length = 0;
  }

  /**
   * Starts again, and says whether that drops part of a frame that was not reported.
   *
   * @type {() => boolean}
   */
  reset() {
    const wasInAFrame = this.stage === "content" || this.taken > 0;
    this.stage = "start";
    this.taken = this.length = 0;
    return wasInAFrame;
  }

  /** @type {(input: Uint8Array) => Found[]} */
  feed(input) {
    /** @type {Found[]} */
    const found = [];
    for (let at = 0; at < input.length; ) {
      if (this.framing === "cobs") at = this.upToAZero(input, at, found);
      else if (this.stage === "start") this.lengthByte(input[at++], found);
      else at = this.byLength(input, at, found);
    }
    return found;
  }

  /** @type {(input: Uint8Array, start: number, end: number) => void} */
  keep(input, start, end) {
    const needed = this.taken + end - start;
    if (needed > this.buffer.length) {
      const larger = new Uint8Array(Math.min(2 * needed, this.most));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer.set(input.subarray(start, end), this.taken);
    this.taken = needed;
  }

  /** @type {(input: Uint8Array, at: number, found: Found[]) => number} */
  upToAZero(input, at, found) {
    const zero = input.indexOf(0, at);
    const end = zero < 0 ? input.length : zero;
    if (this.stage !== "skipping" && this.taken + end - at > this.most) {
      found.push("TooLong");
      this.stage = "skipping";
      this.taken = 0;
    }
    if (this.stage !== "skipping" && end > at) this.keep(input, at, end);
    if (zero < 0) return end;
    if (this.taken > 0) found.push(cobs.decode(copy(this.buffer, 0, this.taken)) ?? "BadFraming");
    this.reset();
    return zero + 1;
  }

  /** @type {(byte: number, found: Found[]) => void} */
  lengthByte(byte, found) {
    const { framing } = this;
    const place = this.taken++;
    if (framing !== "varint") {
      this.length = framing.endsWith("be") ? this.length * 256 + byte : this.length + byte * 256 ** place;
      if (this.taken < (framing.startsWith("u16") ? 2 : 4)) return;
    } else if (place === 9 && byte > 1) {
      // The tenth byte of a varint has room for one bit.
      found.push("BadFraming");
      this.reset();
      return;
    } else {
      this.length += (byte & 0x7f) * 128 ** place;
      if (byte >= 0x80) return;
    }
    this.taken = 0;
    if (this.length > this.most) {
      found.push("TooLong");
      this.stage = "skipping";
    } else if (this.length > 0) {
      this.stage = "content";
    } else {
      found.push(new Uint8Array(0));
    }
  }

  /** @type {(input: Uint8Array, at: number, found: Found[]) => number} */
  byLength(input, at, found) {
    const end = Math.min(input.length, at + this.length - this.taken);
    if (this.stage === "skipping") this.length -= end - at;
    else this.keep(input, at, end);
    if (this.taken === this.length) {
      if (this.stage === "content") found.push(copy(this.buffer, 0, this.taken));
      this.reset();
    }
    return end;
  }
}
