// Reading Lua source, as far as the page needs to.

/** @import { State } from "./store.js" */

// A comment, a long string, a quoted string, or one bracket or line end.
const TOKENS =
  /--(?:\[(=*)\[.*?\]\1\]|[^\n]*)|\[(=*)\[.*?\]\2\]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[(){}[\]\n]/gs;

/**
 * The name under which the page has the text of a file that a message names, if it has.
 * @param {State} state
 * @param {string} [file]
 */
export function sourceName({ studio, texts, variation }, file = "") {
  const folder = studio.script.replace(/[^/]*$/, "");
  const name = file.startsWith(folder) ? file.slice(folder.length) : "";
  return !variation.kept && Object.hasOwn(texts, name) ? name : undefined;
}

/**
 * From the start of a line to the end of the one on which its brackets are all closed.
 * @param {string} text
 * @param {number} line From 1.
 */
export function statementAt(text, line) {
  const rest = text
    .split("\n")
    .slice(line - 1)
    .join("\n");
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(TOKENS)) {
    if (token === "\n" && depth <= 0) return rest.slice(0, index);
    if (token.length === 1) depth += "({[".includes(token) ? 1 : ")}]".includes(token) ? -1 : 0;
  }
  return rest;
}

/**
 * @param {State} state
 * @param {Partial<import("./types.js").Place>} place
 */
export function sourceAt(state, { file, line }) {
  const name = sourceName(state, file);
  return name && line ? statementAt(state.texts[name], line) : "";
}
