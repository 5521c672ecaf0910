// A control's value as text, both ways.

/** @typedef {import("./api.js").Control} Control */

/** @param {number} number */
const tidy = (number) => Number(number.toPrecision(12));

/** @param {string} text */
const readNumber = (text) =>
  /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;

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
        .map((at) => (typeof at === "number" ? tidy(at) : at))
        .join(", ")
    : String(value);

/**
 * As --set takes it, or undefined if it cannot be read.
 * @param {Control} control
 * @param {string} typed
 */
export function read(control, typed) {
  const text = typed.trim();
  if (control.type === "number")
    return Number.isFinite(readNumber(text))
      ? String(limited(control, readNumber(text)))
      : undefined;
  if (control.type === "color")
    return [text, `#${text}`].find((color) => CSS.supports("color", color));
  if (control.type !== "point") return typed;
  // With a space or a semicolon between the two, a comma within one is a decimal comma.
  const parts = text.split(/[;\s]/.test(text) ? /\s*[,;]?\s+|\s*;\s*/ : ",").map(readNumber);
  return parts.length === 2 && parts.every(Number.isFinite) ? String(parts) : undefined;
}
