// Tests that bundlers drop the unused parts of a package, such as Manifold's once it is installed
// outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { withEsbuild, withRollup } from "./bundle.js";
import { INSTALLED, PACKAGES } from "./support.js";

const USE = "console.log(uiEvent.decode(Uint8Array.of(5)).tag);";
/** A name from each file that only JSON needs. */
const JSON_CODE = /\bshape_|\bform_|Json(Number|Writer)|toJson|shortest|shapeOf|writePart|RemovedField|Scanner/;

function assertOnlyOneDecoder(code) {
  assert.match(code, /function read_UiEvent\b/);
  assert.doesNotMatch(code, /read_Node\b|read_ModDeclarations|write_UiEvent|class Writer|Writer = class/);
  assert.doesNotMatch(code, JSON_CODE);
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], { input: code }).toString(), "Closed\n");
}

test("Rollup drops the payloads that a program does not use", async () => {
  const source = `import { payloads } from "./src/index.js"; ${USE.replace("uiEvent", "payloads.uiEvent")}`;
  assertOnlyOneDecoder(await withRollup(source, join(INSTALLED, "node_modules/manifold-contract")));
});

test("esbuild drops the other payloads when one is imported by its path", () => {
  assertOnlyOneDecoder(withEsbuild(`import * as uiEvent from "manifold-contract/payloads/ui-event"; ${USE}`, INSTALLED));
});

for (const [name, bundle] of [["Rollup", withRollup], ["esbuild", withEsbuild]]) {
  test(`${name} keeps the JSON code only in a program that uses it`, async () => {
    const program = (use) => bundle(
      `import * as uart from "./src/channels/uart.js"; const frame = { message: "marker", value: null }; console.log(${use});`,
      join(INSTALLED, "node_modules/showcase-contract"),
    );
    assert.doesNotMatch(await program("uart.reader().feed(uart.encode(frame))"), JSON_CODE);
    const code = await program("uart.fromJson(uart.toJson(frame)).message");
    assert.doesNotMatch(code, /shape_Panel|Scanner/);
    assert.equal(execFileSync(process.execPath, ["--input-type=module"], { input: code }).toString(), "marker\n");
  });
}

for (const [name, bundle, root] of [["Rollup", withRollup, "index"], ["esbuild", withEsbuild, "services/scale"]]) {
  test(`${name} keeps only the client that a program uses`, async () => {
    const use = root === "index" ? "all.services.scale.Client" : "all.Client";
    const code = await bundle(`import * as all from "./src/${root}.js"; console.log(${use});`, join(PACKAGES, "typescript/desk"));
    assert.match(code, /tare\(options\)/);
    assert.doesNotMatch(code, /getLayer|PostcardRpc|transferIn|new Crc/);
    assert.doesNotMatch(code, JSON_CODE);
  });
}

test("Rollup drops the clients from a program that only decodes", async () => {
  const source = `import { payloads } from "./src/index.js"; console.log(payloads.lampSample.decode);`;
  assert.doesNotMatch(await withRollup(source, join(PACKAGES, "typescript/lamp")), /Session|CallError|WeakMap|Deframer|35b333/);
});
