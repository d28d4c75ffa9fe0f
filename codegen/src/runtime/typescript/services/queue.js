// A queue that an item can also leave from the middle, in constant time.

/**
 * @template T
 * @typedef {{ item: T, previous: Entry<T> | undefined, next: Entry<T> | undefined }} Entry
 */

/** @template T */
export class Queue {
  /** @type {Entry<T> | undefined} */
  first;
  /** @type {Entry<T> | undefined} */
  #last;
  length = 0;

  /** @type {(item: T) => Entry<T>} */
  push(item) {
    const entry = { item, previous: this.#last, next: undefined };
    if (this.#last) this.#last.next = entry;
    else this.first = entry;
    this.length++;
    return (this.#last = entry);
  }

  /**
   * Removes `entry`, which must be in this queue, and returns its item.
   *
   * @type {(entry: Entry<T>) => T}
   */
  remove(entry) {
    const { item, previous, next } = entry;
    // An entry that its owner keeps must not keep the rest of the queue alive.
    entry.previous = entry.next = undefined;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    this.length--;
    return item;
  }

  /** @type {() => void} */
  clear() {
    this.first = this.#last = undefined;
    this.length = 0;
  }
}
