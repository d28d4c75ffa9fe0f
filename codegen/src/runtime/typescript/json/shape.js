// What every shape has.
//
// JSON is converted to and from a message's bytes, and the generated codecs do the rest. So JSON
// gets their checks, limits and order of keys, and no shape deals with JavaScript values. These
// bytes are in the newest format, and also have the fields that an envelope has removed.

import { DEFAULT_MAX_DEPTH, DEFAULT_MAX_INPUT_BYTES, Reader } from "../reader.js";
import { Writer } from "../writer.js";

/** @import { Limits } from "../api.js" */
/** @import { Json } from "./syntax.js" */

/**
 * @typedef {object} Shape
 * @property {(r: Reader) => string} toJson Reads one value, which is valid, and returns its JSON.
 * @property {(w: JsonWriter, json: Json) => void} fromJson Checks `json`, and writes its value.
 * @property {(key: string) => Json} [ofKey] Returns the JSON that an object's key stands for, if that
 * is not the string itself.
 */

/**
 * A shape, the name of a scalar such as `"u8"`, or a generated function that returns one of those.
 *
 * @typedef {Shape | string | (() => Description)} Description
 */

export class JsonWriter extends Writer {
  /** @param {Limits | undefined} limits */
  constructor(limits) {
    super();
    this.withRemoved = true;
    this.levelsLeft = limits?.maxDepth ?? DEFAULT_MAX_DEPTH;
    this.maxLength = limits?.maxInputBytes ?? DEFAULT_MAX_INPUT_BYTES;
  }
}

/** @type {(shape: Shape, bytes: Uint8Array) => string} */
export function jsonOf(shape, bytes) {
  return shape.toJson(new Reader(bytes, { maxAllocatedBytes: Infinity }));
}
