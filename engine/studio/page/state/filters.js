// From what is typed in a grid's filter to the conditions of --where.
import { readNumber } from "./values.js";

/**
 * A number may be compared, as in ">3", or given a range, as in "3..5" or "3-5".
 * @param {import("./types.js").Control} trait
 * @param {string} text
 * @param {string} [pinned] The trait's value in every tile, if it has been set.
 * @returns {{ where?: string[], problem?: string }}
 */
export function readFilter({ name, type, choices, min = -Infinity, max = Infinity }, text, pinned) {
  if (!text) return {};
  if (pinned !== undefined)
    return { problem: `${name} is pinned to ${pinned} in every tile. Unpin it to filter by it.` };
  const [, test = "=", rest] = text.match(/^(<=|>=|!=|[<>=])?\s*(.*)$/s) ?? [];
  if (type !== "number" || choices)
    return /[<>]/.test(test)
      ? { problem: `${name} is no number, so it cannot be compared with ${test}.` }
      : { where: [`${name}${test}${rest}`] };
  const ends = (test === "=" &&
    rest.match(/^(.*?\d)\s*(?:\.\.\.?|[-–…]|to)\s*(.+)$/)?.slice(1)) || [rest];
  const numbers = ends.map((end) => readNumber(end).number ?? NaN).sort((a, b) => a - b);
  if (numbers.some(Number.isNaN))
    return { problem: `Cannot read “${text}”. Filter ${name} as in 3, >3 or 3..5.` };
  const [low, high = low] = numbers;
  const isAbove = !/[<!]/.test(test) && (test === ">" ? low >= max : low > max);
  const isBelow = !/[>!]/.test(test) && (test === "<" ? high <= min : high < min);
  if (isAbove || isBelow)
    return { problem: `No seed can match “${text}”: ${name} runs from ${min} to ${max}.` };
  return {
    where: numbers.length > 1 ? [`${name}>=${low}`, `${name}<=${high}`] : [`${name}${test}${low}`],
  };
}
