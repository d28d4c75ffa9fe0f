// Writing a whole message.

import { copy } from "./bytes.js";
import { EncodeError } from "./errors.js";
import { asFault, unsupportedFormat } from "./fault.js";
import { Writer } from "./writer.js";

/** @import { EncodeErrorKind } from "./errors.js" */
/** @import { Fault } from "./fault.js" */

/** The largest buffer that is kept for the next message. */
const KEPT = 1 << 20;

/**
 * There is none while it is in use, since a getter on the value may encode too.
 *
 * @type {Writer | undefined}
 */
let idle;

/**
 * @template T
 * @param {T} value
 * @param {(w: Writer, value: T, at: string) => void} write
 * @param {number} [format] That of an envelope.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function writeMessage(value, write, format = 0xffff) {
  const w = idle ?? new Writer();
  idle = undefined;
  w.offset = 0;
  w.format = format;
  try {
    write(w, value, "");
    if (w.buffer.length <= KEPT) idle = w;
    return copy(w.buffer, 0, w.offset);
  } catch (error) {
    throw refusal(asFault(error, w.offset));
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
  throw refusal(unsupportedFormat(format, oldest, current, ""));
}

/**
 * @param {Fault} fault
 * @returns {EncodeError}
 */
function refusal(fault) {
  const kind = /** @type {EncodeErrorKind} */ (fault.kind);
  return new EncodeError(fault.describe(""), kind, fault.offset, fault.path);
}
