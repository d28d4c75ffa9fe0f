// The JSON of structs and enums.

import { copy } from "../bytes.js";
import { writePart } from "./containers.js";
import { shapeOf } from "./descriptions.js";
import { Int } from "./scalars.js";
import { JsonWriter, jsonOf } from "./shape.js";
import { describe, fieldsOf, onlyMember, parse, refusal, wrongType } from "./syntax.js";

/** @import { Description, Shape } from "./shape.js" */

export class Field {
  /** @type {Uint8Array | undefined} */
  #defaultBytes;
  #default;

  /**
   * @param {string} name
   * @param {Description} shape
   * @param {string | ((w: JsonWriter) => void)} [ifLeftOut] The JSON of the field's default, or a
   * function that writes that default, if the field may be left out.
   */
  constructor(name, shape, ifLeftOut) {
    this.name = name;
    this.shape = shapeOf(shape);
    this.#default = ifLeftOut;
  }

  /** @returns {string | undefined} */
  get defaultJson() {
    if (typeof this.#default === "function") {
      const w = new JsonWriter(undefined);
      this.#default(w);
      this.#default = jsonOf(this.shape, w.buffer.subarray(0, w.offset));
    }
    return this.#default;
  }

  /** @type {(w: JsonWriter) => void} */
  writeDefault(w) {
    if (this.defaultJson === undefined) throw refusal("MissingField", "missing", this.name);
    if (!this.#defaultBytes) {
      const own = new JsonWriter({ maxDepth: Infinity });
      this.shape.fromJson(own, parse(this.defaultJson));
      this.#defaultBytes = copy(own.buffer, 0, own.offset);
    }
    // A short text can leave out a large default many times.
    if (!(w.offset + this.#defaultBytes.length <= w.maxLength)) {
      throw refusal("InputTooLarge", "the defaults exceed the size limit (maxInputBytes)", this.name);
    }
    w.raw(this.#defaultBytes);
  }
}

/** A field that the current format lacks. JSON has it only if it differs from its default. */
export class RemovedField extends Field {}

export class Struct {
  /** @param {Field[]} fields */
  constructor(fields) {
    this.fields = fields;
    this.names = new Set(fields.map((field) => field.name));
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    const members = [];
    for (const field of this.fields) {
      const text = field.shape.toJson(r);
      if (!(field instanceof RemovedField && text === field.defaultJson)) members.push(`"${field.name}":${text}`);
    }
    return `{${members}}`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    const given = fieldsOf(json, this.names);
    for (const field of this.fields) {
      const member = given.get(field.name);
      if (member === undefined) field.writeDefault(w);
      else writePart(w, field.shape, member, field.name);
    }
  }
}

export class Variant {
  /**
   * @param {string} name
   * @param {number | bigint} tag
   * @param {Description} [content]
   */
  constructor(name, tag, content) {
    this.name = name;
    this.tag = tag;
    this.content = content === undefined ? undefined : shapeOf(content);
  }
}

export class Enum {
  /**
   * @param {string} name
   * @param {string} tag The name of the tag's integer.
   * @param {Variant[]} variants
   */
  constructor(name, tag, variants) {
    this.name = name;
    this.tag = new Int(tag);
    this.byTag = new Map(variants.map((variant) => [variant.tag, variant]));
    this.byName = new Map(variants.map((variant) => [variant.name, variant]));
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    const { name, content } = /** @type {Variant} */ (this.byTag.get(this.tag.read(r)));
    return content ? `{"${name}":${content.toJson(r)}}` : `"${name}"`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    const member = onlyMember(json);
    const name = member ? member[0] : json;
    if (typeof name !== "string") throw wrongType(`a variant of ${this.name}`, json);
    const variant = this.byName.get(name);
    if (!variant) throw refusal("UnknownVariant", `unknown variant ${describe(name)} of ${this.name}`);
    this.tag.write(w, variant.tag);
    if (variant.content && member) writePart(w, variant.content, member[1], name);
    else if (variant.content || member) throw wrongType(member ? `"${name}"` : `{"${name}": …}`, json);
  }
}
