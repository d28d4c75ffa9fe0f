// The JSON of a frame, which is a line of `capture`.

import { FrameError } from "../errors.js";
import { within } from "../fault.js";
import { writePart } from "../json/containers.js";
import { shapeOf } from "../json/descriptions.js";
import { fromJson } from "../json/messages.js";
import { JsonNumber, JsonObject, describe, fieldsOf, parse, refusal, wrongType } from "../json/syntax.js";

/** @import { Limits } from "../api.js" */
/** @import { Struct } from "../json/records.js" */
/** @import { Int } from "../json/scalars.js" */
/** @import { Description, Shape } from "../json/shape.js" */
/** @import { Json } from "../json/syntax.js" */

/** The last six are ignored. `capture` and `vectors` print them. */
const KEYS = ["header", "message", "value", "to", "channel", "service", "hex", "offset", "time"];

export class Message {
  /**
   * @param {string} name
   * @param {Description} payload
   * @param {number | bigint} [id]
   */
  constructor(name, payload, id) {
    this.name = name;
    this.payload = shapeOf(payload);
    this.id = id;
  }
}

/** A message whose payload takes no bytes, so that JSON may leave out its value. */
export class EmptyMessage extends Message {}

/** The shape of a frame's header and body. */
export class Channel {
  /**
   * @param {Message[]} messages
   * @param {Struct} [header]
   * @param {string} [select] The name of the header's field that holds the message's id.
   */
  constructor(messages, header, select) {
    this.byName = new Map(messages.map((message) => [message.name, message]));
    this.byId = new Map(messages.map((message) => [String(message.id), message]));
    this.only = messages.length === 1 ? messages[0] : undefined;
    this.header = header;
    this.select = header?.fields.find((field) => field.name === select);
    this.keys = new Set(KEYS);
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    const header = this.header?.toJson(r);
    const { name, payload } = /** @type {Message} */ (this.only ?? this.messageWithId(parse(header ?? "")));
    return `{${header ? `"header":${header},` : ""}"message":"${name}","value":${payload.toJson(r)}}`;
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    if (!(json instanceof JsonObject)) throw wrongType("an object", json);
    const report = json.members.find(([key]) => key === "error")?.[1];
    if (typeof report === "string") throw refusal("BadFrame", `the line reports a bad frame: ${report}`);
    const line = fieldsOf(json, this.keys);
    const header = line.get("header") ?? new JsonObject([]);
    const byId = this.messageWithId(header);
    const message = this.messageNamed(line.get("message")) ?? byId ?? this.only;
    if (!message) throw refusal("MissingField", "missing", "message");
    if (byId && byId !== message) {
      throw refusal("UnknownMessage", `the id of ${message.name} is ${message.id}, and not ${byId.id}`, "header");
    }
    if (this.select && !byId && header instanceof JsonObject) {
      header.members.push([this.select.name, new JsonNumber(String(message.id))]);
    }
    if (this.header) writePart(w, this.header, header, "header");
    else if ((line.get("header") ?? null) !== null) throw refusal("UnknownField", "the channel has no header", "header");
    const value = line.get("value");
    if (value !== undefined) writePart(w, message.payload, value, "value");
    else if (!(message instanceof EmptyMessage)) throw refusal("MissingField", "missing", "value");
  }

  /** @type {(name: Json | undefined) => Message | undefined} */
  messageNamed(name) {
    if (name === undefined) return undefined;
    const message = typeof name === "string" && this.byName.get(name);
    if (!message) throw refusal("UnknownMessage", `unknown message ${describe(name)}`, "message");
    return message;
  }

  /**
   * Returns the message whose id is in `header`, or `undefined` if it has no id.
   *
   * @type {(header: Json) => Message | undefined}
   */
  messageWithId(header) {
    const { select } = this;
    const written = header instanceof JsonObject && header.members.find(([key]) => key === select?.name);
    if (!select || !written) return undefined;
    try {
      const id = /** @type {Int} */ (select.shape).checked(written[1]);
      const message = this.byId.get(String(id));
      if (!message) throw refusal("UnknownMessage", `no message has the id ${id}`);
      return message;
    } catch (error) {
      throw within(error, `header.${select.name}`);
    }
  }
}

/**
 * @template Frame
 * @param {string} text
 * @param {Limits | undefined} limits
 * @param {(content: Uint8Array, limits: Limits) => Frame} read
 * @param {(frame: Frame) => unknown} encode
 * @param {Description} channel
 * @returns {Frame}
 */
export function frameFromJson(text, limits, read, encode, channel) {
  /** @type {typeof read} */
  const decode = (content, options) => {
    try {
      const frame = read(content, options);
      encode(frame);
      return frame;
    } catch (error) {
      throw error instanceof FrameError ? (error.cause ?? refusal("TooLong", error.message)) : error;
    }
  };
  return fromJson(text, limits, decode, channel);
}
