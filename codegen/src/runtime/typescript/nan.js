// Converting a NaN between `f32` and `number` bit by bit. An ordinary conversion would change a
// signalling NaN into a quiet one.
//
// A JavaScript engine may still change the bits of any NaN that it stores.

import { scratch } from "./bytes.js";

const SIGN = 0x8000_0000;

/**
 * @param {number} bits The bits of an `f32` NaN.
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
  // An `f32` keeps only the top 23 fraction bits. If they are all zero, the result would be
  // infinity, so set the highest one (the quiet NaN bit).
  return (high & SIGN) | 0x7f80_0000 | (fraction || 0x40_0000);
}
