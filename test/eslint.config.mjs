// Run from the root of the checkout: eslint --config test/eslint.config.mjs
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", ".tools/"] },
  js.configs.recommended,
  {
    // These scripts are joined into bundles, and share their top-level names. tsc checks each bundle for undefined ones.
    files: ["public/js/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    // Tests run in Node, and hand functions to the page.
    files: ["test/**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    // What globals.d.ts there declares.
    files: ["test/bench/page/*.mjs"],
    languageOptions: {
      globals: Object.fromEntries(["tf", "ort", "convnetjs", "Go", "encodeModel", "prepare"].map((name) => [name, "readonly"])),
    },
  },
];
