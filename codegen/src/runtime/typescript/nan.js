// Carrying a NaN between `f32` and `number` by its bits, since a conversion would set one of them.
//
// An engine is still free to change the bits of any NaN that it holds.

import { scratch } from "./bytes.js";

const SIGN = 0x8000_0000;

/**
 * @param {number} bits Those of an `f32`.
 * @returns {number}
 */
export function nanOfBits(bits) {
  scratch.setInt32(0, bits << 29, true);
  scratch.setInt32(4, (bits & SIGN) | 0x7ff0_0000 | ((bits & 0x7f_ffff) >> 3), true);
  return scratch.getFloat64(0, true);
}

/**
 * @param {bigint} bits
 * @returns {number}
 */
export function f64OfBits(bits) {
  scratch.setBigUint64(0, bits, true);
  return scratch.getFloat64(0, true);
}

/**
 * @param {number} nan
 * @returns {number}
 */
export function bitsOfNan(nan) {
  scratch.setFloat64(0, nan, true);
  const high = scratch.getInt32(4, true);
  const fraction = ((high & 0xf_ffff) << 3) | (scratch.getInt32(0, true) >>> 29);
  // With no fraction left, it would be infinity.
  return (high & SIGN) | 0x7f80_0000 | (fraction || 0x40_0000);
}
