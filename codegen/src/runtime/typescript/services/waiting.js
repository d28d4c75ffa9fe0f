// Timers and abort signals.

/** @import { Signal } from "./api.js" */
/** @typedef {ReturnType<typeof setTimeout> | undefined} Timer */

/** `setTimeout` fires at once if it is given more than this, which is about 25 days. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * The callbacks of each signal. They share one listener, because Node warns of a leak when a signal
 * has more than ten, as it would if many calls were given the same signal.
 *
 * @type {WeakMap<Signal, { callbacks: Set<() => void>, listener: () => void }>}
 */
const watched = /* @__PURE__ */ new WeakMap();

/**
 * Returns `value`, which is the option `name`, or throws if it is not a length of time.
 *
 * @param {number} value
 * @param {string} name
 * @returns {number}
 */
export function milliseconds(value, name) {
  if (typeof value === "number" && value >= 0) return value;
  throw new RangeError(`${name} must be a number of milliseconds, and not ${String(value)}`);
}

/**
 * @param {number} delayMs
 * @param {() => void} callback
 * @returns {Timer}
 */
export function startTimer(delayMs, callback) {
  return delayMs === Infinity ? undefined : setTimeout(callback, Math.min(delayMs, MAX_DELAY_MS));
}

/**
 * Waits until `promise` settles either way, but no longer than `limitMs`.
 *
 * @param {Promise<unknown>} promise
 * @param {number} limitMs
 * @returns {Promise<void>}
 */
export function settled(promise, limitMs) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limitMs);
    const end = () => resolve(clearTimeout(timer));
    promise.then(end, end);
  });
}

/**
 * Calls `callback` when `signal` aborts. Returns a function that stops watching the signal.
 *
 * @param {Signal} signal
 * @param {() => void} callback
 * @returns {() => void}
 */
export function onAbort(signal, callback) {
  let watch = watched.get(signal);
  if (!watch) {
    /** @type {Set<() => void>} */
    const callbacks = new Set();
    watch = { callbacks, listener: () => callbacks.forEach((each) => each()) };
    signal.addEventListener("abort", watch.listener);
    watched.set(signal, watch);
  }
  const { callbacks, listener } = watch;
  callbacks.add(callback);
  return () => {
    if (!callbacks.delete(callback) || callbacks.size > 0) return;
    signal.removeEventListener("abort", listener);
    watched.delete(signal);
  };
}
