// Finding and rewriting the numbers and other literals in Lua source.
import { blanked } from "./source.js";

const NUMBER = /(?<![\w.])(?:0x[\da-f]+|(\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?![\w.])|(?<=\.\.)\d+/gi;

/**
 * The number that touches a column of a line, with its sign and without its exponent.
 * @param {string} line
 * @param {number} column
 */
export function numberAt(line, column) {
  const found = [...blanked(line).matchAll(NUMBER)].find(
    (match) => match.index <= column && column <= match.index + match[0].length,
  );
  if (!found) return undefined;
  const before = line.slice(0, found.index);
  const hasSign = /(^|[-+*/%^=<>~,({[]|\b(and|or|not|return|then|else|do))\s*-$/.test(before);
  const [from, to] = [found.index - Number(hasSign), found.index + (found[1] ?? found[0]).length];
  return { from, to, text: line.slice(from, to), followsMinus: line[from - 1] === "-" };
}

/**
 * A step is one in the number's last decimal place.
 * @param {{ text: string, followsMinus: boolean }} number
 * @param {number} steps Tenths add a decimal place.
 */
export function nudged({ text, followsMinus }, steps) {
  const [places, tenths] = [text.split(".")[1]?.length ?? 0, Math.round(10 * steps)];
  const start = Number(text.replace("-", "")) * (text.startsWith("-") ? -1 : 1);
  const value = start + tenths / 10 ** (places + 1);
  const digits = /x/i.test(text)
    ? `0x${Math.round(Math.abs(value)).toString(16)}`
    : Math.abs(value).toFixed(Math.min(20, places + (tenths % 10 ? 1 : 0)));
  // Two minus signs together would begin a comment.
  const sign = value < 0 && Number(digits) ? (followsMinus ? " -" : "-") : "";
  return tenths ? sign + digits : text;
}

/** @param {string} text */
const quoted = (text) =>
  `"${text.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, (one) => `\\u{${one.charCodeAt(0).toString(16)}}`)}"`;

const [SIGNED, STRING] = [String.raw`-?[\d.]+(?:e[-+]?\d+)?`, `"[^"]*"|'[^']*'`];
// Each has what stands before the value, the value, and what closes it.
const DEFAULTS = {
  number: `()(${SIGNED})()`,
  boolean: "()(true|false)()",
  string: `()(${STRING})()`,
  color: String.raw`(craze\.color\s*\(\s*(?=[^,]*\))|craze\.color\s*|)(${STRING})((?<=color\s*\([^()]*)\s*\)|)`,
  point: String.raw`(\{\s*|[\w.]*vec\(\s*)(${SIGNED}\s*,\s*${SIGNED})(\s*[})])`,
};

/**
 * The source with a parameter's value as its default, or undefined if that is no literal.
 * @param {string} text
 * @param {import("./types.js").Control} control
 */
export function withDefault(text, { name, type, value }) {
  const call = String.raw`\bparam\s*\(\s*(${STRING})\s*,\s*${DEFAULTS[type]}\s*[,)]`;
  const places = [...blanked(text).matchAll(new RegExp(call, "dgi"))].flatMap(({ indices = [] }) =>
    text.slice(...indices[1]).slice(1, -1) === name ? [indices[3]] : [],
  );
  const literal = ["string", "color"].includes(type)
    ? quoted(String(value))
    : String(value).replace(",", ", ");
  // A bare string is a colour only if it begins with "#".
  if (!places.length || (type === "color") !== literal.startsWith('"#')) return undefined;
  return places.reduceRight(
    (all, [from, to]) => all.slice(0, from) + literal + all.slice(to),
    text,
  );
}
