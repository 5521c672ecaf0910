// What the server has worked out, and which of it belongs to the variation in hand.
import { visiblePart, wholeFit } from "./stage.js";
import { addressOf, entry } from "./variation.js";

/**
 * @import { State } from "./store.js"
 * @import { Control, Result } from "./types.js"
 * @import { Variation } from "./variation.js"
 */

const [MOST_RESULTS, MOST_BYTES] = [2000, 300e6];

/**
 * A key begins with the variation's address, which has no space in it.
 * @param {Variation} variation
 * @param {object} view
 */
export const keyOf = (variation, view) => `${addressOf(variation)} ${JSON.stringify(view)}`;

/** @param {Result} result */
export const viewOf = ({ key }) => JSON.parse(key.slice(key.indexOf(" ")));

/**
 * All that decides the artwork in hand.
 * @param {State} state
 */
export const subjectOf = (state) => `${state.revision} ${addressOf(state.variation)}`;

/**
 * @param {State} state
 * @param {Result | undefined} result
 */
export const isCurrent = (state, result, variation = state.variation) =>
  result?.revision === state.revision && result.key.startsWith(`${addressOf(variation)} `);

/** @param {Result | undefined} result */
export const isFinal = (result) => result !== undefined && result.outcome !== "coarse";

/**
 * The whole picture of a variation, or why there is none, once the script has run.
 * @param {State} state
 */
export const answerOf = (state, variation = state.variation) =>
  state.results.get(keyOf(variation, { fit: wholeFit(state) }));

/** @param {State} state */
export const checkOf = (state) => state.results.get(keyOf(state.variation, { checks: true }))?.info;

/** @param {State} state */
export const isStopped = (state) => state.stopped === subjectOf(state);

/** @param {State} state */
export const framesOf = (state) => state.info?.animation?.frames ?? 0;

/**
 * With the variation's values, whether or not the script has run with them yet.
 * @param {State} state
 * @returns {Control[]}
 */
export function controlsOf(state) {
  const answer = answerOf(state);
  const exact = answer?.info?.controls ?? [];
  if (answer?.info && answer.outcome !== "rejected") return exact;
  // A run that rejects its seed ends before the later controls, whose values hold for other seeds.
  const { set, traits } = state.variation;
  const others = (state.info?.controls ?? [])
    .filter(({ name }) => !exact.some((one) => one.name === name))
    .map((control) => {
      if (control.trait === "recorded") return control;
      const text = entry(set, control.name);
      const value = text ?? entry(traits, control.name) ?? control.default;
      return { ...control, given: text !== undefined, value };
    });
  return [...exact, ...others];
}

/**
 * @param {State} state
 * @param {number} revision
 */
export function reachRevision(state, revision) {
  if (revision <= state.revision) return;
  Object.assign(state, { revision, results: new Map(), seek: undefined });
}

/**
 * @param {State} state
 * @param {string} slot
 * @param {Result} result
 */
export function takeResult(state, slot, result) {
  reachRevision(state, result.revision);
  const { results } = state;
  // During a drag, an overtaken picture is still newer than the one on show.
  if (slot === "picture" && result.png && state.isDragging) show(state, result);
  if (result.revision < state.revision) return;
  if (slot === "detail" && result.png) state.detail = result;
  if (!isFinal(result) && isFinal(results.get(result.key))) return;
  results.delete(result.key);
  results.set(result.key, result);
  let bytes = 0;
  for (const { png = "" } of results.values()) bytes += png.length;
  for (const [key, old] of results) {
    if (results.size <= MOST_RESULTS && bytes <= MOST_BYTES) break;
    if (old === state.shown) continue;
    results.delete(key);
    bytes -= old.png?.length ?? 0;
  }
}

/**
 * @param {State} state
 * @param {Result} result
 */
function show(state, result) {
  Object.assign(state, { shown: result, info: result.info });
}

/**
 * After an error the last good picture stays. So does a sharp one while the window is resized.
 * @param {State} state
 */
export function showAnswer(state) {
  const answer = answerOf(state);
  const isWorse = !isFinal(answer) && isFinal(state.shown) && isCurrent(state, state.shown);
  if (answer?.png && !isWorse) show(state, answer);
  const part = visiblePart(state);
  const detail = part && state.results.get(keyOf(state.variation, part));
  if (detail?.png) state.detail = detail;
  if (!isStopped(state)) state.stopped = undefined;
}

/**
 * A book's pages are its frames.
 * @param {State} state
 */
export const isBook = (state) => Boolean(state.info?.animation?.pages);
