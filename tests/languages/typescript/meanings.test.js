// Tests flags, fallbacks, deprecations and the fingerprint.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { fromHex, toHex } from "./replay.js";
import { PACKAGES, load, loadCommonJs, read } from "./support.js";

const heater = await load("typescript/heater");
const showcase = await load("typescript/showcase");

test("flags are numbers or bigints, and keep the bits that have no name", () => {
  const { Outputs, Alarms, Lines, Wide, Slots } = heater.flags;
  const value = [Outputs.Heat | Outputs.Fan | 8, Alarms.OverTemp, Lines.Last | 2n, Wide.Top, Slots.Left];
  const hex = `0d8000${"82" + "80".repeat(8)}01${"00".repeat(15)}808080808008`;
  assert.equal(toHex(heater.payloads.masks.encode(value)), hex);
  assert.deepEqual(heater.payloads.masks.decode(fromHex(hex)), value);
  assert.deepEqual(heater.payloads.byOutputs.decode(fromHex("010400")), new Map([[Outputs.Fan, []]]));
  assert.deepEqual(loadCommonJs("typescript/heater").flags.Outputs, Outputs);
});

test("bit 31 is written and sorted rightly when `|` has made it negative", () => {
  const { panel } = showcase.payloads;
  const { Name, _5g } = showcase.flags.TestLamps;
  const { lamps, groups } = panel.decode(panel.encode({ lamps: _5g | Name, groups: new Set([_5g | Name, Name]) }));
  assert.deepEqual([lamps, ...groups], [2 ** 31 + 1, 1, 2 ** 31 + 1]);
  assert.equal(panel.toJson({ groups: new Set([_5g | 0, Name]) }).match(/"groups":(.*?\]\])/)[1], '[["name"],["5g"]]');
  assert.throws(() => panel.encode({ groups: new Set([_5g, _5g | 0]) }), { kind: "DuplicateKey" });
  for (const lamps of [2 ** 32, -(2 ** 31) - 1]) assert.throws(() => panel.encode({ lamps }), { kind: "OutOfRange" });
  assert.throws(() => heater.payloads.byOutputs.encode(new Map([[-1, []]])), { kind: "OutOfRange" });
});

test("an unknown variant is its enum's fallback, and a malformed one is an error", () => {
  const { code, settings } = heater.payloads;
  assert.deepEqual(["e807", "06"].map((hex) => code.decode(fromHex(hex))), ["Busy", "Other"]);
  assert.throws(() => code.decode(fromHex("ffffff")), { kind: "BadVarint" });
  assert.equal(settings.decode(fromHex("01020700")).mode, "Off");
});

test("a tuple type and flags have their own defaults", () => {
  const { window, alarms } = heater.payloads.settings.decode(fromHex("01010700"));
  assert.deepEqual([window, alarms], [[1800, 2200], heater.flags.Alarms.LowWater]);
  const { lamps, span } = showcase.payloads.panel.decode(showcase.payloads.panel.encode({}));
  assert.deepEqual([lamps, span], [1, [7, "a"]]);
});

test("the package has the contract's version and fingerprint", () => {
  assert.equal(showcase.VERSION, "1.0.0-beta.2");
  assert.equal(typeof heater.FINGERPRINT, "bigint");
  assert.ok(read("typescript/heater/REFERENCE.md").includes(heater.FINGERPRINT.toString(16)));
});

test("an editor strikes out what is deprecated, and nothing else", () => {
  const path = join(PACKAGES, "typescript/heater/program.ts");
  const source = `
    import { flags, payloads, type types } from "./src/index.js";
    import { decode } from "./src/payloads/code.js";
    export const used = (status: types.Status, ticks: types.Ticks) =>
      [status.temp, status.cause, ticks, flags.Outputs, flags.Slots, payloads.status, decode(new Uint8Array())];`;
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getScriptFileNames: () => [path],
    getScriptVersion: () => "1",
    getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(name === path ? source : ts.sys.readFile(name)),
    getCompilationSettings: () => ({ module: ts.ModuleKind.NodeNext, lib: ["lib.es2022.d.ts"], types: [] }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  });
  const struck = service.getSuggestionDiagnostics(path).filter((it) => it.reportsDeprecated);
  const names = new Set(struck.map(({ start, length }) => source.slice(start, start + length)));
  assert.deepEqual([...names].sort(), ["Slots", "Ticks", "cause", "decode"]);
});
