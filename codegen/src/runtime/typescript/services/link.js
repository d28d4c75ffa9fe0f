// Sending and receiving whole frames on a transport.

import { expectBytes } from "../bytes.js";
import { Deframer } from "../frames/deframer.js";
import { seal } from "../frames/layout.js";
import { joined } from "./joined.js";
import { Queue } from "./queue.js";
import { LockedStreams, isPacketTransport } from "./transport.js";

/** @import { Bytes } from "../api.js" */
/** @import { Deframed } from "../frames/deframer.js" */
/** @import { Layout } from "../frames/layout.js" */
/** @import { PacketTransport, Transport } from "./api.js" */
/** @import { Protocol } from "./protocol.js" */
/** @import { Entry } from "./queue.js" */

/**
 * @typedef {object} Parcel A frame to send.
 * @property {Bytes} bytes
 * @property {"queued" | "writing" | "written"} state
 * @property {(() => void) | undefined} onWritten
 */

/**
 * @typedef {object} Listener
 * @property {(frame: Uint8Array | Deframed) => boolean} onFrame Takes a frame without its framing,
 *   and returns whether that has left a subscriber's queue full.
 * @property {(cause?: unknown) => void} onLost Takes the transport's error, or none at its end.
 */

/** Frames that wait are joined into one write to a stream, until the write has this many bytes. */
const BATCH_LENGTH = 1024;

/**
 * One piece of a stream may hold more messages than a subscriber's queue. So when a queue is full,
 * the link lets this many rounds of microtasks run, in which a subscriber that is ready can read.
 */
const TURNS_FOR_SUBSCRIBERS = 16;

export class Link {
  /** @type {PacketTransport} */
  #transport;
  #listener;
  #isStream;
  /** Whether the next write starts with a zero, which ends any half frame that the server holds. */
  #needsZero;
  /** @type {Queue<Parcel>} */
  #outbox = new Queue();
  #isWriting = false;
  #isClosed = false;

  /**
   * @param {Transport} transport
   * @param {Protocol} protocol
   * @param {Listener} listener
   */
  constructor(transport, { layout, hasFramingInPackets }, listener) {
    this.#isStream = !isPacketTransport(transport);
    if (this.#isStream && layout.framing === "none") {
      throw new TypeError("the service has no framing, so it needs a packet transport");
    }
    this.#transport = isPacketTransport(transport) ? transport : new LockedStreams(transport);
    this.#listener = listener;
    this.#needsZero = this.#isStream && layout.framing === "cobs";
    /** @type {Layout} */
    this.layout = this.#isStream || hasFramingInPackets ? layout : { ...layout, framing: "none" };
    // Start later, so that `listener` hears nothing before its own constructor has ended.
    Promise.resolve()
      .then(() => this.#read())
      .then(() => listener.onLost(), listener.onLost);
  }

  /**
   * Queues a frame with the header and body `content`, or throws a `FrameError` if it is too long.
   *
   * @type {(content: Uint8Array, onWritten?: () => void) => Entry<Parcel>}
   */
  send(content, onWritten) {
    const bytes = seal(this.layout, content);
    const entry = this.#outbox.push({ bytes, state: "queued", onWritten });
    if (!this.#isWriting) this.#write();
    return entry;
  }

  /**
   * Takes back a frame that is still queued.
   *
   * @type {(entry: Entry<Parcel>) => void}
   */
  withdraw(entry) {
    this.#outbox.remove(entry);
  }

  /**
   * Closes the transport. Never rejects, since a transport that has failed often fails to close too.
   *
   * @type {() => Promise<void>}
   */
  async close() {
    this.#isClosed = true;
    try {
      await this.#transport.close?.();
    } catch {
      // The link is gone either way.
    }
  }

  async #write() {
    this.#isWriting = true;
    try {
      // Let the other frames of this turn join the first.
      await undefined;
      while (this.#outbox.first && !this.#isClosed) {
        const batch = this.#takeBatch();
        const pieces = batch.map((parcel) => parcel.bytes);
        if (this.#needsZero) pieces.unshift(Uint8Array.of(0));
        this.#needsZero = false;
        await this.#transport.send(pieces.length === 1 ? pieces[0] : joined(pieces));
        for (const parcel of batch) {
          parcel.state = "written";
          parcel.onWritten?.();
        }
      }
    } catch (error) {
      this.#listener.onLost(error);
    }
    this.#isWriting = false;
  }

  /** @type {() => Parcel[]} */
  #takeBatch() {
    const batch = [];
    for (let length = 0; this.#outbox.first && length < BATCH_LENGTH; ) {
      const parcel = this.#outbox.remove(this.#outbox.first);
      parcel.state = "writing";
      batch.push(parcel);
      length += parcel.bytes.length;
      if (!this.#isStream) break;
    }
    return batch;
  }

  async #read() {
    const { layout } = this;
    const deframer = layout.framing === "none" ? undefined : new Deframer(layout);
    // A stream is still read while it closes, since the peer may not stop until it has been read.
    while (this.#isStream || !this.#isClosed) {
      const bytes = await this.#transport.receive(deframer ? undefined : layout.maxFrame);
      if (bytes === null) return;
      expectBytes(bytes);
      deframer?.push(bytes);
      let frame = deframer ? deframer.next() : bytes;
      for (; frame && !this.#isClosed; frame = deframer?.next()) {
        if (!this.#listener.onFrame(frame)) continue;
        for (let turn = 0; turn < TURNS_FOR_SUBSCRIBERS; turn++) await undefined;
      }
    }
  }
}
