// Bundles a program that uses a generated package, as a web page's build would.

import { buildSync, transformSync } from "esbuild";
import { rollup } from "rollup";

/** Bundles `source` with esbuild and returns the code. Imports are resolved from `dir`. */
export function withEsbuild(source, dir) {
  const options = { stdin: { contents: source, resolveDir: dir }, bundle: true, format: "esm", write: false };
  return buildSync(options).outputFiles[0].text;
}

export async function withRollup(source, dir) {
  const input = `${dir}/program.js`;
  const program = { resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? source : null) };
  const bundle = await rollup({ input, plugins: [program] });
  return (await bundle.generate({ format: "esm" })).output[0].code;
}

export const minified = (code) => transformSync(code, { minify: true, format: "esm" }).code;
