// Helpers for recognizing and copying byte arrays.

/** Up to this many bytes, copying with a loop is faster than creating a subarray to copy from. */
const SHORT = 48;

/**
 * A shared buffer for converting numbers to and from their bits. Creating a `DataView` for each
 * message would be slower.
 */
export const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/**
 * @param {unknown} value
 * @returns {value is Uint8Array}
 */
export function isBytes(value) {
  // An array from another realm, such as an iframe or a test sandbox, fails `instanceof`.
  return (
    value instanceof Uint8Array ||
    (ArrayBuffer.isView(value) && Reflect.get(value, Symbol.toStringTag) === "Uint8Array")
  );
}

/**
 * @param {unknown} input
 * @returns {void}
 */
export function expectBytes(input) {
  if (!isBytes(input)) throw new TypeError("the input must be a Uint8Array");
}

/**
 * Copies `length` bytes from `start` into a new array. Avoids `slice`, which on Node's `Buffer`
 * shares memory and does not copy.
 *
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} length
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function copy(bytes, start, length) {
  if (length > SHORT) return new Uint8Array(bytes.subarray(start, start + length));
  const copied = new Uint8Array(length);
  for (let index = 0; index < length; index++) copied[index] = bytes[start + index];
  return copied;
}
