// Putting the keys of maps and sets in the order that Rust gives them.
//
// A codec turns each key into its `Order`: scalars in nested lists, which compare in turn.

import { copy } from "./bytes.js";
import { Fault } from "./fault.js";

/** @import { Writer } from "./writer.js" */
/** @typedef {boolean | number | bigint | string | Uint8Array | OrderList} Order */
/** @typedef {{ readonly length: number, readonly [index: number]: Order }} OrderList */

/**
 * @param {Order} left
 * @param {Order} right Of the same shape.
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
 * By code points, as UTF-8 sorts. `<` goes by UTF-16, which puts an emoji before U+FFFD.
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
 * The positions of `orders` from the least up. Equal ones stay as they came.
 *
 * @param {Order[]} orders
 * @returns {number[]}
 */
function ranked(orders) {
  return orders.map((_, index) => index).sort((left, right) => compare(orders[left], orders[right]));
}

/**
 * The order of a set or map that is itself part of a key.
 *
 * @param {Order[]} orders
 * @returns {Order}
 */
export function sorted(orders) {
  return orders.sort(compare);
}

/**
 * Keeps the last entry of each key: sorted, or else in the place where the key first came.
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
 * Refuses a repeated key among the entries that were just written, and sorts their bytes if asked.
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
    // Writing has checked every field of a key but those that the format lacks.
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
  const [first, end] = [starts[0], w.offset];
  const written = copy(w.buffer, first, end - first);
  w.offset = first;
  for (const position of positions) {
    w.raw(written.subarray(starts[position] - first, (starts[position + 1] ?? end) - first));
  }
}
