// Reading UTF-8.

import { copy } from "./bytes.js";

/** Up to this length, building ASCII here is faster than a call of `TextDecoder`. */
const SHORT = 64;

// With `ignoreBOM` a leading mark is text like any other. Without it, the mark is dropped.
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });
const chars = String.fromCharCode;

/**
 * The text from `start` to `end`, or else the offset of the first byte that is not UTF-8.
 *
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} end
 * @returns {string | number}
 */
export function readUtf8(bytes, start, end) {
  if (end - start > SHORT) return readAny(bytes, start, end);
  let text = "";
  let bits = 0;
  let at = start;
  for (; at + 8 <= end; at += 8) {
    const a = bytes[at], b = bytes[at + 1], c = bytes[at + 2], d = bytes[at + 3];
    const e = bytes[at + 4], f = bytes[at + 5], g = bytes[at + 6], h = bytes[at + 7];
    bits |= a | b | c | d | e | f | g | h;
    text += chars(a, b, c, d, e, f, g, h);
  }
  for (let rest = at; rest < end; rest++) bits |= bytes[rest];
  return bits < 0x80 ? text + fewChars(bytes, at, end - at) : readAny(bytes, start, end);
}

/**
 * @param {Uint8Array} b
 * @param {number} at
 * @param {number} count Less than eight.
 * @returns {string}
 */
function fewChars(b, at, count) {
  switch (count) {
    case 0: return "";
    case 1: return chars(b[at]);
    case 2: return chars(b[at], b[at + 1]);
    case 3: return chars(b[at], b[at + 1], b[at + 2]);
    case 4: return chars(b[at], b[at + 1], b[at + 2], b[at + 3]);
    case 5: return chars(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4]);
    case 6: return chars(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5]);
    default: return chars(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6]);
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} end
 * @returns {string | number}
 */
function readAny(bytes, start, end) {
  const { buffer, byteOffset } = bytes;
  // Browsers do not decode shared memory, such as that of a wasm module with threads.
  const content =
    buffer instanceof ArrayBuffer
      ? new Uint8Array(buffer, byteOffset + start, end - start)
      : copy(bytes, start, end - start);
  const text = decoder.decode(content);
  if (!text.includes("\ufffd")) return text;
  // That character was either sent, or stands for a fault. Then it is written back otherwise.
  const again = new TextEncoder().encode(text);
  let fault = again.findIndex((byte, index) => byte !== content[index]);
  if (fault < 0) return text;
  while ((again[fault] & 0xc0) === 0x80) fault--;
  return start + fault;
}

/**
 * @param {string} text
 * @returns {boolean}
 */
export function isOneChar(text) {
  return text.length === ((text.codePointAt(0) ?? 0) > 0xffff ? 2 : 1);
}
