// Finds and loads the TypeScript packages that the Rust test suite generates.

import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const PACKAGES = process.env.PACKAGES ?? join(import.meta.dirname, "../../../target/tmp/packages");
/**
 * The directory outside the checkout where `.ci/languages` has installed some generated packages.
 */
export const INSTALLED = process.env.INSTALLED;

export const namesIn = (folder) => readdirSync(join(PACKAGES, folder));
/** The names of the packages for which the Rust crates have recorded results. */
export const recordedNames = () => namesIn("typescript").filter((name) => !["showcase", "ecosystem", "json-forms", "lamp", "desk"].includes(name));
export const read = (path) => readFileSync(join(PACKAGES, path), "utf8");
export const loadFile = (path, file) => import(pathToFileURL(join(PACKAGES, path, "src", file)));
export const load = (path) => loadFile(path, "index.js");
export const loadCommonJs = (path) => createRequire(import.meta.url)(join(PACKAGES, path, "src/cjs/index.js"));
