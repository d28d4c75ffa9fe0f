// The protocol of a service whose header is in the contract, or that has no header.

import { writeMessage } from "../encode.js";
import { split } from "../frames/channel.js";

/** @import { Layout } from "../frames/layout.js" */
/** @import { Reader } from "../reader.js" */
/** @import { Writer } from "../writer.js" */
/** @import { Id, Incoming, Members, Protocol } from "./protocol.js" */

/**
 * @template {Id} Select The type of the header's `select` field.
 * @typedef {object} Header
 * @property {number} [maxSequence] The greatest sequence number, if the header has one.
 * @property {number} [topicSequence] The sequence number of a topic, if that cannot be 0.
 * @property {(r: Reader) => { id?: Select, sequence?: number }} read
 * @property {(w: Writer, fields: { id: Select, sequence: number }) => void} write
 */

/**
 * @template {Id} Select
 * @implements {Protocol}
 */
export class OwnHeader {
  hasFramingInPackets = true;
  #header;
  /** @type {Map<Id, Incoming[]>} */
  #byId = new Map();

  /**
   * @param {Layout} layout
   * @param {Members} members
   * @param {Header<Select>} [header]
   */
  constructor(layout, members, header) {
    this.layout = layout;
    this.maxSequence = header?.maxSequence ?? 0;
    this.#header = header;
    for (const member of Object.values(members)) {
      if ("toClient" in member) this.#byId.set(member.toClient.id, [member]);
    }
  }

  /** @type {Protocol["write"]} */
  write(member, sequence, body) {
    const header = this.#header;
    if (!header) return body;
    const id = /** @type {Select} */ (member.toServer.id);
    return writeMessage({ id, sequence: sequence ?? header.topicSequence ?? 0 }, (w, fields) => {
      header.write(w, fields);
      w.raw(body);
    });
  }

  /** @type {Protocol["read"]} */
  read(content, limits) {
    const parts = this.#header && split(content, limits, this.#header.read);
    const matches = this.#byId.get(parts?.header.id) ?? [];
    return { sequence: parts?.header.sequence ?? 0, body: parts?.payload ?? content, matches };
  }
}
