// The client of any service. It gives each frame that comes to its call or to its subscribers.

import { DecodeError, FrameError } from "../errors.js";
import { open } from "../frames/layout.js";
import { Calls } from "./calls.js";
import { CallError, LinkClosedError } from "./errors.js";
import { Link } from "./link.js";
import { Subscriber } from "./subscription.js";
import { milliseconds } from "./waiting.js";

/** @import { CallOptions, ClientOptions, SubscribeOptions, Subscription, Transport } from "./api.js" */
/** @import { Call } from "./calls.js" */
/** @import { Incoming, Outgoing, Protocol, Received } from "./protocol.js" */

const DEFAULT_TIMEOUT_MS = 5000;
const DEFAULT_LATE_REPLY_MS = 60_000;
/**
 * Without sequence numbers, a lost reply holds back a retry for this long. It is shorter than the
 * default timeout, so that the retry still has time for its reply.
 */
const DEFAULT_UNNUMBERED_LATE_REPLY_MS = 3000;

/** @type {(member: Incoming) => boolean} */
const isCall = (member) => "toServer" in member;

export class Session {
  badFrames = 0;
  #protocol;
  #limits;
  #link;
  #calls;
  /** @type {Map<Incoming, Set<Subscriber<unknown>>>} */
  #subscribers = new Map();
  /**
   * How the session has ended. `closing` resolves when the transport is closed.
   *
   * @type {{ isLost: boolean, makeError: () => Error, closing: Promise<void> } | undefined}
   */
  #ending;

  /**
   * @param {Protocol} protocol
   * @param {Transport} transport
   * @param {ClientOptions | undefined} options
   */
  constructor(protocol, transport, options) {
    const usual = protocol.maxSequence > 0 ? DEFAULT_LATE_REPLY_MS : DEFAULT_UNNUMBERED_LATE_REPLY_MS;
    const timeoutMs = milliseconds(options?.timeoutMs ?? DEFAULT_TIMEOUT_MS, "timeoutMs");
    const lateReplyMs = milliseconds(options?.lateReplyMs ?? usual, "lateReplyMs");
    this.#protocol = protocol;
    this.#limits = options?.limits;
    this.#link = new Link(transport, protocol, {
      onFrame: (frame) => this.#receive(frame),
      onLost: (cause) => void this.#end(true, cause),
    });
    this.#calls = new Calls(protocol, this.#link, timeoutMs, lateReplyMs);
  }

  /**
   * @template Input, Value
   * @param {Outgoing<Input> & Incoming<Value>} member
   * @param {Input} value
   * @param {CallOptions | undefined} options
   * @returns {Promise<Value>}
   */
  call(member, value, options) {
    return /** @type {Promise<Value>} */ (this.#start(member, value, options));
  }

  /**
   * @template Input
   * @param {Outgoing<Input>} topic
   * @param {Input} value
   * @param {CallOptions | undefined} options
   * @returns {Promise<void>}
   */
  publish(topic, value, options) {
    return /** @type {Promise<void>} */ (this.#start(topic, value, options));
  }

  /**
   * @template Value
   * @param {Incoming<Value>} topic
   * @param {SubscribeOptions | undefined} options
   * @returns {Subscription<Value>}
   */
  subscribe(topic, options) {
    const subscribers = this.#subscribers.get(topic) ?? new Set();
    this.#subscribers.set(topic, subscribers);
    /** @type {Subscriber<Value>} */
    const subscriber = new Subscriber(subscribers, options);
    this.#endSubscriptions();
    return subscriber;
  }

  /** @type {() => Promise<void>} */
  close() {
    return this.#end(false, undefined);
  }

  /** @type {Calls["start"]} */
  #start(member, value, options) {
    if (this.#ending) return Promise.reject(this.#ending.makeError());
    return this.#calls.start(member, value, options);
  }

  /** @type {(isLost: boolean, cause: unknown) => Promise<void>} */
  #end(isLost, cause) {
    if (this.#ending) return this.#ending.closing;
    const detail = cause instanceof Error ? `: ${cause.message}` : "";
    const message = isLost ? `the link was lost${detail}` : "the client is closed";
    const makeError = () => new LinkClosedError(message, cause);
    this.#calls.rejectAll(makeError);
    this.#ending = { isLost, makeError, closing: this.#link.close() };
    this.#endSubscriptions();
    return this.#ending.closing;
  }

  /** Ends every subscription, if the session has ended. */
  #endSubscriptions() {
    if (!this.#ending) return;
    const { isLost, makeError } = this.#ending;
    for (const subscribers of this.#subscribers.values()) {
      for (const each of subscribers) each.end(isLost ? { error: makeError() } : undefined);
    }
  }

  /**
   * Takes a frame, or the name of a fault in the framing. Returns whether a queue is now full.
   *
   * @type {(frame: Uint8Array | string) => boolean}
   */
  #receive(frame) {
    const received = typeof frame === "string" ? undefined : this.#readHeader(frame);
    if (!received) {
      this.badFrames++;
      return false;
    }
    const { sequence, body } = received;
    const call = this.#calls.sentWith(sequence);
    const member = this.#identify(received, call);
    if (!member) return false;
    if (!isCall(member) && !member.toError) return this.#deliver(member, body);
    if (call && (member.toError || Object.is(member, call.member))) this.#answer(call, member, body);
    else this.#calls.cameLate(sequence, member);
    return false;
  }

  /** @type {(frame: Uint8Array) => Received | undefined} */
  #readHeader(frame) {
    try {
      return this.#protocol.read(open(this.#link.layout, frame), this.#limits);
    } catch (error) {
      if (error instanceof FrameError) return undefined;
      throw error;
    }
  }

  /**
   * Returns the member that a frame is of. `call` is the call that waits with the frame's number.
   * If the frame does not tell, this counts a bad frame or fails the call, and returns `undefined`.
   *
   * @type {(received: Received, call: Call | undefined) => Incoming | undefined}
   */
  #identify({ matches, body }, call) {
    if (matches.length === 1) return matches[0];
    /** @type {(member: Incoming) => boolean} */
    const fits = (member) => !(this.#decode(member, body) instanceof DecodeError);
    const awaited = matches.find((member) => Object.is(member, call?.member));
    const others = matches.filter((member) => !isCall(member));
    // What could be a late or repeated reply must not pass for an error or a topic.
    const late = awaited ? undefined : matches.find((it) => isCall(it) && (others.length === 0 || fits(it)));
    if (late) return late;
    const candidates = awaited ? [awaited, ...others] : others;
    const fitting = candidates.length > 1 ? candidates.filter(fits) : candidates;
    if (fitting.length === 1) return fitting[0];
    if (call && awaited) {
      const names = others.map((member) => member.name).join(" or ");
      const message = `the reply to ${awaited.name} has an ambiguous key, which may also be ${names}`;
      this.#calls.giveUp(call, new CallError(message, "AmbiguousKey"));
    } else {
      this.badFrames++;
    }
    return undefined;
  }

  /** @type {(call: Call, member: Incoming, body: Uint8Array) => void} */
  #answer(call, member, body) {
    const result = member.toError?.(call.member.name, body) ?? this.#decode(member, body);
    this.#calls.answered(call);
    if (result instanceof Error) call.reject(result);
    else call.resolve(result);
  }

  /** @type {(topic: Incoming, body: Uint8Array) => boolean} */
  #deliver(topic, body) {
    let isAnyFull = false;
    for (const subscriber of this.#subscribers.get(topic) ?? []) {
      // Each subscriber gets a value of its own, which it may change.
      const value = this.#decode(topic, body);
      if (value instanceof DecodeError) subscriber.missed++;
      else if (subscriber.push(value)) isAnyFull = true;
    }
    return isAnyFull;
  }

  /**
   * Returns the value in `body`, or the `DecodeError`.
   *
   * @type {(member: Incoming, body: Uint8Array) => unknown}
   */
  #decode(member, body) {
    try {
      return member.toClient.decode(body, this.#limits);
    } catch (error) {
      if (error instanceof DecodeError) return error;
      throw error;
    }
  }
}
