// The life of a call: waiting for a sequence number, being written, and waiting for its reply.

import { TimeoutError } from "./errors.js";
import { Numbers } from "./numbers.js";
import { Queue } from "./queue.js";
import { milliseconds, onAbort, startTimer } from "./waiting.js";

/** @import { CallOptions } from "./api.js" */
/** @import { Link, Parcel } from "./link.js" */
/** @import { Incoming, Outgoing, Protocol } from "./protocol.js" */
/** @import { Entry } from "./queue.js" */
/** @import { Timer } from "./waiting.js" */

/**
 * A call that has not ended. A topic to the server is a call that takes no number, and ends once it
 * is written.
 *
 * @typedef {object} Call
 * @property {Outgoing} member
 * @property {Uint8Array} body
 * @property {(value: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {Timer} timer
 * @property {(() => void) | undefined} stopWatching Stops watching the call's abort signal.
 * @property {Entry<Call> | undefined} place Its place in the line for a number, while it is there.
 * @property {number | undefined} number
 * @property {Entry<Parcel> | undefined} parcel Its frame, once the link has that.
 */

export class Calls {
  #protocol;
  #link;
  #timeoutMs;
  /** @type {Numbers<Call>} */
  #numbers;
  /**
   * The calls that wait for a number.
   *
   * @type {Queue<Call>}
   */
  #line = new Queue();
  /**
   * The topics that wait to be written.
   *
   * @type {Set<Call>}
   */
  #topics = new Set();
  /**
   * Fires when a late reply expires. It runs only while a call is in `#line`, so that it does not
   * keep a program alive.
   *
   * @type {Timer}
   */
  #expiryTimer;

  /**
   * @param {Protocol} protocol
   * @param {Link} link
   * @param {number} timeoutMs
   * @param {number} lateReplyMs
   */
  constructor(protocol, link, timeoutMs, lateReplyMs) {
    this.#protocol = protocol;
    this.#link = link;
    this.#timeoutMs = timeoutMs;
    this.#numbers = new Numbers(protocol.maxSequence, lateReplyMs);
  }

  /**
   * Starts a call, or sends a topic. Every error is a rejection of the promise.
   *
   * @template Input
   * @param {Outgoing<Input>} member
   * @param {Input} value
   * @param {CallOptions | undefined} options
   * @returns {Promise<unknown>}
   */
  start(member, value, options) {
    return new Promise((resolve, reject) => {
      const signal = options?.signal;
      const timeoutMs = milliseconds(options?.timeoutMs ?? this.#timeoutMs, "timeoutMs");
      if (signal?.aborted) throw signal.reason;
      /** @type {Call} */
      const call = {
        member,
        body: member.toServer.encode(value),
        resolve,
        reject,
        timer: undefined,
        stopWatching: signal && onAbort(signal, () => this.giveUp(call, signal.reason)),
        place: undefined,
        number: undefined,
        parcel: undefined,
      };
      call.timer = startTimer(timeoutMs, () => this.giveUp(call, timedOut(call, timeoutMs)));
      if ("toClient" in member) {
        call.place = this.#line.push(call);
        this.#admit();
      } else {
        this.#topics.add(call);
        this.#send(call, () => this.#end(call).resolve(undefined));
      }
    });
  }

  /**
   * Returns the call that was sent with `number`, and waits for its reply.
   *
   * @type {(number: number) => Call | undefined}
   */
  sentWith(number) {
    const call = this.#numbers.calls.get(number);
    return call?.parcel?.item.state === "queued" ? undefined : call;
  }

  /**
   * Ends `call`, whose reply has come. The caller then resolves or rejects it.
   *
   * @type {(call: Call) => void}
   */
  answered(call) {
    this.#numbers.release(/** @type {number} */ (this.#end(call).number));
    this.#admit();
  }

  /** @type {(number: number, member: Incoming) => void} */
  cameLate(number, member) {
    this.#numbers.cameLate(number, member);
    this.#admit();
  }

  /**
   * Rejects `call`, whose reply has not come.
   *
   * @type {(call: Call, error: unknown) => void}
   */
  giveUp(call, error) {
    this.#reject(call, error);
    this.#admit();
  }

  /** @type {(makeError: () => Error) => void} */
  rejectAll(makeError) {
    while (this.#line.first) this.#reject(this.#line.first.item, makeError());
    for (const call of [...this.#numbers.calls.values(), ...this.#topics]) {
      this.#reject(call, makeError());
    }
    clearTimeout(this.#expiryTimer);
  }

  /** Gives the free numbers to the calls that have waited longest, and sends those calls. */
  #admit() {
    for (let next = this.#line.first; next && this.#numbers.hasFree(); ) {
      const place = next;
      const call = place.item;
      next = place.next;
      call.number = this.#numbers.take(call);
      if (call.number === undefined) continue;
      this.#line.remove(place);
      call.place = undefined;
      this.#send(call, undefined);
    }
    clearTimeout(this.#expiryTimer);
    this.#expiryTimer = this.#line.first && startTimer(this.#numbers.untilExpiry(), () => this.#admit());
  }

  /** @type {(call: Call, onWritten: (() => void) | undefined) => void} */
  #send(call, onWritten) {
    try {
      call.parcel = this.#link.send(this.#protocol.write(call.member, call.number, call.body), onWritten);
    } catch (error) {
      this.#reject(call, error);
    }
  }

  /** @type {(call: Call, error: unknown) => void} */
  #reject(call, error) {
    const { place, number, parcel } = this.#end(call);
    if (place) this.#line.remove(place);
    call.reject(error);
    if (!parcel || parcel.item.state === "queued") {
      if (parcel) this.#link.withdraw(parcel);
      if (number !== undefined) this.#numbers.release(number);
    } else if (parcel.item.state === "written") {
      this.#abandon(call);
    } else {
      // The server cannot answer before it has the frame, so the wait for a late reply starts then.
      parcel.item.onWritten = () => {
        this.#abandon(call);
        this.#admit();
      };
    }
  }

  /** @type {(call: Call) => void} */
  #abandon(call) {
    const { number, member } = call;
    if (number === undefined || this.#numbers.calls.get(number) !== call) return;
    this.#numbers.abandon(number, /** @type {Outgoing & Incoming} */ (member));
  }

  /** @type {(call: Call) => Call} */
  #end(call) {
    clearTimeout(call.timer);
    call.stopWatching?.();
    if (call.number === undefined) this.#topics.delete(call);
    return call;
  }
}

/**
 * @param {Call} call
 * @param {number} timeoutMs
 * @returns {TimeoutError}
 */
function timedOut({ member, place, parcel }, timeoutMs) {
  let reason = "the link has not taken its frame";
  if (place) reason = "it was not sent, because earlier calls still wait for their replies";
  else if (parcel?.item.state === "written") reason = "no reply has come";
  return new TimeoutError(`${member.name} timed out after ${timeoutMs} ms: ${reason}`);
}
