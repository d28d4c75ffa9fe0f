// Tests that each generated TypeScript package decodes recorded inputs as the Rust crate does, and
// gives an allowed result for messages that are built to use the most stack, memory or time.

import assert from "node:assert/strict";
import { test } from "node:test";

import { replay } from "./replay.js";
import { load, loadCommonJs, namesIn, read, recordedNames } from "./support.js";

for (const [kind, loadAs] of [["ES module", load], ["CommonJS module", loadCommonJs]]) {
  test(`the ${kind} of every package gives the results recorded from Rust`, async (t) => {
    const total = { accepted: 0, refused: 0, nans: 0 };
    for (const name of recordedNames()) {
      const tally = replay(await loadAs(`typescript/${name}`), read(`verdicts/${name}.jsonl`));
      assert.deepEqual(tally.mismatches.slice(0, 3), [], `${name}: ${JSON.stringify(tally.mismatches[0])}`);
      for (const key in total) total[key] += tally[key];
    }
    t.diagnostic(JSON.stringify(total));
    assert.ok(total.accepted > 10_000 && total.refused > 20_000 && total.nans < total.accepted / 100);
  });
}

test("each stress test message gives an expected result", async () => {
  const names = namesIn("stress/typescript");
  assert.ok(names.length >= 14);
  for (const name of names) {
    const { payloads, DecodeError } = await load(`stress/typescript/${name}`);
    for (const line of read(`stress/messages/${name}.jsonl`).trim().split("\n")) {
      const { payload, hex, ends } = JSON.parse(line);
      const { decode, encode } = Object.values(payloads).find((it) => it.NAME === payload);
      let end = "Ok";
      try {
        encode(decode(Buffer.from(hex, "hex")));
      } catch (error) {
        assert.ok(error instanceof DecodeError, `${name}: ${error}`);
        end = error.kind;
      }
      assert.ok(ends.includes(end), `${name}: ${end}, not ${ends}`);
    }
  }
});
