// Tests which JavaScript value each contract type maps to, which a round trip alone would not
// check, and that invalid values are refused.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { fromHex, toHex } from "./replay.js";
import { load } from "./support.js";

const { payloads, channels, constants, DecodeError, EncodeError, FrameError } = await load("typescript/showcase");

function assertRoundTrip(payload, value, hex) {
  assert.equal(toHex(payload.encode(value)), hex.replaceAll(" ", ""));
  assert.deepEqual(payload.decode(fromHex(hex.replaceAll(" ", ""))), value);
}

function assertRefused(type, action, kind, path) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof type && error instanceof Error, error);
    assert.deepEqual([error.name, error.kind, error.path], [type.name, kind, path]);
    return true;
  });
}

const numbers = { byte: 255, small: -(2 ** 31), large: -(2n ** 63n), huge: 2n ** 128n - 1n, port: 258, ratio: 1.5 };

test("integers keep every bit", () => {
  assertRoundTrip(payloads.numbers, numbers, `ff ffffffff0f ${"ff".repeat(9)}01 ${"ff".repeat(18)}03 0102 0000c03f`);
  const past32Bits = { ...numbers, small: 2 ** 31 - 1, large: 2n ** 32n, huge: 0n };
  assertRoundTrip(payloads.numbers, past32Bits, "ff feffffff0f 8080808020 00 0102 0000c03f");
});

test("text is UTF-8, and keeps a byte order mark", () => {
  const value = ["\ufeffé\ufffd", "😀", "éé", Uint8Array.of(1, 2)];
  assertRoundTrip(payloads.text, value, "08efbbbfc3a9efbfbd 04f09f9880 04c3a9c3a9 020102");
  for (let length = 0; length < 200; length++) {
    for (const end of ["", "é", "😀"]) {
      const text = "abcdefghijklmnopqrstuvwxyz".repeat(8).slice(0, length) + end;
      const bytes = payloads.text.encode([text, "a", "", new Uint8Array()]);
      assert.ok(Buffer.from(bytes).includes(Buffer.from(text)));
      assert.equal(payloads.text.decode(bytes)[0], text);
    }
  }
});

test("the input may be any Uint8Array, and decoded values do not alias it", () => {
  const message = fromHex("02c3a9" + "0161" + "00" + "40" + "07".repeat(64));
  const shared = new Uint8Array(new SharedArrayBuffer(100), 5, message.length);
  shared.set(message);
  const foreign = runInNewContext("Uint8Array.from(message)", { message });
  for (const input of [Buffer.from(message), shared, foreign]) {
    const value = payloads.text.decode(input);
    input.fill(0);
    assert.deepEqual(value, ["é", "a", "", new Uint8Array(64).fill(7)]);
  }
  for (const input of [message.buffer, [...message], new Uint16Array(2), "00"]) {
    assert.throws(() => payloads.text.decode(input), TypeError);
  }
});

test("a message has a buffer of its own, even if a getter encodes another", () => {
  const first = payloads.byName.encode(new Map([["a", 1]]));
  const point = { x: 1, get y() { return payloads.blob.encode(Uint8Array.of(9, 9, 9)).length; } };
  assert.equal(toHex(payloads.commands.encode([{ tag: "Move", value: point }])), "01010103");
  assert.equal(toHex(new Uint8Array(first.buffer)), "01016101");
});

test("nested options keep null and { some: null } distinct", () => {
  assertRoundTrip(payloads.nested, [null, null, null], "00 00 00");
  assertRoundTrip(payloads.nested, [{ some: null }, { some: null }, { some: null }], "0100 01 0100");
  assertRoundTrip(payloads.nested, [{ some: 0 }, null, { some: false }], "010100 00 010100");
});

test("keys sort by UTF-8, and may be __proto__", () => {
  const keys = ["😀", "\ufffd", "__proto__", "a"];
  const bytes = payloads.byName.encode(new Map(keys.map((key, index) => [key, index])));
  assert.equal(toHex(bytes), "04" + "095f5f70726f746f5f5f02" + "016103" + "03efbfbd01" + "04f09f988000");
  assert.deepEqual([...payloads.byName.decode(bytes)], [["__proto__", 2], ["a", 3], ["\ufffd", 1], ["😀", 0]]);
});

test("compound keys are in arrays, and only a bounded set keeps its order", () => {
  const value = {
    points: [[{ x: -1, y: 5 }, 7], [{ x: 0, y: 0 }, 8]],
    levels: new Set(["None", "High"]),
    paths: [[], [2, 1], [10]],
    recent: new Set([9, 3]),
  };
  assertRoundTrip(payloads.keyed, value, "02ff0507000008 020100 0300020201010a 020903");
  const reversed = { ...value, points: value.points.toReversed(), paths: value.paths.toReversed(), levels: new Set(["High", "None"]) };
  assert.deepEqual(payloads.keyed.encode(reversed), payloads.keyed.encode(value));
  assertRefused(EncodeError, () => payloads.keyed.encode({ ...value, paths: [[1], [2], [1]] }), "DuplicateKey", "paths[2]");
});

test("variants are tagged objects", () => {
  const value = [
    { tag: "Off" },
    { tag: "Move", value: { x: 1, y: -1 } },
    { tag: "Label", tag_: "a", level: "None" },
    { tag: "Reply", value: [7, { tag: "Ok", value: null }] },
    { tag: "Reply", value: [7, { tag: "Err", value: "b" }] },
  ];
  assertRoundTrip(payloads.commands, value, "05 00 0101ff 02016101 030700 0307010162");
});

test("an omitted optional field gets its default, but a null one does not", () => {
  const whole = {
    limit: 2n ** 64n - 1n,
    id: 1,
    name: '"\\é😀\n',
    gains: [Math.fround(0.1), -Infinity, -0],
    table: new Map([["a", [{ x: -1, y: 1 }]]]),
    grid: Array(5).fill({ x: 0, y: 0 }),
  };
  const again = (value) => payloads.defaults.decode(payloads.defaults.encode(value));
  assert.deepEqual(again({ id: 1 }), whole);
  assert.deepEqual(again({ id: 1, limit: null }), { ...whole, limit: null });
  assertRefused(EncodeError, () => again({ id: 1, name: null }), "WrongType", "name");
  assert.equal(toHex(payloads.await_.encode({})), "0100c0ff" + "230100000000f87f");
  for (const other of [Promise.resolve({}), new Date(), new Map(), [], 1]) {
    assertRefused(EncodeError, () => payloads.await_.encode(other), "WrongType", "");
  }
});

test("names that clash with JavaScript keywords or built-ins work", () => {
  const required = {
    __proto___: { dict: new Map([[1, Uint8Array.of(2)]]) },
    bytes: Uint8Array.of(3),
    from: new Set([4]),
    mro: 5,
    "low-power": true,
    self: { some: 6 },
  };
  assertRoundTrip(payloads.class, { ...required, constructor_: "name", list: [] }, "01010102 01 0103 00 0104 05 01 010106");
  assert.equal(payloads.class.decode(payloads.class.encode(required)).constructor_, "True");
  assert.deepEqual([payloads.class.NAME, payloads.class.SITES], ["class", ["demo:net/http.post#body"]]);
  assert.deepEqual({ ...constants }, { MAX_KEYS: 3, _2X: 2 });
});

test("an envelope reads and writes its older format", () => {
  const { settings } = payloads;
  const old = fromHex("0132c80107");
  const value = { format: 2, percent: 50, level: 200n, marks: Uint8Array.of(7), tags: ["new"] };
  assert.deepEqual(settings.decodeVersioned(old), { value, version: 1 });
  assert.notEqual(settings.decode(old).tags, settings.decode(old).tags);
  assert.deepEqual(settings.encodeAt(value, 1), old);
  assert.equal(toHex(settings.encode({ level: null, marks: value.marks, tags: [] })), "0200010700");
  assert.deepEqual([settings.peekVersion(fromHex("ac02ff")), settings.SETTINGS_FORMAT], [300, 2]);
  for (const outOfRange of [{ level: 256n }, { level: null }, { marks: Uint8Array.of(0) }]) {
    assertRefused(EncodeError, () => settings.encodeAt({ ...value, ...outOfRange }, 1), "ValueNotInFormat", Object.keys(outOfRange)[0]);
  }
  // Encoding a set sorts its entries by all their fields. So a `Badge` must have valid `tags` even
  // in format version 1, which does not write that field.
  assertRefused(EncodeError, () => payloads.badges.encodeAt({ all: [{ id: 1 }, { id: 2 }] }, 1), "WrongType", "all");
  for (const format of [0, 3, 1.5, undefined]) {
    assertRefused(EncodeError, () => settings.encodeAt(value, format), "UnsupportedFormat", "");
  }
});

test("packed and opaque payloads have no length in front", () => {
  assertRoundTrip(payloads.samples, [{ at: 258n, level: [-2, 3] }], "0201000000000000 feff 0300");
  assertRoundTrip(payloads.blob, Uint8Array.of(0, 1), "0001");
  assert.equal(payloads.samples.RECORD_SIZE, 12);
});

test("a value that does not fit its shape is refused, with its path", () => {
  const text = (index, part) => ["", "a", "", new Uint8Array()].with(index, part);
  const number = (name, value, kind) => [payloads.numbers, { ...numbers, [name]: value }, kind, name];
  const cases = [
    ...[300, -1].map((value) => number("byte", value, "OutOfRange")),
    ...[1.5, NaN, "1", 1n, true, null, Symbol()].map((value) => number("byte", value, "WrongType")),
    number("byte", undefined, "MissingField"),
    number("small", 2 ** 31, "OutOfRange"),
    number("large", 2n ** 63n, "OutOfRange"),
    number("large", 1, "WrongType"),
    number("huge", -1n, "OutOfRange"),
    number("port", 0, "UnexpectedZero"),
    number("port", 65536, "OutOfRange"),
    number("ratio", 1e39, "OutOfRange"),
    [payloads.numbers, null, "WrongType", ""],
    ...["\ud800", "a\udc00".repeat(50)].map((lone) => [payloads.text, text(0, lone), "BadUtf8", "0"]),
    ...["", "ab"].map((char) => [payloads.text, text(1, char), "BadChar", "1"]),
    [payloads.text, text(1, "\ud800"), "BadUtf8", "1"],
    ...["abcde", "ééé"].map((long) => [payloads.text, text(2, long), "BoundExceeded", "2"]),
    [payloads.text, text(3, [1]), "WrongType", "3"],
    [payloads.text, [...text(0, ""), 1], "WrongLength", ""],
    [payloads.nested, [5, null, null], "WrongType", "0"],
    [payloads.nested, [null, undefined, null], "MissingField", "1"],
    [payloads.byName, { a: 1 }, "WrongType", ""],
    [payloads.byName, new Map([["a", 1], ["b", 256]]), "OutOfRange", "[1].value"],
    [payloads.commands, [{ tag: "Off" }, { tag: "Move", value: { x: 1 } }], "MissingField", "[1].Move.y"],
    [payloads.commands, [{ tag: "Jump" }], "UnknownVariant", "[0]"],
    [payloads.commands, ["Off"], "WrongType", "[0]"],
    [payloads.commands, Array(1), "MissingField", "[0]"],
    [payloads.commands, [{ tag: "Label", tag_: "", level: "Low" }], "UnknownVariant", "[0].Label.level"],
    [payloads.commands, [{ tag: "Reply", value: [1, { tag: "Fine" }] }], "UnknownVariant", "[0].Reply.1"],
    [payloads.commands, [{ tag: "Play", value: 1 }], "Pending", "[0].Play"],
    [payloads.defaults, { id: 1, grid: [] }, "WrongLength", "grid"],
    [payloads.samples, [{ at: 0n, level: [0, 32768] }], "OutOfRange", "[0].level[1]"],
  ];
  for (const [payload, value, kind, path] of cases) assertRefused(EncodeError, () => payload.encode(value), kind, path);
  assert.throws(() => payloads.text.encode(text(2, "abcde")), { offset: 3, message: "2: length 5 exceeds the bound of 4" });
});

test("each limit is enforced, and a stack overflow becomes TooDeep", () => {
  const nested = (levels) => new Uint8Array(levels).fill(1, 0, -1);
  const { tree, chain, text, blob } = payloads;
  assert.deepEqual(tree.encode(tree.decode(nested(128))), nested(128));
  assertRefused(DecodeError, () => tree.decode(nested(129)), "TooDeep", Array(128).fill("kids[0]").join("."));
  assertRefused(DecodeError, () => tree.decode(nested(3), { maxDepth: 1 }), "TooDeep", "kids[0]");
  assertRefused(DecodeError, () => chain.decode(nested(1e6), { maxDepth: Infinity }), "TooDeep", "");
  assertRefused(DecodeError, () => blob.decode(new Uint8Array((64 << 20) + 1)), "InputTooLarge", "");
  assertRefused(DecodeError, () => tree.decode(nested(3), { maxInputBytes: 2 }), "InputTooLarge", "");
  const long = text.encode(["a".repeat(100), "a", "", new Uint8Array()]);
  assertRefused(DecodeError, () => text.decode(long, { maxAllocatedBytes: 99 }), "TooMuchMemory", "0");
  const many = new Uint8Array(4 + (1 << 24));
  many.set([0x80, 0x80, 0x80, 8]);
  assertRefused(DecodeError, () => payloads.commands.decode(many), "TooMuchMemory", "");

  assertRefused(DecodeError, () => tree.decode(nested(1), { maxDepth: NaN }), "TooDeep", "");
  assert.throws(() => tree.encode({ get kids() { throw new RangeError("mine"); } }), RangeError);

  const cycle = { kids: [] };
  cycle.kids.push(cycle);
  assertRefused(EncodeError, () => tree.encode(cycle), "TooDeep", "");
});

test("a channel writes its ids, and reads on past a bad frame", () => {
  const { uart } = channels;
  const first = uart.encode({ message: "commands", value: [{ tag: "Off" }] });
  const older = uart.encodeContent(Uint8Array.of(7, 2, ...payloads.settings.encodeAt({ level: 1n, marks: new Uint8Array(), tags: [] }, 1)));
  const last = uart.encode({ header: { seq: 9, kind: 1n }, message: "blob", value: Uint8Array.of(5) });
  const reader = uart.reader();
  const [one, bad, two, three] = reader.feed(Uint8Array.of(...first, ...uart.encodeContent(Uint8Array.of(0, 1, 9)), ...older, ...last, 1));
  assert.deepEqual(one, { header: { seq: 0, kind: 1n }, message: "commands", value: [{ tag: "Off" }] });
  assert.deepEqual([bad.kind, bad.cause.kind, two.value.tags], ["BadPayload", "LengthTooLong", ["new"]]);
  assert.deepEqual(three, { header: { seq: 9, kind: 3n }, message: "blob", value: Uint8Array.of(5) });
  const header = new (class { get seq() { return 9; } })();
  assert.deepEqual(uart.encode({ ...three, header }), last);
  assertRefused(EncodeError, () => uart.encode({ ...three, header: null }), "WrongType", "header");
  assertRefused(FrameError, () => reader.finish(), "CutOff");
  assertRefused(FrameError, () => uart.encode({ message: "blob", value: new Uint8Array(29) }), "TooLong");
  assertRefused(EncodeError, () => uart.encode({ message: "other" }), "UnknownVariant", "message");
  assertRefused(EncodeError, () => uart.encode({ header: { seq: 256 }, message: "blob" }), "OutOfRange", "header.seq");
});
