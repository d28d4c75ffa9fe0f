// COBS (Consistent Overhead Byte Stuffing), which removes the zeros from a frame.
//
// An encoded frame is a series of blocks. Each block is a code byte `n`, followed by `n - 1`
// nonzero data bytes. Decoding puts a zero between two blocks, unless the first is full (254 data
// bytes).

const FULL_CODE = 0xff;
/** V8 keeps an array of up to this many bytes on its heap, where a copy costs less than a view. */
const SHORT = 64;

/**
 * Returns the maximum COBS-encoded size of `length` bytes, without the zero that ends the frame.
 *
 * @param {number} length
 * @returns {number}
 */
export function maxEncodedLength(length) {
  return length + Math.floor(length / (FULL_CODE - 1)) + 1;
}

/**
 * Encodes `content` with COBS, and appends the zero that ends the frame. As in postcard, an empty
 * block is added if the last block is full (254 data bytes).
 *
 * @param {Uint8Array} content
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function encode(content) {
  const frame = new Uint8Array(maxEncodedLength(content.length) + 1);
  let code = 0;
  let end = 1;
  for (const byte of content) {
    if (byte !== 0) frame[end++] = byte;
    if (byte === 0 || end - code === FULL_CODE) {
      frame[code] = end - code;
      code = end++;
    }
  }
  frame[code] = end - code;
  return frame.slice(0, end + 1);
}

/**
 * Decodes the COBS data in `blocks` in place. Returns the decoded bytes, or `undefined` if a block
 * claims more bytes than remain.
 *
 * @param {Uint8Array<ArrayBuffer>} blocks
 * @returns {Uint8Array<ArrayBuffer> | undefined}
 */
export function decode(blocks) {
  let length = 0;
  for (let at = 0; at < blocks.length; ) {
    const code = blocks[at];
    const next = at + code;
    if (next > blocks.length) return undefined;
    while (++at < next) blocks[length++] = blocks[at];
    if (code !== FULL_CODE && next < blocks.length) blocks[length++] = 0;
  }
  return length <= SHORT ? blocks.slice(0, length) : blocks.subarray(0, length);
}
