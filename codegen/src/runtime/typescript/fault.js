// A fault on its way out of a codec, which gathers its path as it goes.
//
// Each function of a codec takes `at`, the way to its value from the value of its caller. So a
// path costs nothing until there is a fault.

/** @import { DecodeErrorKind, EncodeErrorKind } from "./errors.js" */

const SHOWN_PATH = 100;

export class Fault {
  /**
   * @param {DecodeErrorKind | EncodeErrorKind} kind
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
   * @param {string} ending
   * @returns {string}
   */
  describe(ending) {
    const { path, detail } = this;
    const shown = path.length > SHOWN_PATH ? `…${path.slice(-SHOWN_PATH)}` : path;
    return `${shown}${shown && ": "}${detail}${ending}`;
  }
}

/**
 * Records that `error` lies inside the value at `at`, or inside one entry of it.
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
 * The fault that `error` is, or that stands for a limit of the engine. Any other is thrown again.
 *
 * @param {unknown} error
 * @param {number} offset
 * @returns {Fault}
 */
export function asFault(error, offset) {
  if (error instanceof Fault) return error;
  // Firefox has an error of its own for a full stack. A getter may throw a `RangeError` too.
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
