// Reading Lua source, as far as the page needs to.

/** @import { State } from "./store.js" */

// A comment, a long string or a quoted string, any of which may still be open.
const PROSE =
  /--(?:\[(=*)\[.*?(?:\]\1\]|$)|[^\n]*)|\[(=*)\[.*?(?:\]\2\]|$)|(["'])((?:\\.|(?!\3)[^\\\n])*)(\3?)/gs;

/**
 * The same length of code, with "~" for the inside of each string and spaces for each comment.
 * @param {string} text
 */
export const blanked = (text) =>
  text.replace(PROSE, (all, _, __, opening, inside, closing) =>
    opening
      ? opening + "~".repeat(inside.length) + closing
      : all.replace(/[^\n]/g, all.startsWith("--") ? " " : "~"),
  );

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
  for (const { 0: mark, index } of blanked(rest).matchAll(/[(){}[\]\n]/g)) {
    if (mark === "\n" && depth <= 0) return rest.slice(0, index);
    if (mark !== "\n") depth += "({[".includes(mark) ? 1 : -1;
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
