// What the grid shows: other seeds, other rolls of one stream, or near relatives.
import { isPlace } from "./stage.js";
import { randomSeed, seedAfter, state } from "./state.js";
import { limited, notchOf, stepped } from "./values.js";

/**
 * @typedef {import("./state.js").Settings} Settings
 * @typedef {import("./api.js").Control} Control
 * @typedef {{ settings: Settings, label: string }} Variation
 */

/**
 * @param {Settings} base
 * @param {string} stream
 * @param {string} seed
 * @returns {Variation}
 */
const rolled = (base, stream, seed) => ({
  settings: { ...base, reseeds: { ...base.reseeds, [stream]: seed } },
  label: `${stream} ${seed}`,
});

/**
 * @param {Settings} base
 * @param {string | undefined} stream The one that varies. Otherwise the seed does.
 * @param {number} steps
 * @returns {Variation}
 */
export function inOrder(base, stream, steps) {
  const seed = seedAfter(
    stream !== undefined && Object.hasOwn(base.reseeds, stream) ? base.reseeds[stream] : base.seed,
    steps,
  );
  return stream === undefined
    ? { settings: { ...base, seed }, label: seed }
    : rolled(base, stream, seed);
}

/**
 * @template T
 * @param {T[]} list
 */
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

/**
 * Another value, or undefined if it has none. A choice changes less often the smaller the amount.
 * @param {Control} control
 * @param {number} amount From 0 to 1.
 */
function nudged(control, amount) {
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
  if (Array.isArray(value) && state.info) {
    const reach = isPlace(control, state.info)
      ? state.info.size.width / 2
      : Math.hypot(...value) / 2 || 1;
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
 * One stream rolled again, or one or two values nudged.
 * @param {Settings} base
 * @param {number} amount
 * @returns {Variation}
 */
export function relative(base, amount) {
  const { controls = [], streams = [] } = state.info ?? {};
  const changes = controls
    .filter((control) => control.trait !== "recorded")
    .map((control) => ({ name: control.name, text: nudged(control, amount), order: Math.random() }))
    .filter(({ text }) => text !== undefined)
    .sort((one, other) => one.order - other.order)
    .slice(0, anyOf([1, 2]))
    .map(({ name, text }) => [name, String(text)]);
  if (streams.length && (!changes.length || Math.random() < 1 / 3))
    return rolled(base, anyOf(streams), randomSeed());
  return {
    settings: { ...base, set: { ...base.set, ...Object.fromEntries(changes) } },
    label: changes.map((change) => change.join(" ")).join(", ") || "the same",
  };
}
