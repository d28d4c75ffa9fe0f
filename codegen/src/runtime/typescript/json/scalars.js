// The JSON of numbers, strings and the other shapes that have no parts.

import { scratch } from "../bytes.js";
import { pending } from "../fault.js";
import { nearestF32, shortest } from "./decimals.js";
import { JsonNumber, describe, refusal, wrongType } from "./syntax.js";

/** @import { Reader } from "../reader.js" */
/** @import { JsonWriter, Shape } from "./shape.js" */
/** @import { Json } from "./syntax.js" */

/** The number of digits in the largest integer. */
const MAX_DIGITS = 39;

/**
 * Returns the shape that has this name in a contract, such as `f32` or `string<8>`.
 *
 * @type {(name: string) => Shape}
 */
export function scalar(name) {
  if (name === "unit") return UNIT;
  if (name === "bool") return BOOL;
  if (name === "char") return CHAR;
  const digits = /\d+/.exec(name);
  if (name.startsWith("string")) return string(digits ? Number(digits[0]) : undefined);
  return name.startsWith("f") ? new Float(Number(digits?.[0])) : new Int(name);
}

/** @type {Shape} */
const UNIT = {
  toJson: () => "null",
  fromJson(_, json) {
    if (json !== null) throw wrongType("null", json);
  },
};

/** @type {Shape} */
const BOOL = {
  toJson: (r) => String(r.bool("")),
  fromJson(w, json) {
    if (typeof json !== "boolean") throw wrongType("true or false", json);
    w.bool(json, "");
  },
  ofKey: (key) => (key === "true" || key === "false" ? key === "true" : key),
};

/** @type {Shape} */
const CHAR = {
  toJson: (r) => JSON.stringify(r.char("")),
  fromJson: (w, json) => w.char(textOf(json), ""),
};

/** @type {(bound: number | undefined) => Shape} */
function string(bound) {
  return {
    toJson: (r) => JSON.stringify(r.string("")),
    fromJson: (w, json) => w.string(textOf(json), "", bound),
  };
}

/** @type {(json: Json) => string} */
function textOf(json) {
  if (typeof json !== "string") throw wrongType("a string", json);
  return json;
}

export class Int {
  /** @param {string} name Such as `i64` or `nonzero<u16be>`. */
  constructor(name) {
    const [, sign, bits, order] = /([iu])(\d+)(le|be)?/.exec(name) ?? [];
    this.name = name;
    this.signed = sign === "i";
    this.bits = Number(bits);
    this.isNonzero = name.startsWith("nonzero");
    /** @type {"little" | "big" | undefined} */
    this.order = order ? (order === "be" ? "big" : "little") : undefined;
    /** The name of the reader's and the writer's method for an integer that has no `order`. */
    this.method = /** @type {"u8" | "i64"} */ (sign + bits);
  }

  /** @type {(r: Reader) => number | bigint} */
  read(r) {
    if (!this.order) return r[this.method]("");
    return r[this.bits > 32 ? "bigFixed" : "fixed"](this.bits, this.signed, this.order, "");
  }

  /** @type {(w: JsonWriter, integer: number | bigint) => void} */
  write(w, integer) {
    const value = this.bits > 32 ? BigInt(integer) : Number(integer);
    if (!this.order) w[this.method](value, "");
    else w[this.bits > 32 ? "bigFixed" : "fixed"](value, this.bits, this.signed, this.order, "");
  }

  /**
   * Returns the value of `text`, which is a sign and digits, or `undefined` if it is out of range.
   *
   * @type {(text: string) => bigint | undefined}
   */
  inRange(text) {
    const digits = text.replace(/^[+-]?0*/, "");
    if (digits.length > MAX_DIGITS || (text[0] === "-" && !this.signed)) return undefined;
    const value = text[0] === "-" ? -BigInt(digits) : BigInt(digits);
    const wrapped = this.signed ? BigInt.asIntN(this.bits, value) : BigInt.asUintN(this.bits, value);
    return wrapped === value && (value !== 0n || !this.isNonzero) ? value : undefined;
  }

  /** @type {(json: Json, expected?: string) => bigint} */
  checked(json, expected = `an integer (${this.name})`) {
    // A wide integer may be a string, because many JSON libraries would round it as a number.
    const text = json instanceof JsonNumber ? json.text : this.bits >= 64 && json;
    if (typeof text !== "string" || !/^[+-]?\d+$/.test(text)) throw wrongType(expected, json);
    const value = this.inRange(text);
    if (value !== undefined) return value;
    if (this.isNonzero && Number(text) === 0) throw refusal("UnexpectedZero", "zero for a nonzero integer");
    throw refusal("OutOfRange", `${describe(json)} is out of the range of ${this.name}`);
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    return String(this.read(r));
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    this.write(w, this.checked(json));
  }

  /** @type {(key: string) => Json} */
  ofKey(key) {
    return new JsonNumber(key);
  }
}

class Float {
  /** @param {number} width */
  constructor(width) {
    this.width = width;
    /** The bits of Rust's `NAN`. JSON gives the bits of any other NaN. */
    this.usualNan = width === 32 ? 0x7fc0_0000n : 0x7ff8_0000_0000_0000n;
  }

  /** @type {(bits: bigint) => number} */
  ofBits(bits) {
    scratch.setBigUint64(0, bits, true);
    return this.width === 32 ? scratch.getFloat32(0, true) : scratch.getFloat64(0, true);
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    const bits = r.bigFixed(this.width, false, "little", "");
    const number = this.ofBits(bits);
    if (Number.isFinite(number)) return shortest(number, this.width);
    return Number.isNaN(number) && bits !== this.usualNan ? `"NaN:0x${bits.toString(16)}"` : `"${number}"`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    const method = this.width === 32 ? "f32" : "f64";
    if (json === "Infinity" || json === "-Infinity") return w[method](Number(json), "");
    if (json instanceof JsonNumber) {
      const number = this.width === 32 ? nearestF32(json.text) : Number(json.text);
      if (Number.isFinite(number)) return w[method](number, "");
      throw refusal("OutOfRange", `${describe(json)} is out of the range of ${method}`);
    }
    const digits = typeof json === "string" && /^NaN:0x\+?([\da-fA-F]+)$/.exec(json)?.[1];
    const bits = json === "NaN" ? this.usualNan : BigInt(`0x${digits || 0}`);
    if (bits >> BigInt(this.width) || !Number.isNaN(this.ofBits(bits))) {
      throw wrongType(`a number (${method}), "NaN" or "Infinity"`, json);
    }
    w.bigFixed(bits, this.width, false, "little", "");
  }
}

/** The number that starts an envelope. JSON may have any `u16` there, and it is read as `current`. */
export class FormatNumber extends Int {
  /** @param {number} current */
  constructor(current) {
    super("u16");
    this.current = current;
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    this.read(r);
    return String(this.current);
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    this.checked(json);
    this.write(w, this.current);
  }
}

export class Flags extends Int {
  /**
   * @param {string} int
   * @param {[name: string, bit: number][]} flags
   */
  constructor(int, flags) {
    super(int);
    this.masks = new Map(flags.map(([name, bit]) => [name, 1n << BigInt(bit)]));
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    let rest = BigInt(this.read(r));
    const entries = [];
    for (const [name, mask] of this.masks) {
      if (rest & mask) entries.push(`"${name}"`);
      rest &= ~mask;
    }
    return `[${rest ? [...entries, rest] : entries}]`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    if (!Array.isArray(json)) return this.write(w, this.checked(json, "a list of flags"));
    let bits = 0n;
    for (const entry of json) {
      const mask = typeof entry === "string" ? this.masks.get(entry) : undefined;
      if (!mask && typeof entry === "string" && !/^[+-]?\d+$/.test(entry)) {
        throw refusal("UnknownFlag", `unknown flag ${describe(entry)}`);
      }
      bits |= mask ?? this.checked(entry, "a flag's name or an integer");
    }
    this.write(w, bits);
  }
}

export class Pending {
  /**
   * @param {string} part
   * @param {string} work
   */
  constructor(part, work) {
    /** @type {() => never} */
    this.toJson = this.fromJson = () => {
      throw pending(part, work, 0, "");
    };
  }
}
