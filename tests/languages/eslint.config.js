// It is given with `--config`, so its patterns are from the directory that ESLint runs in.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // A package may use only what both Node and browsers have.
  { languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["examples/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
