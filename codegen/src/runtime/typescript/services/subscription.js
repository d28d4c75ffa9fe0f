// One subscriber's queue of a topic's messages.

import { Queue } from "./queue.js";
import { onAbort } from "./waiting.js";

/** @import { SubscribeOptions } from "./api.js" */

/**
 * @template T
 * @typedef {IteratorResult<T, undefined>} Next
 */

const DEFAULT_CAPACITY = 256;

/**
 * Implements the `Subscription` interface in api.d.ts.
 *
 * @template T
 */
export class Subscriber {
  missed = 0;
  #capacity;
  #subscribers;
  #stopWatching;
  /** @type {Queue<T>} */
  #messages = new Queue();
  /**
   * The calls of `next` that wait for a message.
   *
   * @type {Queue<(result: Next<T> | Promise<Next<T>>) => void>}
   */
  #readers = new Queue();
  /**
   * What `next` throws once the messages of an ended subscription have been read.
   *
   * @type {{ error: unknown } | undefined}
   */
  #failure;

  /**
   * @param {Set<unknown>} subscribers The topic's subscribers, which this one is in until it ends.
   * @param {SubscribeOptions | undefined} options
   */
  constructor(subscribers, options) {
    const { capacity = DEFAULT_CAPACITY, signal } = options ?? {};
    if (!(typeof capacity === "number" && capacity >= 1)) {
      throw new RangeError(`capacity must be at least 1, and not ${String(capacity)}`);
    }
    this.#capacity = Math.floor(capacity);
    this.#subscribers = subscribers;
    if (signal?.aborted) {
      this.#failure = { error: signal.reason };
      return;
    }
    this.#stopWatching = signal && onAbort(signal, () => this.#stop({ error: signal.reason }));
    subscribers.add(this);
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  /** @type {() => Promise<Next<T>>} */
  next() {
    const { first } = this.#messages;
    if (first) return Promise.resolve({ done: false, value: this.#messages.remove(first) });
    if (this.#subscribers.has(this)) return new Promise((resolve) => this.#readers.push(resolve));
    const failure = this.#failure;
    return failure ? Promise.reject(failure.error) : Promise.resolve({ done: true, value: undefined });
  }

  /** @type {() => Promise<Next<T>>} */
  return() {
    this.close();
    return this.next();
  }

  /** @type {() => void} */
  close() {
    this.#stop(undefined);
  }

  /**
   * Adds a message, and returns whether the queue is now full.
   *
   * @type {(value: T) => boolean}
   */
  push(value) {
    const messages = this.#messages;
    if (this.#readers.first) {
      this.#readers.remove(this.#readers.first)({ done: false, value });
      return false;
    }
    if (messages.first && messages.length === this.#capacity) {
      messages.remove(messages.first);
      this.missed++;
    }
    messages.push(value);
    return messages.length === this.#capacity;
  }

  /**
   * Ends the subscription after the messages that are queued.
   *
   * @type {(failure: { error: unknown } | undefined) => void}
   */
  end(failure) {
    this.#failure = failure;
    this.#subscribers.delete(this);
    this.#stopWatching?.();
    while (this.#readers.first) this.#readers.remove(this.#readers.first)(this.next());
  }

  /** @type {(failure: { error: unknown } | undefined) => void} */
  #stop(failure) {
    this.#messages.clear();
    this.end(failure);
  }
}
