// Computing any CRC from its parameters.

/**
 * @typedef {object} Algorithm
 * @property {number} length The number of bytes that the CRC takes in a frame.
 * @property {number} width
 * @property {bigint} poly
 * @property {bigint} init
 * @property {boolean} refin
 * @property {boolean} refout
 * @property {bigint} xorout
 */

/**
 * @param {bigint} value
 * @param {number} width
 * @returns {bigint}
 */
function reflected(value, width) {
  return BigInt(`0b${[...value.toString(2).padStart(width, "0")].reverse().join("")}`);
}

/**
 * @param {bigint} value
 * @param {number} length
 * @returns {Uint8Array}
 */
function littleEndian(value, length) {
  return Uint8Array.from({ length }, (_, index) => Number((value >> BigInt(8 * index)) & 0xffn));
}

/**
 * A CRC algorithm. The running CRC is always computed lowest bit first. If `refin` is false, each
 * input byte is bit-reversed beforehand, so one loop serves every algorithm. The running CRC is a
 * byte array, so that even a wide one needs no slow `bigint` arithmetic.
 */
export class Crc {
  /** @param {Algorithm} algorithm */
  constructor({ length, width, poly, init, refin, refout, xorout }) {
    this.length = length;
    this.width = width;
    this.refout = refout;
    this.start = littleEndian(reflected(init, width), length + 1);
    this.xorout = littleEndian(xorout, length);
    this.inputs = new Uint8Array(256);
    this.table = new Uint8Array(256 * length);
    const divisor = reflected(poly, width);
    for (let byte = 0; byte < 256; byte++) {
      let rest = BigInt(byte);
      this.inputs[byte] = refin ? byte : Number(reflected(rest, 8));
      for (let bit = 0; bit < 8; bit++) rest = rest & 1n ? (rest >> 1n) ^ divisor : rest >> 1n;
      this.table.set(littleEndian(rest, length), byte * length);
    }
  }

  /**
   * Returns the CRC of `bytes` as little-endian bytes, as a frame stores it.
   *
   * @type {(bytes: Uint8Array) => Uint8Array}
   */
  of(bytes) {
    const { length, width, inputs, table } = this;
    const register = this.start.slice();
    for (let at = 0; at < bytes.length; at++) {
      const row = (register[0] ^ inputs[bytes[at]]) * length;
      for (let index = 0; index < length; index++) {
        register[index] = register[index + 1] ^ table[row + index];
      }
    }
    const crc = this.xorout.slice();
    for (let bit = 0; bit < width; bit++) {
      const position = this.refout ? bit : width - 1 - bit;
      crc[position >> 3] ^= ((register[bit >> 3] >> (bit & 7)) & 1) << (position & 7);
    }
    return crc;
  }
}
