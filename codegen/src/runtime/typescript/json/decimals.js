// Converting floats to and from decimal digits exactly as Rust does.
//
// JavaScript has no shortest digits for an `f32`, and for an `f64` it breaks a tie the other way.

import { F32_OVERFLOW } from "../writer.js";

/**
 * Returns the shortest text that reads as `number`, which is a finite float of `width` bits.
 *
 * @type {(number: number, width: number) => string}
 */
export function shortest(number, width) {
  const sign = number < 0 || Object.is(number, -0) ? "-" : "";
  if (number === 0) return `${sign}0.0`;
  const [digits, power] = shortestDigits(Math.abs(number), width);
  const point = digits.length + power;
  if (point < -3 || point > 16) return `${sign}${digits[0]}${digits[1] ? "." : ""}${digits.slice(1)}e${point - 1}`;
  if (point <= 0) return `${sign}0.${"0".repeat(-point)}${digits}`;
  return `${sign}${digits.slice(0, point).padEnd(point, "0")}.${digits.slice(point) || "0"}`;
}

/**
 * Returns the digits of the positive `number`, and the power of ten of the last digit. This is
 * Steele and White's method: add digits until they are closer to `number` than to its neighbours.
 *
 * @type {(number: number, width: number) => [string, number]}
 */
function shortestDigits(number, width) {
  const [precision, leastExponent] = width === 32 ? [24, -149] : [53, -1074];
  // The logarithm may be off by one either way, so start too low.
  let exponent = Math.max(Math.floor(Math.log2(number)) - precision, leastExponent);
  while (number / 2 ** exponent >= 2 ** precision) exponent++;
  const mantissa = BigInt(number / 2 ** exponent);
  let power = Math.floor(Math.log10(number)) + 1;

  // `rest`, `above` and `below` are fractions over `unit`, which stands for 10^power. The last two
  // are half of the distance to each neighbour. The one below a power of two is nearer.
  const scale = (1n << BigInt(Math.max(exponent, 0))) * 10n ** BigInt(Math.max(-power, 0));
  const unit = (4n << BigInt(Math.max(-exponent, 0))) * 10n ** BigInt(Math.max(power, 0));
  let rest = 4n * mantissa * scale;
  let above = 2n * scale;
  let below = mantissa === 1n << BigInt(precision - 1) ? scale : above;
  // Text that is exactly halfway to a neighbour reads as the float whose mantissa is even.
  const tie = 1n - (mantissa & 1n);
  for (let digits = 0n; ; power--) {
    digits = 10n * digits + rest / unit;
    rest %= unit;
    const [mayRoundDown, mayRoundUp] = [rest < below + tie, unit - rest < above + tie];
    if (mayRoundUp && (!mayRoundDown || 2n * rest >= unit)) return [String(digits + 1n), power];
    if (mayRoundDown) return [String(digits), power];
    [rest, above, below] = [10n * rest, 10n * above, 10n * below];
  }
}

/**
 * Returns the `f32` that is nearest to the JSON number `text`.
 *
 * @type {(text: string) => number}
 */
export function nearestF32(text) {
  const number = Number(text);
  const size = Math.abs(number);
  const [low, high] = [1 - 2 ** -30, 1 + 2 ** -30].map((factor) => Math.fround(size * factor));
  if (low === high || size !== Math.min((low + high) / 2, F32_OVERFLOW)) return Math.fround(number);
  // The text was rounded to a point halfway between two `f32`s, so only its digits can decide.
  const written = text.split(/e/i)[0].replace(".", "").replace(/^[-0]+/, "");
  const halfway = String(BigInt(size * 2 ** 150) * 5n ** 150n);
  const [left, right] = [written.padEnd(halfway.length, "0"), halfway.padEnd(written.length, "0")];
  return left === right ? Math.fround(number) : Math.sign(number) * (left < right ? low : high);
}
