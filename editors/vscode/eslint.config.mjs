// `npm run lint` applies this from the repository's root, to the JavaScript and TypeScript that has no such file of its own.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const grammarFunctions = ["alias", "choice", "field", "grammar", "optional", "prec", "repeat", "repeat1", "seq", "token"];

export default defineConfig(
  { ignores: ["**/dist/", "editors/playground/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["crates/sim/src/page/**", "tests/page/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/grammar.js"],
    languageOptions: { globals: Object.fromEntries(grammarFunctions.map((name) => [name, "readonly"])) },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-function-return-type": "error" },
  },
);
