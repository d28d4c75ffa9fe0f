// Converting a whole message to and from JSON.

import { copy } from "../bytes.js";
import { toEncodeError, writeMessage } from "../encode.js";
import { DecodeError, JsonError } from "../errors.js";
import { asFault } from "../fault.js";
import { shapeOf } from "./descriptions.js";
import { JsonWriter, jsonOf } from "./shape.js";
import { parse, refusal } from "./syntax.js";

/** @import { Limits } from "../api.js" */
/** @import { JsonErrorKind } from "../errors.js" */
/** @import { ReaderOptions } from "../reader.js" */
/** @import { Writer } from "../writer.js" */
/** @import { Description } from "./shape.js" */

/**
 * @template T
 * @param {T} value
 * @param {(w: Writer, value: T, at: string) => void} write
 * @param {Description} description
 * @returns {string}
 */
export function toJson(value, write, description) {
  const bytes = writeMessage(value, (w) => {
    w.withRemoved = true;
    write(w, value, "");
  });
  try {
    return jsonOf(shapeOf(description), bytes);
  } catch (error) {
    throw toEncodeError(asFault(error, bytes.length));
  }
}

/**
 * @template T
 * @param {string} text
 * @param {Limits | undefined} limits
 * @param {(bytes: Uint8Array, limits: ReaderOptions) => T} decode
 * @param {Description} description
 * @returns {T}
 */
export function fromJson(text, limits, decode, description) {
  if (typeof text !== "string") throw new TypeError("the input must be a string");
  try {
    const w = new JsonWriter(limits);
    if (!(text.length <= w.maxLength)) throw refusal("InputTooLarge", "input exceeds the size limit (maxInputBytes)");
    shapeOf(description).fromJson(w, parse(text));
    return decode(copy(w.buffer, 0, w.offset), { ...limits, withRemoved: true });
  } catch (error) {
    if (!(error instanceof DecodeError)) {
      const fault = asFault(error, 0);
      throw new JsonError(fault.describe(""), /** @type {JsonErrorKind} */ (fault.kind), fault.path);
    }
    // The bytes are valid, so this is one of the limits. An offset in them would mean nothing.
    const message = error.message.replace(/ at byte \d+$/, "");
    throw new JsonError(message, /** @type {JsonErrorKind} */ (error.kind), error.path);
  }
}
