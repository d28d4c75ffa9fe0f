// Building a `Map` or `Set` from a sender's keys, in time that is linear in the message's length.
//
// JavaScript engines hash numbers, and some strings, with no secret. So a sender can choose keys
// that share a bucket, and each insertion then scans all the keys before it. The hash differs
// between engines and between releases of one engine, so this module times the lookups and does
// not predict them.

import { Fault } from "./fault.js";

/** @import { Reader } from "./reader.js" */

/** The number of keys that are timed together. So few keys are quick even if they all collide. */
const BATCH = 256;
/** Lookups of a batch that take longer than this have collisions. They usually take 0.01 ms. */
const SLOW_BATCH_MS = 0.25;
/** A message may lose this long to slow batches, and as long again for each MiB of its length. */
const ALLOWED_MS = 50;

/**
 * @template Key, Value
 * @param {Reader} r
 * @param {[Key, Value][]} entries Entries with distinct keys.
 * @param {string} at
 * @returns {Map<Key, Value>}
 */
export function mapOf(r, entries, at) {
  if (entries.length <= BATCH) return new Map(entries);
  /** @type {Map<Key, Value>} */
  const map = new Map();
  insertAll(r, entries, ([key]) => map.has(key), ([key, value]) => map.set(key, value), at);
  return map;
}

/**
 * @template Key
 * @param {Reader} r
 * @param {Key[]} keys Distinct keys.
 * @param {string} at
 * @returns {Set<Key>}
 */
export function setOf(r, keys, at) {
  if (keys.length <= BATCH) return new Set(keys);
  /** @type {Set<Key>} */
  const set = new Set();
  insertAll(r, keys, (key) => set.has(key), (key) => set.add(key), at);
  return set;
}

/**
 * @template Entry
 * @param {Reader} r
 * @param {Entry[]} entries
 * @param {(entry: Entry) => boolean} has
 * @param {(entry: Entry) => unknown} insert
 * @param {string} at
 * @returns {void}
 */
function insertAll(r, entries, has, insert, at) {
  for (let start = 0; start < entries.length; start += BATCH) {
    const batch = entries.slice(start, start + BATCH);
    let ms = msToLookUp(batch, has);
    // Collisions make every try slow. A garbage collection, a busy machine or a cold cache does not.
    for (let retry = 0; retry < 2 && ms > SLOW_BATCH_MS; retry++) {
      ms = Math.min(ms, msToLookUp(batch, has));
    }
    if (ms > SLOW_BATCH_MS && (r.collisionMs += ms) > ALLOWED_MS * (1 + r.input.length / 2 ** 20)) {
      throw new Fault("CollidingKeys", "too many keys collide in a hash table", r.offset, at);
    }
    batch.forEach(insert);
  }
}

/**
 * @template Entry
 * @param {Entry[]} batch Entries that are not in the collection yet.
 * @param {(entry: Entry) => boolean} has
 * @returns {number}
 */
function msToLookUp(batch, has) {
  const start = performance.now();
  // The result is used, so that an optimizer cannot remove the lookups.
  return batch.some(has) ? 0 : performance.now() - start;
}
