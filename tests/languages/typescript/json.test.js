// Tests that `toJson` and `fromJson` agree with the inspector, and withstand hostile text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fromHex, toHex } from "./replay.js";
import { load, loadCommonJs, namesIn, read } from "./support.js";

const showcase = await load("typescript/showcase");
const forms = await load("typescript/json-forms");

/** JavaScript may change the bits of a NaN. */
const withPlainNans = (text) => text.replaceAll(/"NaN:0x\w+"/g, '"NaN"');

function assertRefused(action, type, kind, path) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof type, error);
    // The path to the depth limit is long, so the table of inputs does not give it.
    assert.deepEqual([error.kind, kind === "TooDeep" ? "" : error.path], [kind, path], error.message);
    return true;
  });
}

/** Checks one case of `suite/batch/json_cases.rs`, and returns "refused", "same" or "nan". */
function check(contract, { payload, channel, text, kind, path, hex, from, printed }) {
  const module = Object.values(payload ? contract.payloads : contract.channels).find((it) => it.NAME === (payload ?? channel));
  if (kind) {
    assertRefused(() => module.fromJson(text), contract.JsonError, kind, path);
    return "refused";
  }
  const decode = module.decode ?? ((bytes) => module.reader().feed(bytes).next().value);
  const value = module.fromJson(text);
  const written = [value, ...(from === undefined ? [] : [decode(fromHex(from))])].map(module.toJson);
  const isSame = toHex(module.encode(value)) === hex && written.every((it) => it === (printed ?? it));
  if (isSame) return "same";
  assert.match(text, /"NaN:/, `${written[0]} is ${toHex(module.encode(value))}, not ${hex}`);
  for (const it of written) assert.equal(withPlainNans(it), withPlainNans(printed ?? it));
  return "nan";
}

for (const [kind, loadAs] of [["ES module", load], ["CommonJS module", loadCommonJs]]) {
  test(`the ${kind} of every package writes and reads JSON as the inspector does`, async (t) => {
    const total = { same: 0, refused: 0, nan: 0 };
    for (const name of namesIn("typescript")) {
      const contract = await loadAs(`typescript/${name}`);
      for (const line of read(`json/${name}.jsonl`).split("\n").filter(Boolean)) {
        try {
          total[check(contract, JSON.parse(line))]++;
        } catch (cause) {
          throw new Error(`${name}: ${line.slice(0, 500)}`, { cause });
        }
      }
    }
    t.diagnostic(JSON.stringify(total));
    assert.ok(total.same > 2000 && total.refused > 80 && total.nan < total.same / 100);
  });
}

test("toJson takes what encode takes, and refuses the rest", () => {
  const { payloads, channels, EncodeError, FrameError } = showcase;
  assert.equal(payloads.byName.toJson(new Map([["b", 1], ["a", 2]])), '{"a":2,"b":1}');
  assert.equal(payloads.await_.toJson({ l: 0.1, wide: -0 }), '{"l":0.1,"wide":-0.0}');
  assert.equal(payloads.commands.toJson([{ tag: "Label", tag_: "t" }]), '[{"Label":{"tag":"t","level":"High"}}]');
  assert.equal(payloads.blob.toJson(payloads.blob.fromJson("[1, 2]")), "[1,2]");
  assertRefused(() => payloads.defaults.toJson({ id: 1, limit: 1 }), EncodeError, "WrongType", "limit");
  const settings = { level: null, marks: new Uint8Array(), tags: [] };
  assertRefused(() => payloads.settings.toJson({ ...settings, percent: 300 }), EncodeError, "OutOfRange", "percent");
  assertRefused(() => channels.uart.toJson({ message: "blob", value: new Uint8Array(32) }), FrameError, "TooLong");
  const loop = { kids: [] };
  loop.kids.push(loop);
  assertRefused(() => payloads.tree.toJson(loop), EncodeError, "TooDeep", "");
});

test("a removed field is in JSON, and still not in the bytes", () => {
  const { settings } = showcase.payloads;
  const value = settings.fromJson('{"format":2,"percent":50,"level":5,"marks":[],"tags":[]}');
  assert.match(settings.toJson(value), /"percent":50/);
  assert.deepEqual([settings.encode(value), settings.encodeAt(value, 1)].map(toHex), ["0201050000", "01320500"]);
});

test("hostile text gives an error in linear time", { timeout: 60_000 }, () => {
  const { payloads, JsonError } = showcase;
  const long = 1_000_000;
  assertRefused(() => payloads.tree.fromJson("[".repeat(long)), JsonError, "TooDeep", "");
  assertRefused(() => payloads.chain.fromJson("5", { maxDepth: Infinity }), JsonError, "TooDeep", "");
  assertRefused(() => payloads.numbers.fromJson(`{"byte":${"9".repeat(long)}}`), JsonError, "OutOfRange", "byte");
  assertRefused(() => payloads.defaults.fromJson(`{"limit":"${"0".repeat(long)}x"}`), JsonError, "WrongType", "limit");
  assertRefused(() => payloads.tree.fromJson(`"${"\\n".repeat(10 * long)}`), JsonError, "BadJson", "");
  assertRefused(() => forms.payloads.ambiguous.fromJson(`"${"-".repeat(20_000)}"`), forms.JsonError, "BadText", "");
  assert.equal(forms.payloads.route.fromJson(`"a${".b".repeat(long / 10)}"`).steps.length, long / 10);
  assert.deepEqual(forms.payloads.singles.fromJson(`[1.000000059604644775390625${"0".repeat(long)}1]`), [1 + 2 ** -23]);
  const keys = Array.from({ length: long / 10 }, (_, index) => `"${long - index}":1`);
  assert.equal(forms.payloads.keys.fromJson(`{"numbers":{${keys}}}`).numbers.size, long / 10);
});

test("fromJson applies the limits", () => {
  const { tree } = showcase.payloads;
  const nested = (depth) => `${'{"kids":['.repeat(depth)}${"]}".repeat(depth)}`;
  assert.equal(tree.toJson(tree.fromJson(nested(128))), nested(128));
  assertRefused(() => tree.fromJson(nested(129)), showcase.JsonError, "TooDeep", "");
  assert.equal(tree.toJson(tree.fromJson(nested(200), { maxDepth: 200 })), nested(200));
  const { pages } = forms.payloads;
  assertRefused(() => pages.fromJson("[]", { maxInputBytes: 1 }), forms.JsonError, "InputTooLarge", "");
  assertRefused(() => pages.fromJson("[{},{}]", { maxInputBytes: 1000 }), forms.JsonError, "InputTooLarge", "[1].cells");
  assertRefused(() => pages.fromJson("[{}]", { maxAllocatedBytes: 100 }), forms.JsonError, "TooMuchMemory", "");
  assert.throws(() => pages.fromJson([]), TypeError);
});
