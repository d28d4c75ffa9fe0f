// Finding frame boundaries in a byte stream that arrives in chunks of any size.

import { copy } from "../bytes.js";
import * as cobs from "./cobs.js";

/** @import { Layout } from "./layout.js" */
/** @typedef {Uint8Array<ArrayBuffer> | "TooLong" | "BadFraming"} Deframed */
/** @typedef {{ bytes: Uint8Array, next: Chunk | undefined }} Chunk */

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);

/**
 * The state machine that splits a stream into frames, and removes their framing. It queues the
 * chunks of the stream, and reads only as far as the frame that is asked for.
 */
export class Deframer {
  /** @param {Layout} layout */
  constructor(layout) {
    const { framing, maxFrame } = layout;
    this.layout = layout;
    /** The maximum number of bytes that are buffered for one frame. */
    this.maxLength = framing === "cobs" ? cobs.maxEncodedLength(maxFrame) : maxFrame;
    /**
     * The chunk that is being read, which is the head of the queue.
     *
     * @type {Chunk}
     */
    this.chunk = { bytes: NO_BYTES, next: undefined };
    this.lastChunk = this.chunk;
    /** The offset of the next unread byte in `chunk`. */
    this.at = 0;
    /**
     * The current frame's bytes. The buffer grows only as bytes arrive, so a large length prefix
     * alone allocates nothing.
     */
    this.buffer = NO_BYTES;
    /** @type {"start" | "content" | "skipping"} */
    this.state = "start";
    /** The number of bytes received so far of the current length prefix or frame. */
    this.taken = 0;
    /** The value of the frame's length prefix, as far as it has been read. */
    this.length = 0;
    /** The total number of bytes that were discarded from frames that are too long. */
    this.skipped = 0;
  }

  /**
   * Queues `bytes`, which must not change afterwards.
   *
   * @type {(bytes: Uint8Array) => void}
   */
  push(bytes) {
    this.lastChunk = this.lastChunk.next = { bytes, next: undefined };
  }

  /**
   * Returns the next frame or framing error, or `undefined` once the queue is used up.
   *
   * @type {() => Deframed | undefined}
   */
  next() {
    for (;;) {
      const { bytes, next } = this.chunk;
      while (this.at < bytes.length) {
        const found = this.read(bytes);
        if (found !== undefined) return found;
      }
      this.at = 0;
      if (!next) {
        this.chunk = this.lastChunk = { bytes: NO_BYTES, next: undefined };
        return undefined;
      }
      this.chunk = next;
    }
  }

  /** @type {() => boolean} */
  isUsedUp() {
    return this.at === this.chunk.bytes.length && !this.chunk.next;
  }

  /**
   * Returns a copy of this deframer that has read the whole queue. This one does not move.
   *
   * @type {() => Deframer}
   */
  atEnd() {
    const ahead = Object.assign(new Deframer(this.layout), this, { buffer: this.buffer.slice() });
    while (ahead.next() !== undefined);
    return ahead;
  }

  /** @type {() => void} */
  startFrame() {
    this.state = "start";
    this.taken = this.length = 0;
  }

  /** @type {(input: Uint8Array) => Deframed | undefined} */
  read(input) {
    if (this.layout.framing === "cobs") return this.readCobs(input);
    return this.state === "start" ? this.readLengthByte(input[this.at++]) : this.readContent(input);
  }

  /**
   * Consumes `input` up to `end`, as part of the current frame.
   *
   * @type {(input: Uint8Array, end: number) => void}
   */
  take(input, end) {
    const needed = this.taken + end - this.at;
    if (this.state === "skipping") {
      this.skipped += end - this.at;
    } else {
      if (needed > this.buffer.length) {
        const larger = new Uint8Array(Math.min(2 * needed, this.maxLength));
        larger.set(this.buffer);
        this.buffer = larger;
      }
      this.buffer.set(input.subarray(this.at, end), this.taken);
    }
    this.taken = needed;
    this.at = end;
  }

  /** @type {(input: Uint8Array) => Deframed | undefined} */
  readCobs(input) {
    const zero = input.indexOf(0, this.at);
    const end = zero < 0 ? input.length : zero;
    if (this.state !== "skipping" && this.taken + end - this.at > this.maxLength) {
      this.state = "skipping";
      this.skipped += this.taken;
      this.take(input, end);
      return "TooLong";
    }
    if (end > this.at) this.take(input, end);
    if (zero < 0) return undefined;
    const length = this.state === "skipping" ? 0 : this.taken;
    this.at++;
    this.startFrame();
    if (length === 0) return undefined;
    const content = cobs.decode(copy(this.buffer, 0, length));
    if (!content) return "BadFraming";
    if (content.length <= this.layout.maxFrame) return content;
    this.skipped += length;
    return "TooLong";
  }

  /** @type {(byte: number) => Deframed | undefined} */
  readLengthByte(byte) {
    const { framing } = this.layout;
    const position = this.taken++;
    if (framing !== "varint") {
      this.length = framing.endsWith("be")
        ? this.length * 256 + byte
        : this.length + byte * 256 ** position;
      if (this.taken < (framing.startsWith("u16") ? 2 : 4)) return undefined;
    } else if (position === 9 && byte > 1) {
      // The tenth byte of a 64-bit varint may hold only one bit.
      this.startFrame();
      return "BadFraming";
    } else {
      this.length += (byte & 0x7f) * 128 ** position;
      if (byte >= 0x80) return undefined;
    }
    this.taken = 0;
    if (this.length === 0) return new Uint8Array(0);
    this.state = this.length > this.maxLength ? "skipping" : "content";
    return this.state === "skipping" ? "TooLong" : undefined;
  }

  /** @type {(input: Uint8Array) => Deframed | undefined} */
  readContent(input) {
    this.take(input, Math.min(input.length, this.at + this.length - this.taken));
    if (this.taken < this.length) return undefined;
    const content = this.state === "content" ? copy(this.buffer, 0, this.taken) : undefined;
    this.startFrame();
    return content;
  }
}
