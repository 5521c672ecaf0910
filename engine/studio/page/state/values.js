// A control's value as text, both ways.

/** @typedef {import("./types.js").Control} Control */

/** @param {number} number */
const tidy = (number) => Number(number.toPrecision(12));

/**
 * A comma is a decimal mark, unless it might as well be a thousands' one.
 * @param {string} text
 * @returns {{ number?: number, problem?: string }}
 */
export function readNumber(text) {
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text))
    return {
      problem: `“${text}” could be ${text.replace(",", "")} or ${Number(text.replace(",", "."))}. Type one of those.`,
    };
  const number = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text)
    ? Number(text.replace(",", "."))
    : NaN;
  return Number.isFinite(number)
    ? { number }
    : { problem: `“${text}” is not a number. Type digits alone, with no unit.` };
}

/**
 * @param {Control} control
 * @param {number} number
 */
export const limited = ({ min = -Infinity, max = Infinity }, number) =>
  Math.min(max, Math.max(min, number));

/**
 * How far an arrow key or a slider moves a number.
 * @param {Control} control
 */
export function notchOf({ min, max, step, trait, default: usual }) {
  if (step) return step;
  const span = min !== undefined && max !== undefined ? max - min : undefined;
  const isWhole = !trait && [min ?? 0, max ?? 0, usual].every(Number.isInteger) && (span ?? 3) >= 3;
  return isWhole
    ? 1
    : 10 ** Math.floor(Math.log10((span ?? 10 * Math.abs(Number(usual))) / 100 || 0.01));
}

/**
 * @param {Control} control
 * @param {number} from
 * @param {number} notches
 */
export const stepped = (control, from, notches) =>
  String(limited(control, tidy(from + notches * notchOf(control))));

/** @param {Control} control */
export const shown = ({ type, value }) =>
  type === "point"
    ? [value]
        .flat()
        .flatMap((at) => (typeof at === "number" ? String(tidy(at)) : String(at).split(",")))
        .join(", ")
    : String(value);

/**
 * The nearest number that a control's own step reaches.
 * @param {Control} control
 * @param {number} number
 */
function snapped(control, number) {
  const { step, min = Number(control.default) } = control;
  return limited(control, step ? tidy(min + Math.round((number - min) / step) * step) : number);
}

/**
 * As --set takes it, or else why it cannot be read.
 * @param {Control} control
 * @param {string} typed
 * @returns {{ value?: string, problem?: string }}
 */
export function read(control, typed) {
  const text = typed.trim();
  if (control.type === "number") {
    const { number, problem } = readNumber(text);
    return number === undefined ? { problem } : { value: String(snapped(control, number)) };
  }
  if (control.type === "color") {
    const value = [text, `#${text}`].find((color) => CSS.supports("color", color));
    return value
      ? { value }
      : { problem: `“${text}” is not a colour. Type one such as #0a6e6e or teal.` };
  }
  if (control.type !== "point") return { value: typed };
  // With a space or a semicolon between the two, a comma within one is a decimal comma.
  const parts = text
    .split(/[;\s]/.test(text) ? /\s*[,;]?\s+|\s*;\s*/ : ",")
    .map((part) => readNumber(part).number);
  return parts.length === 2 && !parts.includes(undefined)
    ? { value: String(parts) }
    : { problem: `“${text}” is not a point. Type two numbers, as in 10, 20.` };
}
