import js from "@eslint/js";
import globals from "globals";

// These have no types, and are not linted. Every other file is, and begins with `// @ts-check`.
const UNCHECKED = [
  "static/js/{diagrams,dom,find,home,socket,storage}.js",
  "static/js/board/{animation,board,drawing,keyboard,pointer,position,selection}.js",
  "static/js/match/{clocks,invite,main,model,news,page,panel,phrases}.js",
  "static/js/study/{ask,editor,engine,graph,main,page,phrases,review}.js",
  "static/js/table/{announcer,move-list,sound,status,tools,words}.js",
];

export default [
  { ignores: [".venv/", "build/", "dist/", ...UNCHECKED] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**"], languageOptions: { globals: globals.browser } },
];
