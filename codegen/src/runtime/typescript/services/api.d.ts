// The public types of the clients of services.
//
// Streams, signals and USB devices are described by the members that a client uses, so these types
// need neither the DOM's types nor Node's.

import type { Bytes, Limits } from "../api.js";

/** What a client talks over. The client closes it when the client is closed. */
export type Transport = ByteStreams | PacketTransport;

/**
 * A `ReadableStream` and a `WritableStream` of bytes, such as an open Web Serial port, or what
 * Node's `Duplex.toWeb` returns. The client locks both until it is closed or the link is lost.
 */
export interface ByteStreams {
  readonly readable: {
    getReader(): {
      read(): Promise<{ done: boolean; value?: Uint8Array | undefined }>;
      cancel(): Promise<void>;
      releaseLock(): void;
    };
  } | null;
  readonly writable: {
    getWriter(): {
      write(bytes: Bytes): Promise<void>;
      close(): Promise<void>;
      abort(): Promise<void>;
      releaseLock(): void;
    };
  } | null;
}

/**
 * A link that keeps packets apart, such as USB or UDP. A client runs one `send` and one `receive` at
 * a time. If either throws, the link is lost.
 */
export interface PacketTransport {
  send(packet: Bytes): void | Promise<void>;
  /**
   * Waits for the next packet, and returns `null` once the link has ended.
   *
   * @param maxLength The client refuses a longer packet, so the transport may truncate a packet to
   * `maxLength + 1` bytes. It is `undefined` if frames have their own framing, and the client needs
   * every byte.
   */
  receive(maxLength: number | undefined): Promise<Uint8Array | null>;
  /** Called once, when the client is closed or the link is lost. */
  close?(): void | Promise<void>;
}

export interface ClientOptions {
  /** The timeout for calls, in milliseconds. The default is 5,000, and `Infinity` is no limit. */
  timeoutMs?: number | undefined;
  /**
   * How many milliseconds to keep expecting a reply after its call has timed out or been aborted.
   * During that time, the client holds back any call that could be matched with the late reply. The
   * default is 60,000, or 3,000 if the service has no sequence numbers.
   */
  lateReplyMs?: number | undefined;
  /** The limits for decoding each header, response and topic. */
  limits?: Limits | undefined;
}

/** An `AbortSignal`. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface CallOptions {
  /** The time for the whole call, which includes waiting to send it. The default is the client's. */
  timeoutMs?: number | undefined;
  /** Rejects the call with the signal's `reason`. The server may still carry the call out. */
  signal?: Signal | undefined;
}

export interface SubscribeOptions {
  /** The maximum number of queued messages. The default is 256. */
  capacity?: number | undefined;
  /** Ends the subscription, so that reading it throws the signal's `reason`. */
  signal?: Signal | undefined;
}

/**
 * The messages of one topic, from the moment of subscribing. After the client is closed, iteration
 * ends when the queued messages have been read. If the link is lost, iteration throws a
 * `LinkClosedError` after the queued messages.
 */
export interface Subscription<T> extends AsyncIterable<T> {
  /** The number of messages that did not decode, or were dropped as the oldest of a full queue. */
  readonly missed: number;
  next(): Promise<IteratorResult<T, undefined>>;
  /** Unsubscribes, and drops the queued messages. Leaving a `for await` loop does the same. */
  close(): void;
}
