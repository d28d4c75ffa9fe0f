// Writing a whole message.

import { copy } from "./bytes.js";
import { EncodeError } from "./errors.js";
import { asFault, unsupportedFormat } from "./fault.js";
import { Writer } from "./writer.js";

/** @import { EncodeErrorKind } from "./errors.js" */
/** @import { Fault } from "./fault.js" */

/** The size in bytes of the largest buffer that is kept for reuse by the next message. */
const MAX_KEPT_BUFFER = 1 << 20;

/**
 * A `Writer` that is kept so that the next message can reuse its buffer. It is `undefined` while in
 * use, because a getter on the value being encoded may start encoding another message.
 *
 * @type {Writer | undefined}
 */
let idleWriter;

/**
 * @template T
 * @param {T} value
 * @param {(w: Writer, value: T, at: string) => void} write
 * @param {number} [format] The version to write, if the value is a versioned payload.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function writeMessage(value, write, format = 0xffff) {
  const w = idleWriter ?? new Writer();
  idleWriter = undefined;
  w.offset = 0;
  w.format = format;
  w.withRemoved = false;
  try {
    write(w, value, "");
    w.sortKeys = undefined;
    if (w.buffer.length <= MAX_KEPT_BUFFER) idleWriter = w;
    return copy(w.buffer, 0, w.offset);
  } catch (error) {
    throw toEncodeError(asFault(error, w.offset));
  }
}

/**
 * @param {number} format
 * @param {number} oldest
 * @param {number} current
 * @returns {number}
 */
export function checkedFormat(format, oldest, current) {
  if (Number.isInteger(format) && format >= oldest && format <= current) return format;
  throw toEncodeError(unsupportedFormat(format, oldest, current, ""));
}

/**
 * @param {Fault} fault
 * @returns {EncodeError}
 */
export function toEncodeError(fault) {
  const kind = /** @type {EncodeErrorKind} */ (fault.kind);
  return new EncodeError(fault.describe(""), kind, fault.offset, fault.path);
}
