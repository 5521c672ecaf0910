import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, CodeMirror: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "A script's text must stay text." },
      ],
    },
  },
];
