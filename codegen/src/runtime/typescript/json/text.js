// Text forms: reading a struct from a string, by the contract's `text` patterns.
//
// A form reads a part of the string, and returns the JSON that the part stands for.

import { Int } from "./scalars.js";
import { JsonNumber, JsonObject, refusal } from "./syntax.js";

/** @import { Struct } from "./records.js" */
/** @import { Shape } from "./shape.js" */
/** @import { Json } from "./syntax.js" */

/**
 * `scan` returns `undefined` if the text does not match, and may then leave the cursor anywhere.
 *
 * @typedef {{ scan(s: Scanner): Json | undefined }} Form
 */

/**
 * How many times the scanner may read each character, on average. Alternatives read the same text
 * again, and some patterns would otherwise take quadratic time.
 */
const MAX_PASSES = 32;
/** The characters that it may read beyond those, so that a short string is never refused. */
const SPARE_READS = 1 << 20;

class Scanner {
  index = 0;
  /** The farthest index at which something failed to match, and what was expected there. */
  farthest = { index: 0, expected: /** @type {Set<string>} */ (new Set()) };

  /**
   * @param {string} text
   * @param {Set<string>} punctuation
   */
  constructor(text, punctuation) {
    this.text = text;
    this.punctuation = punctuation;
    this.readsLeft = MAX_PASSES * text.length + SPARE_READS;
  }

  /**
   * Returns `json`, and moves past the `length` characters that were read for it. If it is
   * `undefined`, notes what was `expected`.
   *
   * @type {(length: number, json: Json | undefined, expected: string) => Json | undefined}
   */
  take(length, json, expected) {
    if ((this.readsLeft -= length) < 0) throw refusal("BadText", "the string takes too long to read");
    if (json !== undefined) this.index += length;
    else if (this.index > this.farthest.index) this.farthest = { index: this.index, expected: new Set([expected]) };
    else if (this.index === this.farthest.index) this.farthest.expected.add(expected);
    return json;
  }

  /**
   * Like `form.scan`, but does not move unless `form` matches at least one character.
   *
   * @type {(form: Form) => Json | undefined}
   */
  maybe(form) {
    const start = this.index;
    const json = form.scan(this);
    if (json !== undefined && this.index > start) return json;
    this.index = start;
    return undefined;
  }
}

/** A struct that may also be given as a string. */
export class WithText {
  /**
   * @param {string} name
   * @param {Form} form
   * @param {string} punctuation The characters that end a word, besides white space.
   * @param {Struct} struct
   */
  constructor(name, form, punctuation, struct) {
    this.name = name;
    this.form = form;
    this.punctuation = new Set(punctuation);
    this.struct = struct;
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    return this.struct.toJson(r);
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    this.struct.fromJson(w, typeof json === "string" ? this.scanAll(json) : json);
  }

  /** @type {(text: string) => Json} */
  scanAll(text) {
    const s = new Scanner(text, this.punctuation);
    const json = this.form.scan(s);
    if (json !== undefined && s.index === text.length) return json;
    if (json !== undefined) s.take(0, undefined, "the end");
    const expected = [...s.farthest.expected].join(" or ");
    const where = `at character ${s.farthest.index} of the string`;
    throw refusal("BadText", `invalid ${this.name}: expected ${expected} ${where}`);
  }
}

/** A string field: one character or more, up to white space or punctuation. */
export class Word {
  /** @type {Form["scan"]} */
  scan(s) {
    let length = 0;
    for (const character of s.text.slice(s.index)) {
      if (s.punctuation.has(character) || /\p{White_Space}/u.test(character)) break;
      length += character.length;
    }
    return s.take(length, s.text.slice(s.index, s.index + length) || undefined, "a name");
  }
}

export class Digits {
  /** @param {string} int */
  constructor(int) {
    this.int = new Int(int);
  }

  /** @type {Form["scan"]} */
  scan(s) {
    const text = /^-?\d+/.exec(s.text.slice(s.index))?.[0];
    if (text === undefined) return s.take(0, undefined, "a number");
    const json = this.int.inRange(text) === undefined ? undefined : new JsonNumber(text);
    return s.take(text.length, json, "a number in range");
  }
}

class Container {
  /** @param {Form} content */
  constructor(content) {
    this.content = content;
  }
}

export class Maybe extends Container {
  /** @type {Form["scan"]} */
  scan(s) {
    return s.maybe(this.content) ?? null;
  }
}

/** The content of an option, where that content can be `null`. */
export class Present extends Container {
  /** @type {Form["scan"]} */
  scan(s) {
    const json = this.content.scan(s);
    return json === undefined ? undefined : new JsonObject([["Some", json]]);
  }
}

export class Repeated extends Container {
  /** @type {Form["scan"]} */
  scan(s) {
    const entries = [];
    for (let entry; (entry = s.maybe(this.content)) !== undefined; ) entries.push(entry);
    return entries;
  }
}

/** The variants of an enum. The first of those that read the most wins. */
export class Longest {
  /** @param {Form[]} forms */
  constructor(forms) {
    this.forms = forms;
  }

  /** @type {Form["scan"]} */
  scan(s) {
    const start = s.index;
    let [best, end] = [/** @type {Json | undefined} */ (undefined), -1];
    for (const form of this.forms) {
      s.index = start;
      const json = form.scan(s);
      if (json !== undefined && s.index > end) [best, end] = [json, s.index];
    }
    s.index = end;
    return best;
  }
}

/** The pattern of a record, or of the `variant` of that name. */
export class Pattern {
  /**
   * @param {"struct" | "tuple" | "newtype" | "unit"} style
   * @param {(string | [field: string, form: Form])[]} pieces
   * @param {string} [variant]
   */
  constructor(style, pieces, variant) {
    this.style = style;
    this.pieces = pieces;
    this.variant = variant;
  }

  /** @type {Form["scan"]} */
  scan(s) {
    /** @type {[string, Json][]} */
    const fields = [];
    for (const piece of this.pieces) {
      if (typeof piece === "string") {
        const isThere = s.text.startsWith(piece, s.index);
        if (!s.take(isThere ? piece.length : 0, isThere || undefined, `\`${piece}\``)) return undefined;
      } else {
        const json = piece[1].scan(s);
        if (json === undefined) return undefined;
        fields.push([piece[0], json]);
      }
    }
    if (this.style === "unit") return this.variant ?? null;
    const content = this.contentOf(fields);
    return this.variant === undefined ? content : new JsonObject([[this.variant, content]]);
  }

  /** @type {(fields: [string, Json][]) => Json} */
  contentOf(fields) {
    if (this.style === "struct") return new JsonObject(fields);
    const elements = fields.sort(([left], [right]) => Number(left) - Number(right)).map(([, json]) => json);
    return this.style === "tuple" ? elements : elements[0];
  }
}
