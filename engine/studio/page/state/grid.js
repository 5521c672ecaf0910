// Many variations at once. They are numbered from the one in hand, and those that are rejected or
// filtered out give their place to the next.
import { readFilter } from "./filters.js";
import { open } from "./history.js";
import { relativesOf, rolled } from "./relatives.js";
import { answerOf, keyOf } from "./results.js";
import { changed, entry, FIRST, seedAfter, withSeed } from "./variation.js";

/**
 * @import { State } from "./store.js"
 * @import { Variation } from "./variation.js"
 * @typedef {{ stream?: string, isAlike?: boolean }} Mode With neither, the seed varies.
 *
 * @typedef {object} Grid
 * @property {Mode} mode
 * @property {Variation} base The variation that has the number 0.
 * @property {Variation} [inHand] While this one is in hand, the base and the page stay.
 * @property {import("./relatives.js").Relative[]} relatives
 * @property {string} [relatedTo] The controls and streams that those vary, once the base has drawn.
 * @property {number} start The number at which its page begins, or ends if `way` is -1.
 * @property {number} way
 * @property {Set<number>} skipped
 * @property {number} revision That of `skipped`.
 * @property {Record<string, string>} filters As typed, by trait.
 * @property {number} count
 * @property {number} nudge From 0 to 1.
 * @property {number[]} size In CSS pixels.
 * @property {number} [pointed] The tile under the pointer, or with the focus.
 * @property {number} [peeked] The tile on which the pointer has rested.
 * @property {boolean} isStopped
 */

export const MOST_SKIPPED = 2000;

/** @returns {Grid} */
export const newGrid = () => ({
  mode: {},
  base: FIRST,
  relatives: [],
  start: 0,
  way: 1,
  skipped: new Set(),
  revision: 0,
  filters: {},
  count: 36,
  nudge: 0.25,
  size: [0, 0],
  isStopped: false,
});

/** @param {State} state */
export const traitsOf = ({ info }) => info?.controls.filter((control) => control.trait) ?? [];

/**
 * The filters as --where has them, and what is wrong with the first that cannot match.
 * @param {State} state
 */
export function conditionsOf(state) {
  const read = traitsOf(state).map((trait) =>
    readFilter(
      trait,
      entry(state.grid.filters, trait.name) ?? "",
      entry(state.grid.base.set, trait.name),
    ),
  );
  return {
    where: read.flatMap(({ where }) => where ?? []),
    problem: read.find(({ problem }) => problem)?.problem,
  };
}

/**
 * The number of columns with which the thumbnails come out largest.
 * @param {State} state
 */
export function columnsOf({ info, grid: { count, size } }) {
  const { width, height } = info?.size ?? { width: 1, height: 1 };
  /** @param {number} cols */
  const scale = (cols) =>
    Math.min(size[0] / cols / width, (size[1] / (count / cols) - 24) / height);
  return [2, 3, 4, 6, 8, 9, 12, 18]
    .filter((cols) => count % cols === 0)
    .reduce((best, cols) => (scale(cols) > scale(best) ? cols : best));
}

/** @param {State} state */
export function gridViews(state) {
  const [{ size, count }, cols, { where }] = [state.grid, columnsOf(state), conditionsOf(state)];
  /** @type {(across: number, down: number) => number[]} */
  const fit = (across, down) =>
    [size[0] * across, size[1] * down].map((side) => Math.round(side * state.stage.ratio));
  return {
    draft: { fit: fit(0.7 / cols, (0.7 * cols) / count), draft: true, where },
    sharp: { fit: fit(1 / cols, cols / count), where },
    peek: { fit: fit(0.45, 0.9) },
  };
}

/**
 * @param {Grid} grid
 * @param {number} index
 * @returns {import("./relatives.js").Relative | undefined}
 */
function candidate({ mode: { stream, isAlike }, base, relatives }, index) {
  if (isAlike) return relatives[index];
  if (stream !== undefined)
    return rolled(base, stream, seedAfter(entry(base.reseeds, stream) ?? base.seed, index));
  const seed = seedAfter(base.seed, index);
  return { variation: withSeed(base, seed), label: seed };
}

/**
 * In order, each with its best result so far.
 * @param {State} state
 */
export function tilesOf(state) {
  const [{ grid, results }, views] = [state, gridViews(state)];
  const tiles = [];
  if (state.view !== "grid" || !grid.size[0] || conditionsOf(state).problem) return [];
  const isWithinReach = (/** @type {number} */ index) =>
    Math.abs(index - grid.start) < grid.count + MOST_SKIPPED;
  for (
    let index = grid.start;
    tiles.length < grid.count && isWithinReach(index);
    index += grid.way
  ) {
    if (grid.skipped.has(index)) continue;
    const found = candidate(grid, index);
    if (!found) break;
    const sharp = results.get(keyOf(found.variation, views.sharp));
    const result = sharp ?? results.get(keyOf(found.variation, views.draft));
    tiles.push({ ...found, index, result, isSettled: Boolean(sharp || (result && !result.png)) });
  }
  return grid.way < 0 ? tiles.reverse() : tiles;
}

/**
 * Starts afresh when the variation has changed, and passes over the tiles that turn out unwanted.
 * @param {State} state
 */
export function followVariation(state) {
  if (state.view !== "grid") return;
  const { grid, variation } = state;
  const [afresh, none] = [
    { start: 0, way: 1 },
    { relatives: [], relatedTo: undefined },
  ];
  if (grid.inHand !== variation)
    changeGrid(state, { ...afresh, ...none, base: variation, inHand: variation });
  const answer = answerOf(state);
  if (grid.mode.isAlike && answer?.png && answer.info) {
    const { info } = answer;
    const relatedTo = JSON.stringify([info.controls, info.streams]);
    if (relatedTo !== state.grid.relatedTo)
      changeGrid(state, {
        ...afresh,
        relatedTo,
        relatives: relativesOf(variation, info, grid.nudge),
      });
  }
  if (grid.revision !== state.revision) changeGrid(state, { revision: state.revision });
  // A script that has no such trait for this seed was never asked about it.
  const names = traitsOf(state)
    .map(({ name }) => name)
    .filter((name) => entry(grid.filters, name));
  for (let known = -1; known < state.grid.skipped.size; ) {
    known = state.grid.skipped.size;
    for (const { index, result } of tilesOf(state)) {
      const lacks =
        result?.png &&
        names.some((name) => !result.info?.controls.some((one) => one.name === name));
      if (lacks || result?.outcome === "rejected" || result?.outcome === "unwanted")
        state.grid.skipped.add(index);
    }
  }
}

/**
 * @param {State} state
 * @param {Partial<Grid>} changes
 */
export function changeGrid(state, changes) {
  state.grid = {
    ...state.grid,
    skipped: new Set(),
    peeked: undefined,
    isStopped: false,
    ...changes,
  };
}

/**
 * @param {State} state
 * @param {Mode} mode
 */
export function openGrid(state, mode) {
  const isSame =
    !mode.isAlike && !state.grid.mode.isAlike && mode.stream === state.grid.mode.stream;
  Object.assign(state, { view: "grid", isPlaying: false, stopped: undefined });
  changeGrid(state, { mode, pointed: undefined, inHand: isSame ? state.grid.inHand : undefined });
}

/**
 * @param {State} state
 * @param {string} name
 * @param {string} text
 */
export const setFilter = (state, name, text) =>
  changeGrid(state, {
    filters: changed(state.grid.filters, { [name]: text.trim() || null }),
    start: 0,
    way: 1,
  });

/**
 * The new page begins just past the last tile on that side, so none comes twice.
 * @param {State} state
 * @param {number} way
 */
export function turnPage(state, way) {
  const { grid } = state;
  const start =
    (tilesOf(state).at(way > 0 ? -1 : 0)?.index ?? grid.start + way * MOST_SKIPPED) + way;
  if (candidate(grid, start)) changeGrid(state, { start, way, skipped: grid.skipped });
}

/**
 * @param {State} state
 * @param {Pick<Grid, "pointed" | "peeked"> | Pick<Grid, "size"> | Pick<Grid, "isStopped">} changes
 */
export function noteGrid(state, changes) {
  state.grid = { ...state.grid, ...changes };
}

/**
 * @param {State} state
 * @param {Variation} variation
 */
export function openTile(state, variation) {
  open(state, variation);
  state.view = "picture";
  state.grid = { ...state.grid, inHand: variation };
}
