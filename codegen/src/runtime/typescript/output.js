// A buffer for one message, which grows as it is written.

export class Output {
  buffer = new Uint8Array(1024);
  offset = 0;

  /**
   * Ensures that the buffer has space for `length` more bytes, and returns the buffer.
   *
   * @type {(length: number) => Uint8Array}
   */
  room(length) {
    return this.offset + length <= this.buffer.length ? this.buffer : this.grow(length);
  }

  /** @type {(length: number) => Uint8Array} */
  grow(length) {
    const larger = new Uint8Array(Math.max(2 * this.buffer.length, this.offset + length));
    larger.set(this.buffer);
    return (this.buffer = larger);
  }

  /** @type {(byte: number) => void} */
  byte(byte) {
    this.room(1)[this.offset++] = byte;
  }

  /**
   * Writes the low 32 bits of `value` as an unsigned varint.
   *
   * @type {(value: number) => void}
   */
  varint(value) {
    const buffer = this.room(5);
    let offset = this.offset;
    let rest = value | 0;
    for (; rest >>> 7 !== 0; rest >>>= 7) buffer[offset++] = rest | 0x80;
    buffer[offset] = rest;
    this.offset = offset + 1;
  }

  /** @type {(bytes: Uint8Array) => void} */
  raw(bytes) {
    this.room(bytes.length).set(bytes, this.offset);
    this.offset += bytes.length;
  }

  /** @type {(word: number) => void} */
  word(word) {
    const buffer = this.room(4);
    const offset = this.offset;
    buffer[offset] = word;
    buffer[offset + 1] = word >> 8;
    buffer[offset + 2] = word >> 16;
    buffer[offset + 3] = word >> 24;
    this.offset = offset + 4;
  }
}
