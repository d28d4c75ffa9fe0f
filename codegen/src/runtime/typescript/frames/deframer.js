// Finding frame boundaries in a byte stream that arrives in chunks of any size.

import { copy } from "../bytes.js";
import * as cobs from "./cobs.js";

/** @import { Layout } from "./layout.js" */
/** @typedef {Uint8Array | "TooLong" | "BadFraming"} Deframed */

/** The state machine that splits a stream into frames, and removes their framing. */
export class Deframer {
  /** @param {Layout} layout */
  constructor({ framing, maxFrame }) {
    this.framing = framing;
    /** The maximum number of bytes that are buffered for one frame. */
    this.maxLength = framing === "cobs" ? cobs.maxEncodedLength(maxFrame) : maxFrame;
    /**
     * The current frame's bytes. The buffer grows only as bytes arrive, so a large length prefix
     * alone allocates nothing.
     */
    this.buffer = new Uint8Array(0);
    /** @type {"start" | "content" | "skipping"} */
    this.state = "start";
    /** The number of bytes received so far of the current length prefix or frame. */
    this.taken = 0;
    /**
     * The value of the frame's length prefix, as far as it has been read. While a frame that is too
     * long is being discarded, the number of its bytes that are still to come.
     */
    this.length = 0;
  }

  /**
   * Resets the state, and returns whether an incomplete frame was discarded.
   *
   * @type {() => boolean}
   */
  reset() {
    const wasInsideFrame = this.state === "content" || this.taken > 0;
    this.state = "start";
    this.taken = this.length = 0;
    return wasInsideFrame;
  }

  /** @type {(input: Uint8Array) => Deframed[]} */
  feed(input) {
    /** @type {Deframed[]} */
    const found = [];
    for (let at = 0; at < input.length; ) {
      if (this.framing === "cobs") at = this.feedCobs(input, at, found);
      else if (this.state === "start") this.feedLengthByte(input[at++], found);
      else at = this.feedContent(input, at, found);
    }
    return found;
  }

  /** @type {(input: Uint8Array, start: number, end: number) => void} */
  keep(input, start, end) {
    const needed = this.taken + end - start;
    if (needed > this.buffer.length) {
      const larger = new Uint8Array(Math.min(2 * needed, this.maxLength));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer.set(input.subarray(start, end), this.taken);
    this.taken = needed;
  }

  /** @type {(input: Uint8Array, at: number, found: Deframed[]) => number} */
  feedCobs(input, at, found) {
    const zero = input.indexOf(0, at);
    const end = zero < 0 ? input.length : zero;
    if (this.state !== "skipping" && this.taken + end - at > this.maxLength) {
      found.push("TooLong");
      this.state = "skipping";
      this.taken = 0;
    }
    if (this.state !== "skipping" && end > at) this.keep(input, at, end);
    if (zero < 0) return end;
    if (this.taken > 0) found.push(cobs.decode(copy(this.buffer, 0, this.taken)) ?? "BadFraming");
    this.reset();
    return zero + 1;
  }

  /** @type {(byte: number, found: Deframed[]) => void} */
  feedLengthByte(byte, found) {
    const { framing } = this;
    const position = this.taken++;
    if (framing !== "varint") {
      this.length = framing.endsWith("be")
        ? this.length * 256 + byte
        : this.length + byte * 256 ** position;
      if (this.taken < (framing.startsWith("u16") ? 2 : 4)) return;
    } else if (position === 9 && byte > 1) {
      // The tenth byte of a 64-bit varint may hold only one bit.
      found.push("BadFraming");
      this.reset();
      return;
    } else {
      this.length += (byte & 0x7f) * 128 ** position;
      if (byte >= 0x80) return;
    }
    this.taken = 0;
    if (this.length > this.maxLength) {
      found.push("TooLong");
      this.state = "skipping";
    } else if (this.length > 0) {
      this.state = "content";
    } else {
      found.push(new Uint8Array(0));
    }
  }

  /** @type {(input: Uint8Array, at: number, found: Deframed[]) => number} */
  feedContent(input, at, found) {
    const end = Math.min(input.length, at + this.length - this.taken);
    if (this.state === "skipping") this.length -= end - at;
    else this.keep(input, at, end);
    if (this.taken === this.length) {
      if (this.state === "content") found.push(copy(this.buffer, 0, this.taken));
      this.reset();
    }
    return end;
  }
}
