// Choosing sequence numbers so that no call can be given another call's reply.

import { Queue } from "./queue.js";

/** @import { Incoming } from "./protocol.js" */
/** @import { Entry } from "./queue.js" */

/**
 * A reply that may still come, although its call has ended. It is expected until the time `until`.
 *
 * @typedef {{ number: number, member: Incoming, until: number }} LateReply
 */

/**
 * The numbers of the calls that are under way, and of those whose replies may come late.
 *
 * A service without sequence numbers has just the number 0, so one call runs at a time. Its replies
 * differ only by their ids, so a late reply holds back only the calls of the same member.
 *
 * @template {{ member: unknown }} Call
 */
export class Numbers {
  /** @type {Map<number, Call>} */
  calls = new Map();
  #max;
  #lateReplyMs;
  #last;
  /**
   * The late replies, in the order in which they expire.
   *
   * @type {Queue<LateReply>}
   */
  #late = new Queue();
  /**
   * The entries of `#late` by number, or by member if the service has no sequence numbers.
   *
   * @type {Map<unknown, Entry<LateReply>>}
   */
  #lateByKey = new Map();

  /**
   * @param {number} max The greatest number, or 0 if the service has no sequence numbers.
   * @param {number} lateReplyMs
   */
  constructor(max, lateReplyMs) {
    this.#max = max;
    this.#lateReplyMs = lateReplyMs;
    // Replies to an earlier program's calls may still be on the wire.
    this.#last = Math.floor(Math.random() * max);
  }

  /**
   * Forgets the late replies that have expired, and returns whether any number is free.
   *
   * @type {() => boolean}
   */
  hasFree() {
    while (this.#late.first && this.#late.first.item.until <= performance.now()) {
      this.#forget(this.#late.first);
    }
    return this.#max === 0 ? this.calls.size === 0 : this.calls.size + this.#late.length < this.#max;
  }

  /**
   * Gives `call` a number, or returns `undefined` if a late reply holds that call back. Call this
   * only if `hasFree` is true.
   *
   * @type {(call: Call) => number | undefined}
   */
  take(call) {
    if (this.#max > 0) {
      do this.#last = (this.#last % this.#max) + 1;
      while (this.calls.has(this.#last) || this.#lateByKey.has(this.#last));
    } else if (this.#lateByKey.has(call.member)) {
      return undefined;
    }
    this.calls.set(this.#last, call);
    return this.#last;
  }

  /**
   * Frees the number of a call that has got its reply, or was not sent.
   *
   * @type {(number: number) => void}
   */
  release(number) {
    this.calls.delete(number);
  }

  /**
   * Keeps the number of a call to `member` that was sent, and has ended without its reply.
   *
   * @type {(number: number, member: Incoming) => void}
   */
  abandon(number, member) {
    this.calls.delete(number);
    const entry = this.#late.push({ number, member, until: performance.now() + this.#lateReplyMs });
    this.#lateByKey.set(this.#key(number, member), entry);
  }

  /**
   * Notes a reply that no call waits for. `member` is a call, or postcard-rpc's error.
   *
   * @type {(number: number, member: Incoming) => void}
   */
  cameLate(number, member) {
    const entry = this.#lateByKey.get(this.#key(number, member));
    if (entry && (entry.item.member === member || member.toError)) this.#forget(entry);
  }

  /**
   * Returns the milliseconds until the next late reply expires, or `Infinity` if there is none.
   *
   * @type {() => number}
   */
  untilExpiry() {
    return Math.ceil(Math.max(0, (this.#late.first?.item.until ?? Infinity) - performance.now()));
  }

  /** @type {(number: number, member: Incoming) => unknown} */
  #key(number, member) {
    return this.#max === 0 ? member : number;
  }

  /** @type {(entry: Entry<LateReply>) => void} */
  #forget(entry) {
    const { number, member } = this.#late.remove(entry);
    this.#lateByKey.delete(this.#key(number, member));
  }
}
