// Prints the size of Manifold's codecs in a bundle, for `cargo xtask bench languages`.

import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { minified, withRollup } from "./bundle.js";

const programs = {
  "`uiEvent.decode`": "payloads.uiEvent.decode",
  "`uiEvent.decode` and `encode`": "payloads.uiEvent.decode, payloads.uiEvent.encode",
  "Those, `toJson` and `fromJson`": ["decode", "encode", "toJson", "fromJson"].map((name) => `payloads.uiEvent.${name}`),
  "Every payload, with JSON": "payloads",
};

console.log("| Bundle | Minified | With gzip |\n|---|--:|--:|");
for (const [name, used] of Object.entries(programs)) {
  const source = `import { payloads } from "./src/index.js"; console.log(${used});`;
  const code = Buffer.from(minified(await withRollup(source, join(process.argv[2], "typescript"))));
  console.log(`| ${name} | ${code.length} | ${gzipSync(code).length} |`);
}
