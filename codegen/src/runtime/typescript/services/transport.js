// Giving Web Streams the methods of a packet transport.

import { settled } from "./waiting.js";

/** @import { Bytes } from "../api.js" */
/** @import { ByteStreams, PacketTransport, Transport } from "./api.js" */

/** How long closing waits for each stream, so that a stream that is stuck cannot hold it up. */
const CLOSE_LIMIT_MS = 1000;

/**
 * @param {Transport} transport
 * @returns {transport is PacketTransport}
 */
export function isPacketTransport(transport) {
  const { send, receive } = /** @type {Partial<PacketTransport>} */ (transport ?? {});
  return typeof send === "function" && typeof receive === "function";
}

/** A pair of streams, which stay locked until `close`. */
export class LockedStreams {
  #reader;
  #writer;
  /** Whether closing can flush the bytes that were written: no write is stuck, or has failed. */
  #canFlush = true;

  /** @param {ByteStreams} streams */
  constructor(streams) {
    const { readable, writable } = streams ?? {};
    if (readable === null || writable === null) throw new TypeError("the port is not open");
    if (!readable?.getReader || !writable?.getWriter) {
      throw new TypeError(
        "a client needs Web Streams as { readable, writable }, or a packet transport as " +
          "{ send, receive }; pass a Node stream through Duplex.toWeb",
      );
    }
    this.#reader = readable.getReader();
    try {
      this.#writer = writable.getWriter();
    } catch (error) {
      this.#reader.releaseLock();
      throw error;
    }
  }

  /** @type {(bytes: Bytes) => Promise<void>} */
  async send(bytes) {
    this.#canFlush = false;
    await this.#writer.write(bytes);
    this.#canFlush = true;
  }

  /** @type {() => Promise<Uint8Array | null>} */
  async receive() {
    const { done, value } = await this.#reader.read();
    return done ? null : /** @type {Uint8Array} */ (value);
  }

  /** @type {() => Promise<void>} */
  async close() {
    // Flush first: cancelling the readable side of a socket destroys the writable side too.
    if (this.#canFlush) await settled(this.#writer.close(), CLOSE_LIMIT_MS);
    // `abort` waits for a write that is under way, which may never end.
    this.#writer.abort().catch(() => {});
    await settled(this.#reader.cancel(), CLOSE_LIMIT_MS);
    this.#reader.releaseLock();
    this.#writer.releaseLock();
  }
}
