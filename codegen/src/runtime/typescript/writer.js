// The writer: encodes values, and checks that each fits its type in the contract.

import { isBytes, scratch } from "./bytes.js";
import { Fault, boundExceeded, pending } from "./fault.js";
import { bitsOfNan } from "./nan.js";
import { Output } from "./output.js";
import { isOneChar, newEncoder } from "./utf8.js";

/** @import { EncodeErrorKind } from "./errors.js" */
/** @import { SortKeys } from "./keys.js" */

/** For ASCII strings of up to this many characters, a loop encodes faster than `TextEncoder`. */
const SHORT = 64;
/** The smallest number that rounds to infinity as an `f32`. */
export const F32_OVERFLOW = 3.4028235677973366e38;
const LONE_SURROGATE = /\p{Surrogate}/u;
const encoder = /* @__PURE__ */ newEncoder();

export class Writer extends Output {
  /** Which version of an envelope (a versioned payload) is being written. */
  format = 0xffff;
  /** Whether to write the fields that the format has removed too, as JSON needs. */
  withRemoved = false;
  /** @type {SortKeys | undefined} */
  sortKeys;

  /** @type {(kind: EncodeErrorKind, detail: string, at: string) => Fault} */
  fault(kind, detail, at) {
    return new Fault(kind, detail, this.offset, at);
  }

  /** @type {(expected: string, value: unknown, at: string) => Fault} */
  wrongType(expected, value, at) {
    return value === undefined
      ? this.fault("MissingField", `missing; expected ${expected}`, at)
      : this.fault("WrongType", `expected ${expected}, found ${describe(value)}`, at);
  }

  /** @type {(value: unknown, bits: number, signed: boolean, at: string) => Fault} */
  badInteger(value, bits, signed, at) {
    const name = `${signed ? "i" : "u"}${bits}`;
    if (bits > 32 ? typeof value === "bigint" : Number.isInteger(value)) {
      return this.fault("OutOfRange", `${describe(value)} is out of the range of ${name}`, at);
    }
    return this.wrongType(`${bits > 32 ? "a bigint" : "an integer"} (${name})`, value, at);
  }

  /** @type {(name: string, tag: unknown, at: string) => Fault} */
  unknownVariant(name, tag, at) {
    return typeof tag === "string"
      ? this.fault("UnknownVariant", `unknown variant ${describe(tag)} of ${name}`, at)
      : this.wrongType(`the name of a variant of ${name}`, tag, at);
  }

  /** @type {(name: string, value: { tag: unknown }, at: string) => Fault} */
  unknownTag(name, value, at) {
    if (typeof value.tag === "string") return this.unknownVariant(name, value.tag, at);
    return this.wrongType(`an object whose tag names a variant of ${name}`, value, at);
  }

  /** @type {(value: unknown, part: string, work: string, at: string) => void} */
  pending(_value, part, work, at) {
    throw pending(part, work, this.offset, at);
  }

  /**
   * Throws if the payload version being written is older than `first`, the version that added
   * `variant`.
   *
   * @type {(first: number, variant: string) => void}
   */
  since(first, variant) {
    if (this.format >= first) return;
    throw this.fault("VariantNotInFormat", `format ${this.format} has no variant ${variant}`, "");
  }

  /**
   * Runs `write`, which writes a field as the narrower type that it had in an older version of the
   * payload, such as a `u32` that used to be a `u8`. A value that does not fit that type is
   * reported as `ValueNotInFormat`, at the path `at`.
   *
   * @type {(at: string, write: () => void) => void}
   */
  earlier(at, write) {
    const start = this.offset;
    try {
      write();
    } catch (error) {
      const rangeErrors = ["OutOfRange", "BoundExceeded", "UnexpectedZero"];
      if (!(error instanceof Fault && rangeErrors.includes(error.kind))) throw error;
      throw new Fault("ValueNotInFormat", `format ${this.format} cannot hold the value`, start, at);
    }
  }

  /**
   * Returns `value`, or throws if it is `null`. Used for an optional field that is required in the
   * older version of the payload that is being written.
   *
   * @type {<T>(value: T | null, at: string) => T}
   */
  present(value, at) {
    if (value === null) throw this.fault("OutOfRange", "absent", at);
    return value;
  }

  /**
   * Converts a `bigint` to a `number`, to write a field whose integer type was narrower in an older
   * version of the payload, such as a `u64` that used to be a `u32`.
   *
   * @type {(value: unknown, at: string) => number}
   */
  narrowed(value, at) {
    if (typeof value !== "bigint") throw this.wrongType("a bigint", value, at);
    return Number(value);
  }

  /**
   * Returns flags of 32 bits as an unsigned number. JavaScript's `|`, `&` and `~` give a negative
   * one when bit 31 is set.
   *
   * @type {(value: unknown) => unknown}
   */
  unsigned(value) {
    return typeof value === "number" && (value | 0) === value ? value >>> 0 : value;
  }

  /** @type {(value: unknown, at: string) => void} */
  object(value, at) {
    if (typeof value !== "object" || value === null) throw this.wrongType("an object", value, at);
  }

  /**
   * Checks that `value` is a plain object. Used for a struct with no required field, where a `Map`
   * or a `Promise` would otherwise be accepted.
   *
   * @type {(value: unknown, at: string) => void}
   */
  plainObject(value, at) {
    if (Object.prototype.toString.call(value) === "[object Object]") return;
    throw this.wrongType("a plain object", value, at);
  }

  /** @type {(value: unknown, at: string) => void} */
  unit(value, at) {
    if (value !== null) throw this.wrongType("null", value, at);
  }

  /** @type {(value: unknown, at: string) => void} */
  bool(value, at) {
    if (typeof value !== "boolean") throw this.wrongType("a boolean", value, at);
    this.byte(value ? 1 : 0);
  }

  /**
   * Writes an option's tag, and returns whether the option is present.
   *
   * @template T
   * @param {T} value
   * @param {string} at
   * @returns {value is NonNullable<T>}
   */
  isSome(value, at) {
    if (value === undefined) throw this.wrongType("a value or null", value, at);
    this.byte(value === null ? 0 : 1);
    return value !== null;
  }

  /**
   * Checks that `value` is a `{ some: … }` wrapper, and returns its content. An option uses this
   * wrapper when its content could itself be `null`.
   *
   * @type {<T>(value: { some: T }, at: string) => T}
   */
  unwrapped(value, at) {
    if (value?.some === undefined) throw this.wrongType("{ some: … } or null", value, at);
    return value.some;
  }

  /**
   * Writes a result's tag, and returns whether the result is `Ok`.
   *
   * @template {{ tag: "Ok" | "Err" }} R
   * @param {R} value
   * @param {string} at
   * @returns {value is R & { tag: "Ok" }}
   */
  isOk(value, at) {
    this.object(value, at);
    if (value.tag !== "Ok" && value.tag !== "Err") throw this.unknownTag("Result", value, at);
    this.byte(value.tag === "Ok" ? 0 : 1);
    return value.tag === "Ok";
  }

  /** @type {(value: unknown, at: string) => void} */
  u8(value, at) {
    if (typeof value === "number" && (value & 0xff) === value) this.byte(value);
    else throw this.badInteger(value, 8, false, at);
  }

  /** @type {(value: unknown, at: string) => void} */
  i8(value, at) {
    if (typeof value === "number" && (value << 24) >> 24 === value) this.byte(value);
    else throw this.badInteger(value, 8, true, at);
  }

  /** @type {(value: unknown, at: string) => void} */
  u16(value, at) {
    if (typeof value === "number" && (value & 0xffff) === value) this.varint(value);
    else throw this.badInteger(value, 16, false, at);
  }

  /** @type {(value: unknown, at: string) => void} */
  i16(value, at) {
    if (typeof value === "number" && (value << 16) >> 16 === value) this.i32(value, at);
    else throw this.badInteger(value, 16, true, at);
  }

  /** @type {(value: unknown, at: string) => void} */
  u32(value, at) {
    if (typeof value === "number" && value >>> 0 === value) this.varint(value);
    else throw this.badInteger(value, 32, false, at);
  }

  /** @type {(value: unknown, at: string) => void} */
  i32(value, at) {
    if (typeof value === "number" && (value | 0) === value) this.varint((value << 1) ^ (value >> 31));
    else throw this.badInteger(value, 32, true, at);
  }

  /** @type {(value: unknown, bits: number, signed: boolean, at: string) => bigint} */
  checkedBig(value, bits, signed, at) {
    const wrap = signed ? BigInt.asIntN : BigInt.asUintN;
    if (typeof value === "bigint" && wrap(bits, value) === value) return value;
    throw this.badInteger(value, bits, signed, at);
  }

  /**
   * Writes a 64-bit varint as two 32-bit halves, because each `bigint` operation would allocate.
   *
   * @type {(value: unknown, at: string) => void}
   */
  u64(value, at) {
    if (typeof value !== "bigint" || BigInt.asUintN(64, value) !== value) {
      throw this.badInteger(value, 64, false, at);
    }
    scratch.setBigUint64(0, value, true);
    let low = scratch.getInt32(0, true);
    for (let high = scratch.getInt32(4, true); high !== 0; high >>>= 7) {
      this.byte(low | 0x80);
      low = (low >>> 7) | (high << 25);
    }
    this.varint(low);
  }

  /** @type {(value: unknown, at: string) => void} */
  i64(value, at) {
    const checked = this.checkedBig(value, 64, true, at);
    this.u64((checked << 1n) ^ (checked >> 63n), at);
  }

  /** @type {(value: unknown, at: string) => void} */
  u128(value, at) {
    let rest = this.checkedBig(value, 128, false, at);
    for (; rest > 0x7fn; rest >>= 7n) this.byte(Number(rest & 0x7fn) | 0x80);
    this.byte(Number(rest));
  }

  /** @type {(value: unknown, at: string) => void} */
  i128(value, at) {
    const checked = this.checkedBig(value, 128, true, at);
    this.u128((checked << 1n) ^ (checked >> 127n), at);
  }

  /**
   * Writes a fixed-width integer of up to 32 bits.
   *
   * @type {(value: unknown, bits: number, signed: boolean, order: "little" | "big", at: string) => void}
   */
  fixed(value, bits, signed, order, at) {
    const spare = 32 - bits;
    const top = typeof value === "number" ? value << spare : 0;
    const kept = signed ? top >> spare : top >>> spare;
    if (kept !== value) throw this.badInteger(value, bits, signed, at);
    for (let shift = 0; shift < bits; shift += 8) {
      this.byte(kept >> (order === "big" ? bits - 8 - shift : shift));
    }
  }

  /** @type {(value: unknown, bits: number, signed: boolean, order: "little" | "big", at: string) => void} */
  bigFixed(value, bits, signed, order, at) {
    const checked = this.checkedBig(value, bits, signed, at);
    for (let shift = 0; shift < bits; shift += 32) {
      const word = checked >> BigInt(order === "big" ? bits - 32 - shift : shift);
      this.fixed(Number(word & 0xffff_ffffn), 32, false, order, at);
    }
  }

  /** @type {(value: unknown, at: string) => unknown} */
  nonzero(value, at) {
    if (value !== 0 && value !== 0n) return value;
    throw this.fault("UnexpectedZero", "zero for a nonzero integer", at);
  }

  /** @type {(value: unknown, at: string) => void} */
  f32(value, at) {
    if (typeof value !== "number") throw this.wrongType("a number", value, at);
    if (Math.abs(value) >= F32_OVERFLOW && Number.isFinite(value)) {
      throw this.fault("OutOfRange", `${value} is out of the range of f32`, at);
    }
    scratch.setFloat32(0, value, true);
    this.word(Number.isNaN(value) ? bitsOfNan(value) : scratch.getInt32(0, true));
  }

  /** @type {(value: unknown, at: string) => void} */
  f64(value, at) {
    if (typeof value !== "number") throw this.wrongType("a number", value, at);
    scratch.setFloat64(0, value, true);
    this.word(scratch.getInt32(0, true));
    this.word(scratch.getInt32(4, true));
  }

  /** @type {(length: number, at: string, bound?: number) => void} */
  length(length, at, bound) {
    if (bound !== undefined && length > bound) throw boundExceeded(length, bound, this.offset, at);
    this.varint(length);
  }

  /** @type {(value: unknown, at: string, bound?: number) => void} */
  string(value, at, bound) {
    if (typeof value !== "string") throw this.wrongType("a string", value, at);
    const length = value.length;
    if (length > SHORT || (bound !== undefined && length > bound)) {
      return this.anyString(value, at, bound);
    }
    const buffer = this.room(1 + length);
    const start = this.offset + 1;
    let bits = 0;
    for (let index = 0; index < length; index++) {
      bits |= buffer[start + index] = value.charCodeAt(index);
    }
    if (bits >= 0x80) return this.anyString(value, at, bound);
    buffer[start - 1] = length;
    this.offset = start + length;
  }

  /** @type {(text: string, at: string, bound?: number) => void} */
  anyString(text, at, bound) {
    // The length is not known yet, so encode the text after a gap for the longest prefix (5 bytes).
    // Then write the prefix, and move the text back to follow it.
    const start = this.offset + 5;
    const buffer = this.room(5 + 3 * text.length);
    const { written } = encoder.encodeInto(text, buffer.subarray(start));
    // `TextEncoder` silently replaces a lone surrogate with U+FFFD, so check for one here.
    if (written !== text.length && LONE_SURROGATE.test(text)) {
      throw this.fault("BadUtf8", "a lone surrogate has no UTF-8", at);
    }
    this.length(written, at, bound);
    buffer.copyWithin(this.offset, start, start + written);
    this.offset += written;
  }

  /** @type {(value: unknown, at: string) => void} */
  char(value, at) {
    if (typeof value === "string" && !isOneChar(value)) {
      throw this.fault("BadChar", `expected one character, found ${describe(value)}`, at);
    }
    this.string(value, at);
  }

  /** @type {(value: unknown, at: string) => Uint8Array} */
  checkedBytes(value, at) {
    if (!isBytes(value)) throw this.wrongType("a Uint8Array", value, at);
    return value;
  }

  /** @type {(value: unknown, at: string, bound?: number) => void} */
  bytes(value, at, bound) {
    const bytes = this.checkedBytes(value, at);
    this.length(bytes.length, at, bound);
    this.raw(bytes);
  }

  /** @type {(value: unknown, length: number, at: string) => void} */
  byteArray(value, length, at) {
    const bytes = this.checkedBytes(value, at);
    this.exactly(bytes.length, length, at);
    this.raw(bytes);
  }

  /** @type {(found: number, length: number, at: string) => void} */
  exactly(found, length, at) {
    if (found === length) return;
    throw this.fault("WrongLength", `expected a length of ${length}, found ${found}`, at);
  }

  /**
   * Checks that `value` is an array, and returns its length.
   *
   * @type {(value: unknown, at: string) => number}
   */
  lengthOf(value, at) {
    if (!Array.isArray(value)) throw this.wrongType("an array", value, at);
    return value.length;
  }

  /** @type {(value: unknown, length: number, at: string) => void} */
  tuple(value, length, at) {
    this.exactly(this.lengthOf(value, at), length, at);
  }

  /** @type {(value: unknown, kind: "Map" | "Set", at: string) => number} */
  sizeOf(value, kind, at) {
    const collection = /** @type {Set<unknown> | null | undefined} */ (value);
    if (collection?.[Symbol.toStringTag] !== kind) throw this.wrongType(`a ${kind}`, value, at);
    return collection.size;
  }
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}
