// Reading a whole message.

import { expectBytes } from "./bytes.js";
import { DecodeError } from "./errors.js";
import { Fault, asFault } from "./fault.js";
import { DEFAULT_MAX_INPUT_BYTES, Reader } from "./reader.js";

/** @import { Limits } from "./api.js" */
/** @import { DecodeErrorKind } from "./errors.js" */

/**
 * @template T
 * @param {Uint8Array} bytes
 * @param {Limits | undefined} limits
 * @param {(r: Reader, at: string) => T} read
 * @param {"refuse" | "ignore"} trailing
 * @returns {T}
 */
export function readMessage(bytes, limits, read, trailing) {
  expectBytes(bytes);
  const r = new Reader(bytes, limits);
  try {
    const maxLength = limits?.maxInputBytes ?? DEFAULT_MAX_INPUT_BYTES;
    if (!(bytes.length <= maxLength)) {
      throw new Fault("InputTooLarge", "input exceeds the size limit (maxInputBytes)", maxLength, "");
    }
    const value = read(r, "");
    const count = bytes.length - r.offset;
    if (count === 0 || trailing === "ignore") return value;
    throw new Fault("TrailingBytes", `${count} trailing byte${count === 1 ? "" : "s"}`, r.offset, "");
  } catch (error) {
    throw toDecodeError(asFault(error, r.offset));
  }
}

/**
 * @param {Fault} fault
 * @returns {DecodeError}
 */
function toDecodeError(fault) {
  const kind = /** @type {DecodeErrorKind} */ (fault.kind);
  const hint = kind.startsWith("Unknown") ? "; the sender may be newer" : "";
  const message = fault.describe(` at byte ${fault.offset}${hint}`);
  return new DecodeError(message, kind, fault.offset, fault.path);
}

/**
 * @param {Uint8Array} bytes
 * @returns {number}
 */
export function readVersion(bytes) {
  return readMessage(bytes, { maxInputBytes: Infinity }, (r) => r.u16(""), "ignore");
}
