// The types that every contract's package has.

import type { FrameError } from "./errors.js";

/** Bytes with a buffer of their own: a `Uint8Array<ArrayBuffer>`, spelt for any TypeScript 5. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

/** A present option whose content could itself be `null`. */
export interface Some<T> {
  some: T;
}

/** The first case of a result. */
export interface Ok<T> {
  tag: "Ok";
  value: T;
}

/** The second case of a result. */
export interface Err<E> {
  tag: "Err";
  value: E;
}

/** Bounds on what one message may cost its reader. */
export interface Limits {
  /** How many values of recursive types may lie inside one another. The default is 128. */
  maxDepth?: number;
  /** The length of the longest message. The default is 64 MiB. */
  maxInputBytes?: number;
  /** How much memory the value of one message may take, by estimate. The default is 256 MiB. */
  maxAllocatedBytes?: number;
}

/** Turns the bytes of a stream, in any pieces, into the frames of one channel. It does no I/O. */
export interface FrameReader<Frame> {
  /**
   * Takes all of `bytes`, and gives each frame that they end. A bad frame is an item, and the
   * stream goes on. Frames are decoded one at a time, as they are asked for.
   */
  feed(bytes: Uint8Array): IterableIterator<Frame | FrameError>;
  /**
   * Says that the stream has ended or paused, so that the next byte starts a frame.
   *
   * @throws A `FrameError` of the kind `CutOff`, if that drops part of a frame.
   */
  finish(): void;
  /**
   * The header and payload of the frame that was just given, even if they did not decode. It is
   * empty unless that frame's framing, length and CRC were right.
   */
  readonly content: Uint8Array;
}
