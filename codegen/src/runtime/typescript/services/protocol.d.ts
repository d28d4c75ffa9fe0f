// The table that describes a service, and what a session needs of the service's protocol.

import type { Limits } from "../api.js";
import type { Layout } from "../frames/layout.js";

/** A header's `select` value, or a postcard-rpc key in hex. A service with neither has no ids. */
export type Id = number | bigint | string | undefined;

/** A call or a topic that goes to the server. */
export interface Outgoing<Input = never> {
  name: string;
  toServer: { id?: Id; encode: (value: Input) => Uint8Array };
}

/** A call, whose response comes to the client, or a topic that comes to the client. */
export interface Incoming<Value = unknown> {
  name: string;
  toClient: { id?: Id; decode: (bytes: Uint8Array, limits?: Limits) => Value };
  /** Present only in the entry for postcard-rpc's error, where it makes the error for a call. */
  toError?: (call: string, body: Uint8Array) => Error;
}

export type Members = Record<string, Outgoing | Incoming>;

/** A frame that has come, with its header decoded. */
export interface Received {
  /** It is 0 if the service has no sequence numbers. */
  sequence: number;
  body: Uint8Array;
  /** Each member that has the frame's id. Only a shortened postcard-rpc key may match several. */
  matches: readonly Incoming[];
}

export interface Protocol {
  readonly layout: Layout;
  /** Whether the layout's framing also applies on a packet transport. */
  readonly hasFramingInPackets: boolean;
  /** The greatest sequence number of a call, or 0 if the service has no sequence numbers. */
  readonly maxSequence: number;
  /** Returns a frame's header and body. `sequence` is `undefined` for a topic. */
  write(member: Outgoing, sequence: number | undefined, body: Uint8Array): Uint8Array;
  /** Throws a `FrameError` if the header is bad. */
  read(content: Uint8Array, limits: Limits | undefined): Received;
}
