// What could be typed at a place in a script, and the line of help for what stands there.
import { choicesOf, classesIn, isOptions, membersIn, membersOf } from "./glossary.js";
import { blanked } from "./source.js";

/** @import { Glossary, Member } from "./glossary.js" */

const MOST_LOOKUPS = 8; // Of one variable through others, which may be defined in a circle.

/**
 * Where the innermost bracket that is still open at the end of the code begins, or -1.
 * @param {string} code
 */
function openBracket(code) {
  let depth = 0;
  for (let at = code.length - 1; at >= 0; at--) {
    if (")}]".includes(code[at])) depth++;
    if ("({[".includes(code[at]) && !depth--) return at;
  }
  return -1;
}

/**
 * The code with the inside of each closed bracket left out.
 * @param {string} code
 */
function flattened(code) {
  const levels = [""];
  for (const piece of code.split(/([(){}[\]])/)) {
    if (/^[({[]$/.test(piece)) levels.push(piece);
    else if (/^[)}\]]$/.test(piece) && levels.length > 1) {
      const opening = levels.pop()?.[0];
      levels[levels.length - 1] += opening + piece;
    } else levels[levels.length - 1] += piece;
  }
  return levels.join("");
}

// A name with its members, calls and indices, in flattened code.
const CHAIN = String.raw`[A-Za-z_]\w*(?:\s*[.:]\s*[A-Za-z_]\w*| *(?:\(\)|\{\}|\[\]|"~*"))*`;

/**
 * What a chain such as `craze.maze {}.walls` ends in.
 * @param {Glossary} glossary
 * @param {string} chain
 * @param {string} code Flattened, up to the place. Variables are looked up in it.
 * @returns {Member | undefined}
 */
function resolve(glossary, chain, code, lookups = 0) {
  const [root, ...steps] = chain.match(/\w+|\[\]/g) ?? [];
  const given = [...code.matchAll(new RegExp(String.raw`\blocal ${root}\s*=\s*(${CHAIN})`, "g"))];
  const last = lookups < MOST_LOOKUPS ? given.at(-1) : undefined;
  const type =
    root === "craze"
      ? "craze."
      : (last && resolve(glossary, last[1], code.slice(0, last.index), lookups + 1)?.type) || "";
  /** @type {Member | undefined} */
  let member = { name: root ?? "", detail: "", doc: "", type };
  for (const step of steps) {
    /** @type {string} */
    const owner = member?.type ?? "";
    member = membersOf(glossary, owner).find(({ name }) => name === step);
    if (member?.type === "T" && member.isMethod) member.type = owner;
  }
  return member;
}

/**
 * @param {Glossary} glossary
 * @param {string} code
 */
function memberEnding(glossary, code) {
  const flat = flattened(code).trimEnd();
  const chain = flat.slice(-400).match(new RegExp(`${CHAIN}$`))?.[0];
  return chain ? resolve(glossary, chain, flat) : undefined;
}

/**
 * The types that the value which begins at the end of the code may have.
 * @param {Glossary} glossary
 * @param {string} code
 * @returns {{ type: string, member?: Member }} With the call or the option that it is for.
 */
function expected(glossary, code) {
  const at = openBracket(code);
  const inside = flattened(code.slice(at + 1));
  const key = inside.match(/(\w+)\s*=\s*$/)?.[1];
  if (key && code[at] === "{") {
    const member = optionsAt(glossary, code).find(({ name }) => name === key);
    return { type: member?.type ?? "", member };
  }
  // A table or a string straight after a name is that function's one argument.
  const isBare = /\w\s*$/.test(code);
  const member =
    isBare || code[at] === "("
      ? memberEnding(glossary, isBare ? code : code.slice(0, at))
      : undefined;
  const own = classesIn(glossary, member?.takes ? "" : (member?.type ?? ""))[0]?.options;
  const type = member?.takes?.[isBare ? 0 : inside.split(",").length - 1];
  return { type: type ?? (own ? `craze.${own}` : ""), member };
}

/**
 * The options of the table that is open at the end of the code.
 * @param {Glossary} glossary
 * @param {string} code
 * @returns {Member[]}
 */
function optionsAt(glossary, code) {
  const at = openBracket(code);
  if (code[at] !== "{") return [];
  const { type } = expected(glossary, code.slice(0, at));
  return membersIn(classesIn(glossary, type).filter(isOptions));
}

/**
 * @param {Glossary} glossary
 * @param {string} code Up to the start of the word.
 * @returns {(Member & { ending?: string })[]}
 */
function candidates(glossary, code) {
  const string = code.match(/(?<!["'~])["']$/);
  if (string) {
    const { type, member } = expected(glossary, code.slice(0, -1));
    return choicesOf(glossary, type).map((name) => ({
      name,
      detail: "",
      doc: member?.doc ?? "",
      type,
    }));
  }
  if (/[{,;]\s*$/.test(code))
    return optionsAt(glossary, code).map((option) => ({ ...option, ending: " = " }));
  if (!/(?<![.:]|\b\d+)[.:]$/.test(code.slice(-40))) return [];
  const members = membersOf(glossary, memberEnding(glossary, code.slice(0, -1))?.type ?? "");
  return members.filter(({ isMethod = false }) => isMethod === code.endsWith(":"));
}

/**
 * @param {Glossary} glossary
 * @param {string} before The script, up to the cursor.
 * @param {boolean} isAsked Otherwise only what is sure to be welcome is offered.
 */
export function completions(glossary, before, isAsked) {
  const code = blanked(before);
  const isInString = /~$/.test(code);
  const typed = before.match(isInString ? /[\w-]*$/ : /\w*$/)?.[0] ?? "";
  const isInComment = blanked(`${before}x`).endsWith(" ");
  const all = isInComment ? [] : candidates(glossary, code.slice(0, code.length - typed.length));
  const words = isAsked && !all.length ? [...code.matchAll(/(?<![.:\w])[A-Za-z_]\w+\b(?!$)/g)] : [];
  const items = [
    ...all,
    ...words.map(([name]) => ({ name, detail: "", doc: "", type: "", ending: "" })),
  ]
    .filter(({ name }) => name.startsWith(typed) && /^[\w-]+$/.test(name))
    .filter(({ name }, i, list) => list.findIndex((one) => one.name === name) === i);
  // Enter must stay a line end after a whole word, and after a comma or a brace.
  const isUnwelcome = items.some(({ name, ending }) => name === typed || (ending && !typed));
  return { typed, items: isUnwelcome && !isAsked ? [] : items };
}

/**
 * The name under the cursor, or else the option or the call that the cursor is in.
 * @param {Glossary} glossary
 * @param {string} text
 * @param {number} offset
 */
export function helpAt(glossary, text, offset) {
  const end = offset + (text.slice(offset).match(/^\w*/)?.[0].length ?? 0);
  let code = blanked(text).slice(0, end);
  const word = code.match(/\w*$/)?.[0] ?? "";
  let member = candidates(glossary, code.slice(0, end - word.length)).find(
    ({ name }) => name === word,
  );
  for (let at = openBracket(code); !member && at >= 0; at = openBracket(code)) {
    const key = flattened(code.slice(at + 1)).match(/(\w+)\s*=[^,=]*$/)?.[1];
    member = optionsAt(glossary, code).find(({ name }) => name === key);
    code = code.slice(0, at);
    if (/\w\s*$/.test(code)) member ??= memberEnding(glossary, code);
  }
  return member?.detail ? member : undefined;
}
