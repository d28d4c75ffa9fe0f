// The public error classes of services. errors.d.ts documents them.

/** @import { CallErrorKind } from "./errors.js" */

export class CallError extends Error {
  name = "CallError";

  /**
   * @param {string} message
   * @param {CallErrorKind} kind
   * @param {number} [len]
   * @param {number} [max]
   */
  constructor(message, kind, len, max) {
    super(message);
    this.kind = kind;
    this.len = len;
    this.max = max;
  }
}

export class TimeoutError extends Error {
  name = "TimeoutError";
}

export class LinkClosedError extends Error {
  name = "LinkClosedError";

  /**
   * @param {string} message
   * @param {unknown} [cause]
   */
  constructor(message, cause) {
    super(message, cause === undefined ? undefined : { cause });
  }
}
