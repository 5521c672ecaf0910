// A variation is a value: it is replaced, and never changed. With a revision of the sources it
// decides an artwork.

/**
 * All but the frame as the command line would write them.
 * @typedef {object} Variation
 * @property {string} seed
 * @property {Record<string, string>} reseeds A stream that has one is locked.
 * @property {Record<string, string>} set
 * @property {number} frame 0 for the last.
 * @property {Record<string, string>} [traits] What a keep's seed drew, which holds for that seed only.
 * @property {string} [kept] The keep whose own sources stand in for today's script.
 */

/** @type {Variation} */
export const FIRST = { seed: "1", reseeds: {}, set: {}, frame: 0 };

/**
 * Equal variations have equal addresses.
 * @param {Variation} variation
 */
export function addressOf({ seed, reseeds, set, traits = {}, kept, frame }) {
  const query = new URLSearchParams({ seed });
  for (const [prefix, table] of Object.entries({ reseed: reseeds, set, trait: traits }))
    for (const name of Object.keys(table).sort()) query.set(`${prefix}.${name}`, table[name]);
  if (kept) query.set("kept", kept);
  if (frame) query.set("frame", String(frame));
  return `#${query}`;
}

/**
 * @param {string} address
 * @returns {Variation}
 */
export function variationAt(address) {
  const query = [...new URLSearchParams(address.slice(1))];
  /** @param {string} prefix */
  const table = (prefix) =>
    Object.fromEntries(
      query
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, value]) => [key.slice(prefix.length), value]),
    );
  const { seed, frame, kept } = table("");
  return {
    seed: seed || "1",
    reseeds: table("reseed."),
    set: table("set."),
    traits: table("trait."),
    kept,
    frame: Math.max(0, Math.floor(Number(frame)) || 0),
  };
}

/**
 * @param {Variation} variation
 * @param {string} seed
 * @returns {Variation}
 */
export const withSeed = (variation, seed) => ({ ...variation, seed, traits: undefined });

/**
 * A word counts as 0.
 * @param {string} seed
 * @param {number} steps
 */
export const seedAfter = (seed, steps) =>
  String((/^-?\d+$/.test(seed) ? BigInt(seed) : 0n) + BigInt(steps));

/** @returns {string} A seed from 1 to 999,999. */
export const randomSeed = () => String(1 + Math.floor(Math.random() * 999999));

/**
 * A table with some entries replaced, or left out where they are null.
 * @template T
 * @param {Record<string, T>} table
 * @param {Record<string, T | null>} changes
 */
export const changed = (table, changes) =>
  /** @type {Record<string, T>} */ (
    Object.fromEntries(
      Object.entries({ ...table, ...changes }).filter(([, value]) => value !== null),
    )
  );

/**
 * Scripts choose the names, so "constructor" must not find an object's own.
 * @template T
 * @param {Record<string, T> | undefined} table
 * @param {string} name
 */
export const entry = (table, name) =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;

/** @param {Record<string, import("./types.js").Value>} values */
export const asTexts = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
