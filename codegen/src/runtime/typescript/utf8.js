// Reading UTF-8.

import { copy } from "./bytes.js";

/** Up to this length, building ASCII here is faster than a call of `TextDecoder`. */
const SHORT = 64;

// With `ignoreBOM` a leading mark is text like any other. Without it, the mark is dropped.
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

/** One call with all the codes gives a flat string, where pieces would be joined on first use. */
const codesByLength = /* @__PURE__ */ Array.from({ length: SHORT + 1 }, (_, length) =>
  Array.from({ length }, () => 0),
);

/**
 * The text from `start` to `end`, or else the offset of the first byte that is not UTF-8.
 *
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} end
 * @returns {string | number}
 */
export function readUtf8(bytes, start, end) {
  const length = end - start;
  if (length > SHORT) return readAny(bytes, start, end);
  const codes = codesByLength[length];
  let bits = 0;
  for (let index = 0; index < length; index++) bits |= codes[index] = bytes[start + index];
  return bits < 0x80 ? String.fromCharCode.apply(null, codes) : readAny(bytes, start, end);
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
