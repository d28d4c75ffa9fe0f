// Reading and writing UTF-8.

import { copy } from "./bytes.js";

/** For ASCII strings of up to this many bytes, a loop decodes faster than `TextDecoder`. */
const SHORT = 64;

/**
 * Returns the object that has `TextDecoder` and `TextEncoder`. A jsdom test environment hides these
 * globals, but runs on Node, whose `util` module has them.
 *
 * @returns {typeof globalThis}
 */
function textCodecs() {
  if (globalThis.TextDecoder) return globalThis;
  return Reflect.get(globalThis, "process").getBuiltinModule("util");
}

/** @returns {TextEncoder} */
export function newEncoder() {
  return new (textCodecs().TextEncoder)();
}

/** @returns {TextDecoder} */
function newDecoder() {
  // `ignoreBOM` keeps a leading byte order mark in the text. By default it would be dropped.
  return new (textCodecs().TextDecoder)("utf-8", { ignoreBOM: true });
}

const decoder = /* @__PURE__ */ newDecoder();

/**
 * A reusable array of character codes for each string length up to `SHORT`. Building a string with
 * one `fromCharCode` call is faster than concatenating characters, which the engine would have to
 * join on first use.
 */
const codesByLength = /* @__PURE__ */ Array.from({ length: SHORT + 1 }, (_, length) =>
  Array.from({ length }, () => 0),
);

/**
 * Decodes the bytes from `start` to `end`. Returns the text, or the offset of the first invalid
 * UTF-8 sequence.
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
  // A browser's `TextDecoder` rejects shared memory, such as that of a wasm module with threads, so
  // copy such bytes first.
  const content =
    buffer instanceof ArrayBuffer
      ? new Uint8Array(buffer, byteOffset + start, end - start)
      : copy(bytes, start, end - start);
  const text = decoder.decode(content);
  if (!text.includes("\ufffd")) return text;
  // The text contains U+FFFD, which either was in the input or is the decoder's replacement for
  // invalid bytes. Encode the text again: the result differs from the input only in the second
  // case.
  const again = newEncoder().encode(text);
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
