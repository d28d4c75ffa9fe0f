// The protocol of postcard-rpc: its header, its keys and its errors.
//
// A header is one byte `KKSS VVVV`, a key of 2^K bytes, and a little-endian sequence number of 2^S
// bytes. The version V is 0.

import { copy } from "../bytes.js";
import { readMessage } from "../decode.js";
import { DecodeError, FrameError } from "../errors.js";
import { CallError } from "./errors.js";

/** @import { Layout } from "../frames/layout.js" */
/** @import { Reader } from "../reader.js" */
/** @import { CallErrorKind } from "./errors.js" */
/** @import { Id, Incoming, Members, Outgoing, Protocol } from "./protocol.js" */

/** The first byte of a header that has an 8-byte key and a 4-byte sequence number. */
const LONGEST_FORM = 0b1110_0000;
const SEQUENCE_OFFSET = 9;
const HEADER_LENGTH = 13;

/**
 * The variants of postcard-rpc's `WireError` in order, each with its meaning.
 *
 * @type {[CallErrorKind, string][]}
 */
const WIRE_ERRORS = [
  ["FrameTooLong", "the request is too long for the device"],
  ["FrameTooShort", "the request is too short for the device"],
  ["DeserFailed", "the device could not decode the request"],
  ["SerFailed", "the device could not encode its response"],
  ["UnknownKey", "the device has no such path, or has other types for it"],
  ["FailedToSpawn", "the device could not start a task for the call"],
  ["KeyTooSmall", "the key is too short for the device"],
];

/** @type {(r: Reader) => { kind: CallErrorKind, meaning: string, len?: number, max?: number }} */
function readWireError(r) {
  const index = r.u32("");
  if (index >= WIRE_ERRORS.length) throw r.unknownVariant(0, "WireError", index, "");
  const [kind, meaning] = WIRE_ERRORS[index];
  if (kind === "FrameTooLong") return { kind, meaning, len: r.u32("len"), max: r.u32("max") };
  return kind === "FrameTooShort" ? { kind, meaning, len: r.u32("len") } : { kind, meaning };
}

/** @type {(body: Uint8Array) => ReturnType<typeof readWireError>} */
const decodeWireError = (body) => readMessage(body, undefined, readWireError, "refuse");

/** @type {Incoming} */
const ERROR = {
  name: "the server's error",
  toClient: { id: "35b333d568af659b", decode: decodeWireError },
  toError(call, body) {
    try {
      const { kind, meaning, len, max } = decodeWireError(body);
      const limit = max === undefined ? "" : `, and it takes ${max}`;
      const lengths = len === undefined ? "" : ` (${len} bytes${limit})`;
      return new CallError(`${call} failed: ${meaning}${lengths}`, kind, len, max);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      const message = `${call} failed, and the device's error cannot be read: ${error.message}`;
      return new CallError(message, "Unreadable");
    }
  },
};

/** @type {(hex: Id) => number[]} */
function bytesOfKey(hex) {
  return Array.from({ length: 8 }, (_, at) => parseInt(String(hex).slice(2 * at, 2 * at + 2), 16));
}

/**
 * Returns a key of any length as a string, to look it up in a `Map`.
 *
 * @type {(bytes: ArrayLike<number>, start: number, end: number) => string}
 */
function keyText(bytes, start, end) {
  let text = "";
  for (let at = start; at < end; at++) text += String.fromCharCode(bytes[at]);
  return text;
}

/** @implements {Protocol} */
export class PostcardRpc {
  hasFramingInPackets = false;
  maxSequence = 0xffff_ffff;
  #topicsSent = 0;
  /**
   * The first byte and the key of each header that the client writes.
   *
   * @type {Map<Outgoing, Uint8Array>}
   */
  #prefixes = new Map();
  /**
   * The members that come to the client, by their keys at each of the four lengths.
   *
   * @type {Map<string, Incoming[]>}
   */
  #byKey = new Map();

  /**
   * @param {Layout} layout
   * @param {Members} members
   */
  constructor(layout, members) {
    this.layout = layout;
    for (const member of [...Object.values(members), ERROR]) {
      if ("toServer" in member) {
        this.#prefixes.set(member, Uint8Array.of(LONGEST_FORM, ...bytesOfKey(member.toServer.id)));
      }
      if (!("toClient" in member)) continue;
      // A server halves a key's length by XOR of neighbouring bytes.
      const key = bytesOfKey(member.toClient.id);
      for (let length = 8; length >= 1; length >>= 1) {
        const text = keyText(key, 0, length);
        this.#byKey.set(text, [...(this.#byKey.get(text) ?? []), member]);
        for (let at = 0; at < length >> 1; at++) key[at] = key[2 * at] ^ key[2 * at + 1];
      }
    }
  }

  /** @type {Protocol["write"]} */
  write(member, sequence, body) {
    const number = sequence ?? this.#topicsSent++;
    const content = new Uint8Array(HEADER_LENGTH + body.length);
    content.set(/** @type {Uint8Array} */ (this.#prefixes.get(member)));
    for (let at = 0; at < 4; at++) content[SEQUENCE_OFFSET + at] = number >>> (8 * at);
    content.set(body, HEADER_LENGTH);
    return content;
  }

  /** @type {Protocol["read"]} */
  read(content) {
    const form = content[0];
    const sequenceLength = 1 << ((form >> 4) & 0b11);
    const keyEnd = 1 + (1 << (form >> 6));
    const end = keyEnd + sequenceLength;
    if (content.length < end || sequenceLength > 4 || (form & 0b1111) !== 0) {
      throw new FrameError("bad postcard-rpc header", "BadHeader");
    }
    let sequence = 0;
    for (let at = end - 1; at >= keyEnd; at--) sequence = sequence * 256 + content[at];
    const matches = this.#byKey.get(keyText(content, 1, keyEnd)) ?? [];
    return { sequence, body: copy(content, end, content.length - end), matches };
  }
}
