// Telling and copying arrays of bytes.

/** Up to this length, a loop is faster than making a view to copy from. */
const SHORT = 48;

/** Where numbers are taken apart and put together. A view of each message would cost more. */
export const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/**
 * @param {unknown} value
 * @returns {value is Uint8Array}
 */
export function isBytes(value) {
  // One from another frame or test sandbox has a class of its own.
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
 * The `slice` of Node's `Buffer` would share its memory.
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
