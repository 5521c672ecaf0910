// The near relatives of a variation.
import { isPlace } from "./stage.js";
import { limited, notchOf, stepped } from "./values.js";
import { addressOf, entry, randomSeed } from "./variation.js";

/**
 * @import { Control, Info } from "./types.js"
 * @import { Variation } from "./variation.js"
 * @typedef {{ variation: Variation, label: string }} Relative
 */

const [MOST_RELATIVES, MOST_TRIES] = [360, 2000];

/**
 * @param {Variation} base
 * @param {string} stream
 * @param {string} seed
 * @returns {Relative}
 */
export const rolled = (base, stream, seed) => ({
  variation: { ...base, reseeds: { ...base.reseeds, [stream]: seed } },
  label: `${stream} ${seed}`,
});

/**
 * @template T
 * @param {T[]} list
 */
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

/**
 * Another value, or undefined if it has none. A choice changes less often the smaller the amount.
 * @param {Control} control
 * @param {Info} info
 * @param {number} amount From 0 to 1.
 */
function nudged(control, info, amount) {
  const { type, value, choices, min, max } = control;
  const swing = () => anyOf([-1, 1]) * amount * (0.25 + 0.75 * Math.random());
  if (choices || type === "boolean")
    return Math.random() < 2 * amount
      ? anyOf((choices ?? [true, false]).filter((one) => one !== value))
      : undefined;
  if (type === "color")
    return String(value).replace(/\w\w/g, (pair, at) =>
      at > 6
        ? pair
        : Math.round(Math.min(255, Math.max(0, parseInt(pair, 16) + 128 * swing())))
            .toString(16)
            .padStart(2, "0"),
    );
  if (Array.isArray(value)) {
    const reach = isPlace(control, info) ? info.size.width / 2 : Math.hypot(...value) / 2 || 1;
    return value.map((at) => Number((at + reach * swing()).toPrecision(4)));
  }
  if (typeof value !== "number") return undefined;
  const by =
    (swing() * (min !== undefined && max !== undefined ? max - min : Math.abs(value) || 1)) /
    notchOf(control);
  const way =
    limited(control, value + Math.sign(by) * notchOf(control)) === value
      ? -Math.sign(by)
      : Math.sign(by);
  return stepped(control, value, way * Math.max(1, Math.round(Math.abs(by))));
}

/**
 * One stream rolled again, or one or two values nudged. Pinned traits and locked streams stay.
 * @param {Variation} base
 * @param {Info} info
 * @param {number} amount
 * @returns {Relative}
 */
function relative(base, info, amount) {
  const streams = info.streams.filter((name) => entry(base.reseeds, name) === undefined);
  const changes = info.controls
    .filter(
      ({ trait, name }) => !trait || (trait === "drawn" && entry(base.set, name) === undefined),
    )
    .map((control) => ({ control, value: nudged(control, info, amount), order: Math.random() }))
    .filter(({ control, value }) => value !== undefined && String(value) !== String(control.value))
    .sort((one, other) => one.order - other.order)
    .slice(0, anyOf([1, 2]))
    .map(({ control, value }) => [control.name, String(value)]);
  if (streams.length && (!changes.length || Math.random() < 1 / 3))
    return rolled(base, anyOf(streams), randomSeed());
  return {
    variation: { ...base, set: { ...base.set, ...Object.fromEntries(changes) } },
    label: changes.map((change) => change.join(" ")).join(", "),
  };
}

/**
 * No two are the same, so a script with few choices has few.
 * @param {Variation} base
 * @param {Info} info
 * @param {number} amount
 */
export function relativesOf(base, info, amount) {
  /** @type {Map<string, Relative>} */
  const found = new Map();
  for (let tries = 0; tries < MOST_TRIES && found.size < MOST_RELATIVES; tries++) {
    const one = relative(base, info, amount);
    if (one.label) found.set(addressOf(one.variation), one);
  }
  return [...found.values()];
}
