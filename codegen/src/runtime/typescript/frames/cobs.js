// COBS (Consistent Overhead Byte Stuffing), which removes the zeros from a frame.
//
// A frame is a series of blocks of nonzero bytes. Each block starts with a code byte, the distance
// to the next code. That next code stands for a zero, unless the block before it is full.

const FULL_CODE = 0xff;

/**
 * Returns the maximum encoded size of `length` bytes, without the terminating zero.
 *
 * @param {number} length
 * @returns {number}
 */
export function maxEncodedLength(length) {
  return length + Math.floor(length / (FULL_CODE - 1)) + 1;
}

/**
 * Encodes `content`, and appends the terminating zero. If the content ends with a full block, an
 * empty block follows it, as in postcard.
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
 * Decodes `blocks` in place. Returns the content, or `undefined` if a block runs past the end.
 *
 * @param {Uint8Array} blocks
 * @returns {Uint8Array | undefined}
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
  return blocks.subarray(0, length);
}
