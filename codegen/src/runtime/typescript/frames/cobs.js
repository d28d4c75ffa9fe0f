// COBS. A frame is blocks of bytes that are not zero, each after a code that says how far on the
// next code is. That next code stands for a zero, unless the block before it is full.

const FULL_CODE = 0xff;

/**
 * The most bytes that `length` bytes become, without the zero that ends their frame.
 *
 * @param {number} length
 * @returns {number}
 */
export function longest(length) {
  return length + Math.floor(length / (FULL_CODE - 1)) + 1;
}

/**
 * The frame, with its zero. As postcard does, this puts an empty block after a full last one.
 *
 * @param {Uint8Array} content
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function encode(content) {
  const frame = new Uint8Array(longest(content.length) + 1);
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
 * Decodes `blocks` in place. There is no content if a block runs past their end.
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
