// ESLint gets this file through `--config`, so the patterns are relative to its working directory.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // A generated package may use only the globals that both Node and browsers have.
  { languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["examples/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["**/cjs/**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["**/*.test.cjs"], languageOptions: { globals: globals.jest } },
];
