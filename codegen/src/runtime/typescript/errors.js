// The public error classes. errors.d.ts documents them.

/** @import { DecodeErrorKind, EncodeErrorKind, FrameErrorKind, JsonErrorKind } from "./errors.js" */

/** @template Kind */
class LocatedError extends Error {
  /**
   * @param {string} message
   * @param {Kind} kind
   * @param {number} offset
   * @param {string} path
   */
  constructor(message, kind, offset, path) {
    super(message);
    this.kind = kind;
    this.offset = offset;
    this.path = path;
  }
}

/** @extends {LocatedError<DecodeErrorKind>} */
export class DecodeError extends LocatedError {
  name = "DecodeError";
}

/** @extends {LocatedError<EncodeErrorKind>} */
export class EncodeError extends LocatedError {
  name = "EncodeError";
}

export class FrameError extends Error {
  name = "FrameError";

  /**
   * @param {string} message
   * @param {FrameErrorKind} kind
   * @param {DecodeError} [cause]
   */
  constructor(message, kind, cause) {
    super(message, cause && { cause });
    this.kind = kind;
  }
}

export class JsonError extends Error {
  name = "JsonError";

  /**
   * @param {string} message
   * @param {JsonErrorKind} kind
   * @param {string} path
   */
  constructor(message, kind, path) {
    super(message);
    this.kind = kind;
    this.path = path;
  }
}
