// The JSON of options, tuples, lists, sets and maps.

import { copy } from "../bytes.js";
import { within } from "../fault.js";
import { arrange } from "../keys.js";
import { shapeOf } from "./descriptions.js";
import { JsonObject, describe, entriesOf, onlyMember, parse, wrongType } from "./syntax.js";

/** @import { Reader } from "../reader.js" */
/** @import { Description, JsonWriter, Shape } from "./shape.js" */
/** @import { Json } from "./syntax.js" */

/**
 * Writes a part of a value. An error's path gets `at` in front, and `index` if that is given.
 *
 * @type {(w: JsonWriter, shape: Shape, json: Json, at: string, index?: number) => void}
 */
export function writePart(w, shape, json, at, index) {
  try {
    shape.fromJson(w, json);
  } catch (error) {
    throw within(error, at, index);
  }
}

/** @type {(r: Reader, count: number, entry: Pick<Shape, "toJson">) => string} */
function joined(r, count, entry) {
  const entries = [];
  while (entries.length < count) entries.push(entry.toJson(r));
  return entries.join();
}

export class Option {
  /** @param {Description} content */
  constructor(content) {
    this.content = shapeOf(content);
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    return r.isSome("") ? this.content.toJson(r) : "null";
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    if (w.isSome(json, "")) this.content.fromJson(w, json);
  }
}

/** An option whose content can be `null`. Content that looks absent is in a `{"Some": …}`. */
export class NestedOption extends Option {
  /** @type {Shape["toJson"]} */
  toJson(r) {
    if (!r.isSome("")) return "null";
    const text = this.content.toJson(r);
    const looksAbsent = text === "null" || (text.startsWith('{"Some":') && onlyMember(parse(text)));
    return looksAbsent ? `{"Some":${text}}` : text;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    const member = onlyMember(json);
    if (w.isSome(json, "")) this.content.fromJson(w, member?.[0] === "Some" ? member[1] : json);
  }
}

export class Tuple {
  /** @param {Description[]} elements */
  constructor(elements) {
    this.elements = elements.map(shapeOf);
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    return `[${this.elements.map((element) => element.toJson(r))}]`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    const entries = entriesOf(json, this.elements.length);
    this.elements.forEach((element, index) => writePart(w, element, entries[index], String(index)));
  }
}

/** Entries with no length before them: `length` of them, or else as many as the message has. */
export class Row {
  /**
   * @param {Description} entry
   * @param {number} [length]
   */
  constructor(entry, length) {
    this.entry = shapeOf(entry);
    this.length = length;
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    if (this.length !== undefined) return `[${joined(r, this.length, this.entry)}]`;
    const entries = [];
    while (r.offset < r.input.length) entries.push(this.entry.toJson(r));
    return `[${entries}]`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    entriesOf(json, this.length).forEach((entry, index) => writePart(w, this.entry, entry, "", index));
  }
}

export class List {
  /**
   * @param {Description} entry
   * @param {number} [bound]
   */
  constructor(entry, bound) {
    this.entry = shapeOf(entry);
    this.bound = bound;
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    return `[${joined(r, r.u32(""), this.entry)}]`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    const entries = entriesOf(json);
    w.length(entries.length, "", this.bound);
    entries.forEach((entry, index) => writePart(w, this.entry, entry, "", index));
  }
}

/**
 * Writes a set or map, and refuses a repeated key. `write` writes one entry, and returns the offset
 * at which its key ends.
 *
 * Entries with no bound are sorted by their bytes, so that equal sets have equal bytes when they are
 * keys in turn.
 *
 * @template Entry
 * @param {JsonWriter} w
 * @param {Entry[]} entries
 * @param {number | undefined} bound
 * @param {(entry: Entry, index: number) => number} write
 * @returns {void}
 */
function writeKeyed(w, entries, bound, write) {
  w.length(entries.length, "", bound);
  const spans = entries.map((entry, index) => [w.offset, write(entry, index)]);
  const starts = spans.map(([start]) => start);
  arrange(w, starts, spans, ([start, end]) => copy(w.buffer, start, end - start), bound === undefined, "");
}

export class SetOf extends List {
  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    writeKeyed(w, entriesOf(json), this.bound, (key, index) => {
      writePart(w, this.entry, key, "", index);
      return w.offset;
    });
  }
}

export class MapOf {
  /**
   * @param {Description} key
   * @param {Description} value
   * @param {"object" | "pairs" | "pairs or object"} form How the map is written, and then what else
   * is read. Every map is also read from pairs, and from an empty object.
   * @param {number} [bound]
   */
  constructor(key, value, form, bound) {
    this.key = shapeOf(key);
    this.value = shapeOf(value);
    this.form = form;
    this.bound = bound;
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    const toJson = () => {
      const [key, value] = [this.key.toJson(r), this.value.toJson(r)];
      if (this.form !== "object") return `[${key},${value}]`;
      return key.startsWith('"') ? `${key}:${value}` : `"${key}":${value}`;
    };
    const entries = joined(r, r.u32(""), { toJson });
    return this.form === "object" ? `{${entries}}` : `[${entries}]`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    if (Array.isArray(json)) {
      return writeKeyed(w, json, this.bound, (pair, index) => {
        try {
          const [key, value] = entriesOf(pair, 2);
          return this.writeEntry(w, key, value, "key", "value");
        } catch (error) {
          throw within(error, "", index);
        }
      });
    }
    if (!(json instanceof JsonObject) || (this.form === "pairs" && json.members.length > 0)) {
      throw wrongType(this.form === "object" ? "an object" : "an array of [key, value] pairs", json);
    }
    writeKeyed(w, json.members, this.bound, ([key, value]) => {
      try {
        return this.writeEntry(w, this.key.ofKey?.(key) ?? key, value, "", "");
      } catch (error) {
        throw within(error, `[${describe(key)}]`);
      }
    });
  }

  /** @type {(w: JsonWriter, key: Json, value: Json, keyAt: string, valueAt: string) => number} */
  writeEntry(w, key, value, keyAt, valueAt) {
    writePart(w, this.key, key, keyAt);
    const endOfKey = w.offset;
    writePart(w, this.value, value, valueAt);
    return endOfKey;
  }
}
