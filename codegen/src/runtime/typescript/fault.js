// The internal error of the codecs, which builds its path as it propagates.
//
// Each codec function takes `at`, the path from its caller's value to its own value. These pieces
// are joined only when an error occurs, so tracking paths costs nothing otherwise.

/** @import { DecodeErrorKind, EncodeErrorKind, JsonErrorKind } from "./errors.js" */

const MAX_SHOWN_PATH = 100;

/** An internal error, which becomes a `DecodeError`, `EncodeError` or `JsonError` for the caller. */
export class Fault {
  /**
   * @param {DecodeErrorKind | EncodeErrorKind | JsonErrorKind} kind
   * @param {string} detail
   * @param {number} offset
   * @param {string} at
   */
  constructor(kind, detail, offset, at) {
    this.kind = kind;
    this.detail = detail;
    this.offset = offset;
    this.path = at;
  }

  /**
   * Returns `path: detail`, followed by `ending`. A long path is cut to its last 100 characters.
   *
   * @param {string} ending
   * @returns {string}
   */
  describe(ending) {
    const { path, detail } = this;
    const shown = path.length > MAX_SHOWN_PATH ? `…${path.slice(-MAX_SHOWN_PATH)}` : path;
    return `${shown}${shown && ": "}${detail}${ending}`;
  }
}

/**
 * If `error` is a `Fault`, prepends `at` to its path, or `at[index]` if `index` is given. Returns
 * `error`, for the caller to rethrow.
 *
 * @param {unknown} error
 * @param {string} at
 * @param {number} [index]
 * @returns {unknown}
 */
export function within(error, at, index) {
  if (error instanceof Fault) {
    const outer = index === undefined ? at : `${at}[${index}]`;
    const inner = error.path;
    error.path = outer && inner && inner[0] !== "[" ? `${outer}.${inner}` : outer + inner;
  }
  return error;
}

/**
 * Returns `error` if it is a `Fault`, and converts an engine's stack overflow or out-of-memory
 * error to a `Fault`. Rethrows any other error.
 *
 * @param {unknown} error
 * @param {number} offset
 * @returns {Fault}
 */
export function asFault(error, offset) {
  if (error instanceof Fault) return error;
  // On stack overflow, Firefox throws an `InternalError` and other engines a `RangeError`. Check
  // the error's message too, because a getter on the value being encoded may throw an unrelated
  // `RangeError`.
  if (error instanceof RangeError || (error instanceof Error && error.name === "InternalError")) {
    if (/call stack|recursion/.test(error.message)) {
      return new Fault("TooDeep", "nesting exceeds the stack", offset, "");
    }
    if (/(array|string) length|maximum size|allocation|memory/i.test(error.message)) {
      return new Fault("TooMuchMemory", "value exceeds what the engine can hold", offset, "");
    }
  }
  throw error;
}

/**
 * @param {string} part
 * @param {string} work
 * @param {number} offset
 * @param {string} at
 * @returns {Fault}
 */
export function pending(part, work, offset, at) {
  return new Fault("Pending", `pending part ${part} (to be described by ${work})`, offset, at);
}

/**
 * @param {number | bigint} length
 * @param {number} bound
 * @param {number} offset
 * @param {string} at
 * @returns {Fault}
 */
export function boundExceeded(length, bound, offset, at) {
  return new Fault("BoundExceeded", `length ${length} exceeds the bound of ${bound}`, offset, at);
}

/**
 * @param {unknown} found
 * @param {number} oldest
 * @param {number} current
 * @param {string} at
 * @returns {Fault}
 */
export function unsupportedFormat(found, oldest, current, at) {
  const detail = `unsupported format ${String(found)} (oldest ${oldest}, current ${current})`;
  return new Fault("UnsupportedFormat", detail, 0, at);
}
