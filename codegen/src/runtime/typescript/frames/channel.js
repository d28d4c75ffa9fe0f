// Decoding the frames of a channel.

import { copy, expectBytes } from "../bytes.js";
import { readMessage } from "../decode.js";
import { DecodeError, FrameError } from "../errors.js";
import { Deframer } from "./deframer.js";
import { open, tooLong } from "./layout.js";

/** @import { Limits } from "../api.js" */
/** @import { Reader } from "../reader.js" */
/** @import { Deframed } from "./deframer.js" */
/** @import { Layout } from "./layout.js" */

/**
 * @template Frame
 * @typedef {(content: Uint8Array, limits: Limits | undefined) => Frame} ReadFrame
 */

/**
 * Decodes the header at the front of a frame's `content`. Returns the header, and the payload bytes
 * that follow it.
 *
 * @template Header
 * @param {Uint8Array} content
 * @param {Limits | undefined} limits
 * @param {(r: Reader, at: string) => Header} read
 * @returns {{ header: Header, payload: Uint8Array }}
 */
export function split(content, limits, read) {
  /** @type {(r: Reader) => { header: Header, payload: Uint8Array }} */
  const both = (r) => ({ header: read(r, ""), payload: content.subarray(r.offset) });
  try {
    return readMessage(content, limits, both, "ignore");
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new FrameError(`bad header: ${error.message}`, "BadHeader", error);
  }
}

/**
 * @param {number | bigint} id
 * @returns {FrameError}
 */
export function unknownId(id) {
  return new FrameError(`unknown id ${id}; the sender may be newer`, "UnknownId");
}

/**
 * @template Frame
 * @param {Uint8Array} content
 * @param {Limits | undefined} limits
 * @param {ReadFrame<Frame>} read
 * @returns {Frame}
 */
export function readContent(content, limits, read) {
  try {
    return read(content, limits);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new FrameError(`bad payload: ${error.message}`, "BadPayload", error);
  }
}

/**
 * Decodes one channel's frames from a byte stream that arrives in chunks of any size. Implements
 * the `FrameReader` interface in api.d.ts.
 *
 * @template Frame
 */
export class StreamReader {
  content = new Uint8Array(0);
  #layout;
  #limits;
  #read;
  /**
   * A deframer for each part of the stream that has unread bytes, oldest first. `finish` ends one
   * part and starts the next.
   */
  #parts;
  /** The bytes that are skipped in the parts that `finish` has ended. */
  #skippedEarlier = 0;

  /**
   * @param {Layout} layout
   * @param {Limits | undefined} limits
   * @param {ReadFrame<Frame>} read
   */
  constructor(layout, limits, read) {
    this.#layout = layout;
    this.#limits = limits;
    this.#read = read;
    this.#parts = [new Deframer(layout)];
  }

  /** @returns {number} */
  get skipped() {
    return this.#skippedEarlier + this.#parts[this.#parts.length - 1].skipped;
  }

  /** @type {(bytes: Uint8Array) => IterableIterator<Frame | FrameError>} */
  feed(bytes) {
    expectBytes(bytes);
    // The caller may stop iterating at any time, and then reuse its buffer.
    if (bytes.length > 0) this.#parts[this.#parts.length - 1].push(copy(bytes, 0, bytes.length));
    return this.#frames();
  }

  /** @type {() => void} */
  finish() {
    this.content = new Uint8Array(0);
    const last = this.#parts[this.#parts.length - 1];
    const { state, taken, skipped } = last.isUsedUp() ? last : last.atEnd();
    this.#skippedEarlier += skipped;
    if (last.isUsedUp()) this.#parts.pop();
    this.#parts.push(new Deframer(this.#layout));
    if (state === "skipping") {
      const message = `the stream ends inside a frame that is too long; bytes skipped: ${taken}`;
      throw new FrameError(message, "Skipped");
    }
    if (state === "content" || taken > 0) {
      throw new FrameError("the stream ends inside a frame", "CutOff");
    }
  }

  /** @returns {IterableIterator<Frame | FrameError>} */
  *#frames() {
    for (;;) {
      const found = this.#parts[0].next();
      if (found !== undefined) yield this.#decode(found);
      else if (this.#parts.length > 1) this.#parts.shift();
      else return;
    }
  }

  /** @type {(found: Deframed) => Frame | FrameError} */
  #decode(found) {
    this.content = new Uint8Array(0);
    if (found === "TooLong") return tooLong();
    if (found === "BadFraming") return new FrameError("malformed framing", found);
    try {
      this.content = open(this.#layout, found);
      return readContent(this.content, this.#limits, this.#read);
    } catch (error) {
      if (error instanceof FrameError) return error;
      throw error;
    }
  }
}
