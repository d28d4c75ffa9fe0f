// Decoding the frames of a channel.

import { expectBytes } from "../bytes.js";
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
  /** @type {Uint8Array} */
  content = new Uint8Array(0);
  #layout;
  #limits;
  #read;
  #deframer;

  /**
   * @param {Layout} layout
   * @param {Limits | undefined} limits
   * @param {ReadFrame<Frame>} read
   */
  constructor(layout, limits, read) {
    this.#layout = layout;
    this.#limits = limits;
    this.#read = read;
    this.#deframer = new Deframer(layout);
  }

  /** @type {(bytes: Uint8Array) => IterableIterator<Frame | FrameError>} */
  feed(bytes) {
    expectBytes(bytes);
    return this.#decodeEach(this.#deframer.feed(bytes));
  }

  /** @type {() => void} */
  finish() {
    this.content = new Uint8Array(0);
    if (this.#deframer.reset()) throw new FrameError("the stream ends inside a frame", "CutOff");
  }

  /**
   * Yields a decoded frame or a `FrameError` for each of `all`. Decoding is lazy, because the
   * memory limit applies to one frame at a time and `all` may hold many frames.
   *
   * @param {Deframed[]} all
   * @returns {IterableIterator<Frame | FrameError>}
   */
  *#decodeEach(all) {
    for (const found of all) yield this.#decode(found);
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
