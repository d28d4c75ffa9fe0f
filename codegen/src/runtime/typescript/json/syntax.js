// Parsing JSON text. `JSON.parse` would round large integers and hide repeated keys.

import { Fault } from "../fault.js";

/** @import { JsonErrorKind } from "../errors.js" */
/** @typedef {null | boolean | string | JsonNumber | JsonObject | JsonArray} Json */
/** @typedef {Array<Json>} JsonArray */

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const WORD = /true|false|null/y;
/** The most characters of a string or number that an error shows. */
const SHOWN = 40;

/** A number, as it is written. */
export class JsonNumber {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** An object. Its keys never become properties, so `__proto__` is a key like any other. */
export class JsonObject {
  /** @param {[string, Json][]} members */
  constructor(members) {
    this.members = members;
  }
}

/** @type {(text: string) => Json} */
export function parse(text) {
  const parser = new Parser(text);
  const json = parser.value();
  if (parser.peek() !== undefined) throw parser.expected("the end");
  return json;
}

class Parser {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.index = text.startsWith("\ufeff") ? 1 : 0;
  }

  /** @type {(what: string) => Fault} */
  expected(what) {
    return refusal("BadJson", `invalid JSON: expected ${what} at character ${this.index}`);
  }

  /**
   * Skips white space, and returns the next character.
   *
   * @type {() => string | undefined}
   */
  peek() {
    while (this.index < this.text.length && " \n\r\t".includes(this.text[this.index])) this.index++;
    return this.text[this.index];
  }

  /** @type {(mark: string) => boolean} */
  take(mark) {
    const isThere = this.peek() === mark;
    if (isThere) this.index++;
    return isThere;
  }

  /** @type {(pattern: RegExp) => string | undefined} */
  match(pattern) {
    pattern.lastIndex = this.index;
    const found = pattern.exec(this.text)?.[0];
    this.index += found?.length ?? 0;
    return found;
  }

  /** @type {() => Json} */
  value() {
    if (this.peek() === '"') return this.string();
    if (this.take("[")) return this.entries("]", () => this.value());
    if (this.take("{")) return new JsonObject(this.entries("}", () => this.member()));
    const number = this.match(NUMBER);
    if (number !== undefined) return new JsonNumber(number);
    const word = this.match(WORD);
    if (word === undefined) throw this.expected("a value");
    return word === "null" ? null : word === "true";
  }

  /** @type {<T>(close: string, entry: () => T) => T[]} */
  entries(close, entry) {
    if (this.take(close)) return [];
    const entries = [entry()];
    while (this.take(",")) entries.push(entry());
    if (!this.take(close)) throw this.expected(`\`,\` or \`${close}\``);
    return entries;
  }

  /** @type {() => [string, Json]} */
  member() {
    if (this.peek() !== '"') throw this.expected("a key");
    const key = this.string();
    if (!this.take(":")) throw this.expected("`:`");
    return [key, this.value()];
  }

  /** @type {() => string} */
  string() {
    const { text, index: start } = this;
    let end = start + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    try {
      const string = JSON.parse(text.slice(start, end + 1));
      this.index = end + 1;
      return string;
    } catch (error) {
      throw error instanceof SyntaxError ? this.expected("a valid string") : error;
    }
  }
}

/** @type {(kind: JsonErrorKind, detail: string, at?: string) => Fault} */
export function refusal(kind, detail, at = "") {
  return new Fault(kind, detail, 0, at);
}

/** @type {(expected: string, json: Json) => Fault} */
export function wrongType(expected, json) {
  return refusal("WrongType", `expected ${expected}, found ${describe(json)}`);
}

/** @type {(json: Json) => string} */
export function describe(json) {
  if (Array.isArray(json)) return "an array";
  if (json instanceof JsonObject) return "an object";
  const text = json instanceof JsonNumber ? json.text : String(json);
  const shown = text.length > SHOWN ? `${text.slice(0, SHOWN)}…` : text;
  return typeof json === "string" ? JSON.stringify(shown) : shown;
}

/**
 * Checks that `json` is an array, and has `length` entries if that is given.
 *
 * @type {(json: Json, length?: number) => Json[]}
 */
export function entriesOf(json, length) {
  if (!Array.isArray(json)) throw wrongType("an array", json);
  if (length === undefined || json.length === length) return json;
  throw refusal("WrongLength", `expected a length of ${length}, found ${json.length}`);
}

/**
 * Checks that `json` is an object whose keys are distinct and `known`, and returns its members.
 *
 * @type {(json: Json, known: Set<string>) => Map<string, Json>}
 */
export function fieldsOf(json, known) {
  if (!(json instanceof JsonObject)) throw wrongType("an object", json);
  const fields = new Map();
  for (const [key, member] of json.members) {
    if (!known.has(key)) throw refusal("UnknownField", `unknown field ${describe(key)}`);
    if (fields.has(key)) throw refusal("DuplicateField", "repeated field", key);
    fields.set(key, member);
  }
  return fields;
}

/**
 * Returns the key and value of an object that has exactly one member.
 *
 * @type {(json: Json) => [string, Json] | undefined}
 */
export function onlyMember(json) {
  return json instanceof JsonObject && json.members.length === 1 ? json.members[0] : undefined;
}
