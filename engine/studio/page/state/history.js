// Actions that change the variation, and the way back.
import { answerOf, controlsOf, framesOf, isBook } from "./results.js";
import { read } from "./values.js";
import { addressOf, changed, entry, randomSeed, seedAfter, withSeed } from "./variation.js";

/**
 * @import { State } from "./store.js"
 * @import { Variation } from "./variation.js"
 * @typedef {{ variation: Variation, tuned: State["tuned"] }} Step
 * @typedef {object} Seek See passOverRejected.
 * @property {number} way
 * @property {number} left
 * @property {Step & { past: Step[] }} [from] Where Back was pressed.
 */

const [MOST_STEPS, MOST_PASSED_OVER] = [200, 200];

/**
 * A step that Back undoes.
 * @param {State} state
 * @param {Variation} variation
 */
export function open(state, variation) {
  if (addressOf(variation) !== addressOf(state.variation)) {
    state.past = [
      ...state.past.slice(1 - MOST_STEPS),
      { variation: state.variation, tuned: state.tuned },
    ];
    state.tuned = {};
  }
  Object.assign(state, { variation, seek: undefined, unread: {} });
}

/**
 * Restores the variation that was left. The values tuned since come along, so none is lost.
 * @param {State} state
 */
export function goBack(state) {
  const step = state.past.at(-1);
  if (!step) return;
  const { past, variation, tuned } = state;
  const from = state.seek?.from ?? { past, variation, tuned };
  state.past = state.past.slice(0, -1);
  state.variation = { ...step.variation, set: changed(step.variation.set, state.tuned) };
  state.tuned = { ...step.tuned, ...state.tuned };
  state.seek = { way: 0, left: MOST_PASSED_OVER, from };
}

/**
 * @param {State} state
 * @param {string} typed
 */
export function typeSeed(state, typed) {
  const seed = typed.trim() === "random" ? randomSeed() : typed.trim() || "1";
  if (seed !== state.variation.seed) open(state, withSeed(state.variation, seed));
}

/**
 * @param {State} state
 * @param {number} way
 */
export function stepSeed(state, way, seed = seedAfter(state.variation.seed, way)) {
  open(state, withSeed(state.variation, seed));
  state.seek = { way, left: MOST_PASSED_OVER };
}

/** @param {State} state */
export const rollSeed = (state) => stepSeed(state, 1, randomSeed());

/**
 * A step goes on the same way, or further back for 0, until the script accepts a seed. Its first
 * verdict ends that, and so does any other change, so that a save never moves the seed. If Back
 * finds none, it returns to where it began, with the way back whole.
 * @param {State} state
 */
export function passOverRejected(state) {
  for (let seek; (seek = state.seek) && answerOf(state); ) {
    if (answerOf(state)?.outcome !== "rejected" || !seek.left) state.seek = undefined;
    else if (!seek.way && state.past.length) goBack(state);
    else if (!seek.way) {
      const toast = { text: "The script now rejects every earlier variation." };
      Object.assign(state, seek.from, { seek: undefined, toast });
    } else {
      state.variation = withSeed(state.variation, seedAfter(state.variation.seed, seek.way));
      state.seek = { ...seek, left: seek.left - 1 };
    }
  }
}

/**
 * @param {State} state
 * @param {string} name
 * @param {string | null} text Null for the script's own value.
 */
export function setValue(state, name, text) {
  state.variation = { ...state.variation, set: changed(state.variation.set, { [name]: text }) };
  state.tuned = { ...state.tuned, [name]: text };
  state.unread = changed(state.unread, { [name]: null });
  state.seek = undefined;
}

/**
 * Text that cannot be read stays in its field, with the reason, until it is mended or given up.
 * @param {State} state
 * @param {import("./types.js").Control} control
 * @param {string} text
 */
export function typeValue(state, control, text) {
  const { value, problem = "" } = read(control, text);
  if (value !== undefined) setValue(state, control.name, value);
  else state.unread = { ...state.unread, [control.name]: { text, problem } };
}

/**
 * @param {State} state
 * @param {string} name
 */
export function giveUpTyping(state, name) {
  state.unread = changed(state.unread, { [name]: null });
}

/**
 * Pinned traits stay.
 * @param {State} state
 */
export function resetParameters(state) {
  const { set } = state.variation;
  const pinned = controlsOf(state).filter(
    ({ trait, name }) => trait && entry(set, name) !== undefined,
  );
  open(state, {
    ...state.variation,
    set: Object.fromEntries(pinned.map(({ name }) => [name, set[name]])),
  });
}

/**
 * @param {State} state
 * @param {string} name
 * @param {string | null} seed Null unlocks it.
 */
export const lockStream = (state, name, seed) =>
  open(state, { ...state.variation, reseeds: changed(state.variation.reseeds, { [name]: seed }) });

/**
 * @param {State} state
 * @param {number} frame
 */
export function showFrame(state, frame) {
  state.variation = { ...state.variation, frame };
  state.isPlaying = false;
}

/**
 * @param {State} state
 * @param {number} steps
 */
export function frameAfter(state, steps) {
  const frames = framesOf(state);
  const shown = Math.min(state.variation.frame || (isBook(state) ? 1 : frames), frames);
  return ((shown - 1 + steps + frames) % frames) + 1;
}

/**
 * @param {State} state
 * @param {number} steps
 */
export function stepFrame(state, steps) {
  if (framesOf(state)) showFrame(state, frameAfter(state, steps));
}

/** @param {State} state */
export function togglePlaying(state) {
  state.isPlaying = !state.isPlaying && framesOf(state) > 0 && state.view === "picture";
  if (state.isPlaying) state.stopped = undefined;
}

/**
 * Moves on once the next frame has come. Frames are kept, so a second lap runs at full speed.
 * @param {State} state
 */
export function playFrame(state) {
  if (!framesOf(state)) state.isPlaying = false;
  if (!state.isPlaying) return;
  const next = { ...state.variation, frame: frameAfter(state, 1) };
  const outcome = answerOf(state, next)?.outcome;
  if (!outcome || outcome === "coarse") return;
  state.variation = next;
  state.isPlaying = outcome === "done";
}
