// The reader: a cursor over one message, which validates it and enforces the limits.

import { copy, scratch } from "./bytes.js";
import { Fault, boundExceeded, pending, unsupportedFormat } from "./fault.js";
import { nanOfBits } from "./nan.js";
import { isOneChar, readUtf8 } from "./utf8.js";

/** @import { Limits } from "./api.js" */
/** @import { SortKeys } from "./keys.js" */
/** @typedef {Limits & { withRemoved?: boolean }} ReaderOptions */

export const DEFAULT_MAX_DEPTH = 128;
export const DEFAULT_MAX_INPUT_BYTES = 64 << 20;

export class Reader {
  /**
   * @param {Uint8Array} input
   * @param {ReaderOptions | undefined} limits
   */
  constructor(input, limits) {
    this.input = input;
    this.offset = 0;
    /**
     * The version number that the message starts with, if it is an envelope (a versioned payload).
     * Until that is read it is 0xffff, which counts as newer than every real version.
     */
    this.format = 0xffff;
    /** Whether the input also has the fields that its format has removed, as when it is from JSON. */
    this.withRemoved = limits?.withRemoved === true;
    /**
     * How many more list, set and map entries the message may declare. Each entry starts at a
     * different byte, so the total cannot exceed the message's length. Without this limit, nested
     * lists could each claim the rest of the input.
     */
    this.entriesLeft = input.length;
    this.levelsLeft = limits?.maxDepth ?? DEFAULT_MAX_DEPTH;
    this.memoryLeft = limits?.maxAllocatedBytes ?? 256 << 20;
    /** The milliseconds that this message has lost to keys that collide in hash tables. */
    this.collisionMs = 0;
    /** @type {SortKeys | undefined} */
    this.sortKeys = undefined;
  }

  /** @type {(at: string) => Fault} */
  unexpectedEnd(at) {
    return new Fault("UnexpectedEnd", "unexpected end of input", this.input.length, at);
  }

  /** @type {(start: number, at: string) => Fault} */
  badVarint(start, at) {
    return new Fault("BadVarint", "varint too large for its type", start, at);
  }

  /** @type {(start: number, name: string, index: number, at: string) => Fault} */
  unknownVariant(start, name, index, at) {
    return new Fault("UnknownVariant", `unknown variant ${index} of ${name}`, start, at);
  }

  /** @type {(start: number, name: string, value: number | bigint, at: string) => Fault} */
  unknownValue(start, name, value, at) {
    return new Fault("UnknownValue", `unknown value ${value} of ${name}`, start, at);
  }

  /** @type {(part: string, work: string, at: string) => never} */
  pending(part, work, at) {
    throw pending(part, work, this.offset, at);
  }

  /**
   * Counts `bytes` against the memory limit.
   *
   * @type {(bytes: number, at: string) => void}
   */
  charge(bytes, at) {
    // The comparison is negated so that a limit of NaN rejects everything, and does not turn the
    // check off.
    if (!((this.memoryLeft -= bytes) >= 0)) {
      const detail = "value exceeds the memory limit (maxAllocatedBytes)";
      throw new Fault("TooMuchMemory", detail, this.offset, at);
    }
  }

  /**
   * Counts `bytes` against the memory limit, and returns `value`. Used for the default value of a
   * field that is absent from the version of the payload that is being read.
   *
   * @type {<T>(value: T, bytes: number, at: string) => T}
   */
  filled(value, bytes, at) {
    this.charge(bytes, at);
    return value;
  }

  /**
   * Enters one level of recursion, or throws at the depth limit.
   *
   * @type {(at: string) => void}
   */
  enter(at) {
    if (!(--this.levelsLeft >= 0)) {
      throw new Fault("TooDeep", "nesting exceeds the depth limit (maxDepth)", this.offset, at);
    }
  }

  /** @type {() => void} */
  leave() {
    this.levelsLeft++;
  }

  /**
   * Reads the version number that starts an envelope (a versioned payload), and checks that it is
   * from `oldest` to `current`. Returns `current`, because a decoded value is always migrated to
   * the current version.
   *
   * @type {(oldest: number, current: number, at: string) => number}
   */
  version(oldest, current, at) {
    const found = (this.format = this.u16(at));
    if (found < oldest || found > current) throw unsupportedFormat(found, oldest, current, at);
    return current;
  }

  /** @type {(at: string) => number} */
  u8(at) {
    if (this.offset >= this.input.length) throw this.unexpectedEnd(at);
    return this.input[this.offset++];
  }

  /** @type {(at: string) => number} */
  i8(at) {
    return (this.u8(at) << 24) >> 24;
  }

  /** @type {(at: string) => boolean} */
  bool(at) {
    const byte = this.u8(at);
    if (byte > 1) throw new Fault("BadBool", "invalid bool", this.offset - 1, at);
    return byte === 1;
  }

  /** @type {(at: string) => boolean} */
  isSome(at) {
    const byte = this.u8(at);
    if (byte > 1) throw new Fault("BadOptionTag", "invalid option tag", this.offset - 1, at);
    return byte === 1;
  }

  /** @type {(at: string) => boolean} */
  isOk(at) {
    const start = this.offset;
    const index = this.u32(at);
    if (index > 1) throw this.unknownVariant(start, "Result", index, at);
    return index === 0;
  }

  /** @type {(at: string) => number} */
  u16(at) {
    const byte = this.u8(at);
    return byte < 0x80 ? byte : this.restOfVarint(byte, 16, at);
  }

  /** @type {(at: string) => number} */
  u32(at) {
    const byte = this.u8(at);
    return byte < 0x80 ? byte : this.restOfVarint(byte, 32, at);
  }

  /** @type {(first: number, bits: number, at: string) => number} */
  restOfVarint(first, bits, at) {
    const start = this.offset - 1;
    let value = first & 0x7f;
    for (let shift = 7; ; shift += 7) {
      const byte = this.u8(at);
      // In the last byte of the type's longest varint, reject a continuation bit and any bit beyond
      // the type's width.
      if (bits - shift < 7 && byte >> (bits - shift) !== 0) throw this.badVarint(start, at);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
  }

  /** @type {(at: string) => number} */
  i16(at) {
    const zigzag = this.u16(at);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** @type {(at: string) => number} */
  i32(at) {
    const zigzag = this.u32(at);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /**
   * Reads a 64-bit varint as two 32-bit halves, because each `bigint` operation would allocate.
   *
   * @type {(at: string) => bigint}
   */
  u64(at) {
    const start = this.offset;
    let low = 0;
    let high = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = this.u8(at);
      const bits = byte & 0x7f;
      if (shift < 28) {
        low |= bits << shift;
      } else if (shift === 28) {
        low |= bits << 28;
        high = bits >> 4;
      } else {
        if (shift === 63 && byte > 1) throw this.badVarint(start, at);
        high |= bits << (shift - 32);
      }
    }
    scratch.setInt32(0, low, true);
    scratch.setInt32(4, high, true);
    return scratch.getBigUint64(0, true);
  }

  /** @type {(at: string) => bigint} */
  i64(at) {
    const zigzag = this.u64(at);
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  /** @type {(at: string) => bigint} */
  u128(at) {
    const start = this.offset;
    let value = 0n;
    for (let shift = 0n, byte = 0x80; byte >= 0x80; shift += 7n) {
      byte = this.u8(at);
      if (shift === 126n && byte > 3) throw this.badVarint(start, at);
      value |= BigInt(byte & 0x7f) << shift;
    }
    return value;
  }

  /** @type {(at: string) => bigint} */
  i128(at) {
    const zigzag = this.u128(at);
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  /**
   * Reads a fixed-width integer of up to 32 bits.
   *
   * @type {(bits: number, signed: boolean, order: "little" | "big", at: string) => number}
   */
  fixed(bits, signed, order, at) {
    let value = 0;
    for (let shift = 0; shift < bits; shift += 8) {
      value |= this.u8(at) << (order === "big" ? bits - 8 - shift : shift);
    }
    return signed ? (value << (32 - bits)) >> (32 - bits) : value >>> 0;
  }

  /** @type {(bits: number, signed: boolean, order: "little" | "big", at: string) => bigint} */
  bigFixed(bits, signed, order, at) {
    let value = 0n;
    for (let shift = 0; shift < bits; shift += 32) {
      const word = BigInt(this.fixed(32, false, order, at));
      value |= word << BigInt(order === "big" ? bits - 32 - shift : shift);
    }
    return signed ? BigInt.asIntN(bits, value) : value;
  }

  /** @type {<T extends number | bigint>(start: number, value: T, at: string) => T} */
  nonzero(start, value, at) {
    if (!value) throw new Fault("UnexpectedZero", "zero for a nonzero integer", start, at);
    return value;
  }

  /** @type {(at: string) => number} */
  word(at) {
    const { input, offset } = this;
    if (offset + 4 > input.length) throw this.unexpectedEnd(at);
    this.offset = offset + 4;
    const low = input[offset] | (input[offset + 1] << 8);
    return low | (input[offset + 2] << 16) | (input[offset + 3] << 24);
  }

  /** @type {(at: string) => number} */
  f32(at) {
    const bits = this.word(at);
    scratch.setInt32(0, bits, true);
    const value = scratch.getFloat32(0, true);
    return Number.isNaN(value) ? nanOfBits(bits) : value;
  }

  /** @type {(at: string) => number} */
  f64(at) {
    scratch.setInt32(0, this.word(at), true);
    scratch.setInt32(4, this.word(at), true);
    return scratch.getFloat64(0, true);
  }

  /**
   * Reads a length prefix, and checks that it does not exceed `bound`, `maxLength` or the number of
   * bytes after it.
   *
   * @type {(at: string, bound: number | undefined, maxLength: number) => number}
   */
  length(at, bound, maxLength) {
    const start = this.offset;
    const length = this.u8(at);
    // Fast path: most length prefixes are one byte, which can be read without `bigint` arithmetic.
    const fits = length < 0x80 && length <= maxLength && start + length < this.input.length;
    return fits && bound === undefined ? length : this.anyLength(start, at, bound, maxLength);
  }

  /** @type {(start: number, at: string, bound: number | undefined, maxLength: number) => number} */
  anyLength(start, at, bound, maxLength) {
    this.offset = start;
    const claimed = this.u64(at);
    const length = Number(claimed);
    if (bound !== undefined && length > bound) throw boundExceeded(claimed, bound, start, at);
    if (length <= maxLength && length <= this.input.length - this.offset) return length;
    throw new Fault("LengthTooLong", `length ${claimed} runs past the end of the input`, start, at);
  }

  /**
   * Reads the number of entries in a list, set or map, and counts `size` bytes for each entry
   * against the memory limit.
   *
   * @type {(size: number, at: string, bound?: number) => number}
   */
  count(size, at, bound) {
    const count = this.length(at, bound, this.entriesLeft);
    this.entriesLeft -= count;
    this.charge(count * size, at);
    return count;
  }

  /** @type {(at: string, bound?: number) => string} */
  string(at, bound) {
    const length = this.length(at, bound, this.input.length);
    const start = this.offset;
    this.offset = start + length;
    this.charge(length, at);
    const text = readUtf8(this.input, start, start + length);
    if (typeof text === "number") throw new Fault("BadUtf8", "invalid UTF-8", text, at);
    return text;
  }

  /** @type {(at: string) => string} */
  char(at) {
    const start = this.offset;
    const length = this.length(at, undefined, this.input.length);
    const text = length <= 4 && readUtf8(this.input, this.offset, (this.offset += length));
    if (typeof text === "string" && isOneChar(text)) return text;
    throw new Fault("BadChar", "invalid char", start, at);
  }

  /** @type {(at: string, bound?: number) => Uint8Array<ArrayBuffer>} */
  bytes(at, bound) {
    const length = this.length(at, bound, this.input.length);
    this.charge(length, at);
    return this.byteArray(length, at);
  }

  /** @type {(length: number, at: string) => Uint8Array<ArrayBuffer>} */
  byteArray(length, at) {
    const start = this.offset;
    const left = this.input.length - start;
    if (length > left) throw this.unexpectedEnd(`${at}[${left}]`);
    this.offset = start + length;
    return copy(this.input, start, length);
  }

  /**
   * Returns a copy of the whole input, for a payload of raw bytes that the contract does not
   * describe.
   *
   * @type {(at: string) => Uint8Array<ArrayBuffer>}
   */
  rest(at) {
    this.charge(this.input.length, at);
    return this.byteArray(this.input.length, at);
  }

  /**
   * Returns the number of records in a packed payload (a series of fixed-size records). Each record
   * takes `length` bytes of input, and counts as `size` bytes against the memory limit.
   *
   * @type {(length: number, size: number, at: string) => number}
   */
  records(length, size, at) {
    const all = this.input.length;
    if (all % length !== 0) {
      const detail = `${all} bytes are not a whole number of ${length}-byte records`;
      throw new Fault("PartialRecord", detail, all - (all % length), at);
    }
    this.charge((all / length) * size, at);
    return all / length;
  }
}
