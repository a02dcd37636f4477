import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import globals from "globals";
import typescript from "typescript-eslint";

// A folder of src/ imports only from the rows above its own.
const LAYERS = [
  ["api"],
  ["state"],
  ["components"],
  ["map"],
  ["stories"],
  ["library", "reading", "entities", "findings", "scripts", "editor", "player"],
  ["shell"],
];
const oneWay = LAYERS.map((folders, row) => {
  const regex = `^\\.\\./(${LAYERS.slice(row).flat().join("|")})/`;
  const patterns = [{ regex, message: "Imports run one way: see LAYERS in eslint.config.js." }];
  return {
    files: folders.map((folder) => `src/${folder}/*.{ts,svelte}`),
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
});

export default typescript.config(
  { ignores: ["dist", "src/api/schema.d.ts"] },
  js.configs.recommended,
  typescript.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["**/*.svelte", "**/*.svelte.ts"], languageOptions: { parserOptions: { parser: typescript.parser } } },
  oneWay,
);
