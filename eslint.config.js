import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

/** Each of the client's layers may import only from those before it. */
const LAYERS = ["locale", "net", "state", "sound", "world", "ui"];

const layerRules = LAYERS.slice(0, -1).map((layer, index) => ({
  files: [`client/src/${layer}/**`],
  rules: {
    "no-restricted-imports": ["error", { patterns: LAYERS.slice(index + 1).map((above) => `**/${above}/**`) }],
  },
}));

export default typescript.config(
  { ignores: ["build*/", ".tools/", "client/dist/", "data/", "examples/*/maps/", "tests/bench/colony-loop.js"] },
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  { files: ["tests/bench/{load,peers}/**"], languageOptions: { globals: { Bun: "readonly" } } },
  // These pass functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["client/src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommended, reactHooks.configs["recommended-latest"]],
    rules: {
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Identifier, JSXIdentifier)[name=/^(innerHTML|outerHTML|dangerouslySetInnerHTML)$/]",
          message: "Text from players and mods is never markup.",
        },
      ],
    },
  },
  layerRules,
);
