// The public types that every generated package exports.

import type { FrameError } from "./errors.js";

/** A `Uint8Array<ArrayBuffer>`, written in a form that every TypeScript 5 release accepts. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

/**
 * Wraps a present option's value when that value could itself be `null`. For example,
 * `{ some: null }` and `null` are different values of an `option<option<u8>>`.
 */
export interface Some<T> {
  some: T;
}

/** The success case of a result. */
export interface Ok<T> {
  tag: "Ok";
  value: T;
}

/** The error case of a result. */
export interface Err<E> {
  tag: "Err";
  value: E;
}

/** Limits on the depth, size and memory use of one decoded message. */
export interface Limits {
  /** The maximum nesting depth of values of recursive types. The default is 128. */
  maxDepth?: number;
  /** The maximum length of a message in bytes. The default is 64 MiB. */
  maxInputBytes?: number;
  /** The maximum estimated bytes of memory for one decoded value. The default is 256 MiB. */
  maxAllocatedBytes?: number;
}

/**
 * Decodes one channel's frames from a byte stream that arrives in chunks of any size. The reader
 * does no I/O.
 */
export interface FrameReader<Frame> {
  /**
   * Adds a copy of `bytes` to the stream, and returns an iterator over the complete frames that have
   * not been taken yet. An invalid frame is yielded as a `FrameError`, and the stream continues.
   *
   * If you stop iterating early, the next `feed` yields the remaining frames first.
   */
  feed(bytes: Uint8Array): IterableIterator<Frame | FrameError>;
  /**
   * Tells the reader that the stream has ended or paused, so that the next byte starts a frame.
   * Complete frames that have not been taken yet are kept.
   *
   * @throws A `FrameError` of the kind `CutOff` if that drops part of a frame, or `Skipped` if that
   * frame is too long.
   */
  finish(): void;
  /**
   * The header and body of the frame that was just yielded, even if they failed to decode. Empty
   * unless that frame's framing, length and CRC were valid.
   */
  readonly content: Bytes;
  /** The total number of bytes that were discarded from frames that are too long. */
  readonly skipped: number;
}
