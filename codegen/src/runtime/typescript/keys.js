// Sorting the keys of maps and sets in the same order as Rust.
//
// Generated code converts each key to an `Order`: a sort key made of scalars in nested lists, which
// compare element by element.

import { copy } from "./bytes.js";
import { Fault } from "./fault.js";

/** @import { Writer } from "./writer.js" */
/** @typedef {boolean | number | bigint | string | Uint8Array | OrderList} Order */
/** @typedef {{ readonly length: number, readonly [index: number]: Order }} OrderList */
/**
 * The sort keys that were built for one message: for each collection, its shape and its sort key.
 *
 * @typedef {Map<object, [shape: string, order: Order]>} SortKeys
 */
/** @typedef {{ sortKeys: SortKeys | undefined }} SortKeyCache */

/**
 * @param {Order} left
 * @param {Order} right A sort key with the same structure as `left`.
 * @returns {number}
 */
function compare(left, right) {
  if (left === right) return 0;
  if (typeof left === "string") return compareText(left, /** @type {string} */ (right));
  if (typeof left !== "object") return left < right ? -1 : 1;
  const other = /** @type {OrderList} */ (right);
  for (let index = 0; index < left.length && index < other.length; index++) {
    const order = compare(left[index], other[index]);
    if (order !== 0) return order;
  }
  return left.length - other.length;
}

/**
 * Compares strings by code point, which matches the order of their UTF-8 bytes. `<` compares UTF-16
 * code units, and would put an emoji before U+FFFD.
 *
 * @param {string} left
 * @param {string} right
 * @returns {number}
 */
function compareText(left, right) {
  let index = 0;
  while (left.charCodeAt(index) === right.charCodeAt(index)) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

/**
 * @param {Order[]} orders
 * @returns {boolean}
 */
function isAscending(orders) {
  return orders.every((order, index) => index === 0 || compare(orders[index - 1], order) < 0);
}

/**
 * Returns the indexes of `orders`, sorted by the sort key at each index. For example, `["b", "a"]`
 * gives `[1, 0]`. Equal keys keep their original order.
 *
 * @param {Order[]} orders
 * @returns {number[]}
 */
function ranked(orders) {
  return orders.map((_, index) => index).sort((left, right) => compare(orders[left], orders[right]));
}

/**
 * Returns the sort key of a set or map that is itself part of a key, given its entries' sort keys.
 *
 * @param {Order[]} orders
 * @returns {Order[]}
 */
export function sorted(orders) {
  return orders.sort(compare);
}

/**
 * Returns the sort key of a set or map that is part of a key, and builds it only once. Each set or
 * map around `collection` asks for that sort key, and they may nest deeply.
 *
 * @param {SortKeyCache} known The message's reader or writer.
 * @param {object} collection
 * @param {string} shape
 * @param {() => Order[]} build
 * @returns {Order}
 */
export function remembered(known, collection, shape, build) {
  const found = known.sortKeys?.get(collection);
  if (found?.[0] === shape) return found[1];
  const order = build();
  if (order.length > 0) (known.sortKeys ??= new Map()).set(collection, [shape, order]);
  return order;
}

/**
 * Removes duplicate keys, keeping the last entry for each key. The result is sorted by key if
 * `sorts` is true. Otherwise each key keeps the position at which it first appeared.
 *
 * @template Entry
 * @param {Entry[]} entries
 * @param {(entry: Entry) => Order} orderOf
 * @param {boolean} sorts
 * @returns {Entry[]}
 */
export function distinct(entries, orderOf, sorts) {
  if (entries.length < 2) return entries;
  const orders = entries.map(orderOf);
  if (isAscending(orders)) return entries;
  /** @type {{ first: number, last: number }[]} */
  const runs = [];
  for (const position of ranked(orders)) {
    const run = runs.at(-1);
    if (run && compare(orders[run.last], orders[position]) === 0) run.last = position;
    else runs.push({ first: position, last: position });
  }
  if (!sorts) runs.sort((left, right) => left.first - right.first);
  return runs.map((run) => entries[run.last]);
}

/**
 * Rejects duplicate keys in the map or set whose `entries` were just written to `w`. If `sorts` is
 * true, also sorts the written entries by key.
 *
 * @template Entry
 * @param {Writer} w
 * @param {number[]} starts The offset of each entry.
 * @param {Iterable<Entry>} entries
 * @param {(entry: Entry) => Order} orderOf
 * @param {boolean} sorts
 * @param {string} at
 * @returns {void}
 */
export function arrange(w, starts, entries, orderOf, sorts, at) {
  if (starts.length < 2) return;
  /** @type {Order[]} */
  let orders;
  /** @type {number[]} */
  let positions;
  try {
    orders = [...entries].map(orderOf);
    if (isAscending(orders)) return;
    positions = ranked(orders);
  } catch (error) {
    // A `TypeError` from comparing the keys means that a field of a key has the wrong type.
    // Encoding did not catch that, because the payload version being written omits that field.
    if (!(error instanceof TypeError)) throw error;
    throw new Fault("WrongType", "a key has a field that does not fit its shape", starts[0], at);
  }
  const repeat = positions.find(
    (position, rank) => rank > 0 && compare(orders[positions[rank - 1]], orders[position]) === 0,
  );
  if (repeat !== undefined) {
    throw new Fault("DuplicateKey", "an earlier entry has this key", starts[repeat], `${at}[${repeat}]`);
  }
  if (!sorts) return;
  const first = starts[0];
  const end = w.offset;
  const written = copy(w.buffer, first, end - first);
  w.offset = first;
  for (const position of positions) {
    w.raw(written.subarray(starts[position] - first, (starts[position + 1] ?? end) - first));
  }
}
