// A program that was written for the TypeScript package of release 6ff17af's `hub` contract.
// `.ci/languages` type-checks and runs it with the path of the stored release as its argument.
//
// It passes on that release. Never change what it asserts: a failure means that users break.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { DecodeError, EncodeError, FrameError, channels, constants, payloads } from "hub-contract";
import type { Bytes, Err, FrameReader, Limits, Ok, Some, inputs, types } from "hub-contract";
import type { DecodeErrorKind, EncodeErrorKind, FrameErrorKind } from "hub-contract";
import * as uart from "hub-contract/channels/uart";
import * as command from "hub-contract/payloads/command";

interface Line { payload?: string; channel?: string; message?: string; hex: string }

const toHex = (bytes: Bytes) => Buffer.from(bytes).toString("hex");

function stored(file: string, count: number): [Uint8Array, Line][] {
  const lines = readFileSync(`${process.argv[2]}/${file}`, "utf8").trim().split("\n");
  assert.equal(lines.length, count);
  return lines.map((text) => JSON.parse(text) as Line).map((line) => [Buffer.from(line.hex, "hex"), line]);
}

// Stored messages and frames are read, and written again.
const { blob, nothing, samples, settings, status } = payloads;
for (const [bytes, line] of stored("messages.jsonl", 26)) {
  const again = {
    [command.NAME]: () => command.encode(command.decode(bytes)),
    [status.NAME]: () => status.encode(status.decode(bytes)),
    [settings.NAME]: () => settings.encode(settings.decode(bytes)),
    [nothing.NAME]: () => nothing.encode(nothing.decode(bytes)),
    [samples.NAME]: () => samples.encode(samples.decode(bytes)),
  }[line.payload ?? ""];
  assert.equal(again && toHex(again()), line.hex);
}
const reader: FrameReader<uart.Frame> = uart.reader();
for (const [bytes, line] of stored("frames.jsonl", 33)) {
  if (line.channel === uart.NAME) {
    const [frame] = [...bytes].flatMap((byte) => [...reader.feed(Uint8Array.of(byte))]);
    assert.ok(frame && !(frame instanceof FrameError));
    assert.deepEqual([frame.message, toHex(uart.encode(frame))], [line.message, line.hex]);
    assert.equal(toHex(uart.encodeContent(reader.content)), line.hex);
  } else if (line.channel === channels.tcp.NAME) {
    const [frame] = channels.tcp.reader().feed(bytes);
    assert.ok(frame && !(frame instanceof FrameError));
    assert.equal(toHex(channels.tcp.encode(frame)), line.hex);
  } else {
    assert.equal(toHex(channels.radio.encode(channels.radio.decode(bytes))), line.hex);
  }
}

// Each shape keeps its form.
const ok: Ok<null> = { tag: "Ok", value: null };
const err: Err<string> = { tag: "Err", value: "a" };
const commands: [types.Command, string][] = [
  [{ tag: "Off" }, "00"],
  [{ tag: "Move", value: { x: 4, y: -1 } }, "0104ff"],
  [{ tag: "Drive", pin: { port: "u", number: 2 }, level: "High" }, "0301750201"],
  [{ tag: "Reply", value: [1, ok] }, "040100"],
  [{ tag: "Reply", value: [1, err] }, "0401010161"],
];
for (const [value, hex] of commands) {
  const decoded: command.Value = payloads.command.decode(Buffer.from(hex, "hex"));
  assert.deepEqual([decoded, toHex(command.encode(value))], [value, hex]);
}
const limit: Some<number | null> = { some: null };
const input: inputs.Status = { uptime: 7n, label: "a", took: 3, limit, counts: new Map([["b", 1]]), seen: [{ x: 1, y: 2 }] };
const filledIn: types.Status = status.decode(status.encode(input));
assert.deepEqual(filledIn, { ...input, keys: [], digest: Uint8Array.of(1, 2) });
const record: payloads.samples.Record = { at: 7, level: 9 };
assert.equal(samples.encode([record]).length, samples.RECORD_SIZE);
assert.deepEqual(blob.decode(blob.encode(Uint8Array.of(1))), Uint8Array.of(1));
assert.deepEqual([constants.MAX_KEYS, command.SITES, uart.MAX_FRAME], [4, ["demo:hub/link.send#body"], 600]);

// An envelope is read and written in an older format.
const older = settings.encodeAt({ rate: 200, gain: 1 }, settings.OLDEST_FORMAT_VERSION);
assert.deepEqual([toHex(older), settings.peekVersion(older), settings.FORMAT_VERSION], ["01c8", 1, 2]);
assert.deepEqual(settings.decodeVersioned(older), { value: { format: 2, rate: 200, gain: 0.5 }, version: 1 });

// Errors keep their classes, kinds and properties.
const limits: Limits = { maxDepth: 8, maxInputBytes: 1, maxAllocatedBytes: 1000 };
const tooLarge: DecodeErrorKind = "InputTooLarge";
const outOfRange: EncodeErrorKind = "OutOfRange";
const badFraming: FrameErrorKind = "BadFraming";
assert.throws(() => command.decode(older, limits), (error) => error instanceof DecodeError && error.kind === tooLarge);
assert.throws(() => command.decode(Uint8Array.of(1, 4)), { kind: "UnexpectedEnd", offset: 2, path: "Move.y" });
assert.throws(
  () => status.encode({ ...input, took: -1 }),
  (error) => error instanceof EncodeError && error.kind === outOfRange && error.path === "took" && error.offset === 3,
);
const stream = Uint8Array.of(7, 0, ...uart.encodeContent(Uint8Array.of(1, 0, 0, 9)), ...uart.encode({ message: "ping" }), 1);
const [noise, badPayload, ping] = reader.feed(stream);
assert.ok(noise instanceof FrameError && noise.kind === badFraming);
assert.ok(badPayload instanceof FrameError && badPayload.cause?.kind === "UnknownVariant");
assert.deepEqual(ping, { header: { kind: 0, seq: 0 }, message: "ping" });
assert.throws(() => reader.finish(), { kind: "CutOff" });
