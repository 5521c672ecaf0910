// Opening, deleting and choosing among the keeps.
import { open } from "./history.js";
import { answerOf, checkOf } from "./results.js";
import { asTexts, changed, entry } from "./variation.js";

/**
 * @import { State } from "./store.js"
 * @import { Keep } from "./types.js"
 */

/** @param {{ name: string }} keep */
export const numberOf = ({ name }) => parseInt(name, 10);

/**
 * From its own sources.
 * @param {Keep} keep
 * @returns {import("./variation.js").Variation}
 */
export const asKept = ({ seeds, params, moment, name }) => ({
  ...seeds,
  set: asTexts(params),
  frame: moment?.frame ?? 0,
  kept: name,
});

/**
 * @param {State} state
 * @param {Keep} keep
 */
export function openAsKept(state, keep) {
  open(state, asKept(keep));
  state.view = "picture";
}

/**
 * @param {State} state
 * @param {Keep} keep
 */
export function openOnScript(state, keep) {
  const drawn = Object.entries(keep.traits ?? {}).filter(
    ([name]) => entry(keep.params, name) === undefined,
  );
  open(state, { ...asKept(keep), traits: asTexts(Object.fromEntries(drawn)), kept: undefined });
  state.opened = { keep, variation: state.variation, isResolved: false };
  state.view = "picture";
}

/**
 * The seed and the values in hand stay.
 * @param {State} state
 */
export function useTodaysScript(state) {
  const keep = state.keeps.find(({ name }) => name === state.variation.kept);
  open(state, { ...state.variation, kept: undefined });
  state.opened = keep && { keep, variation: state.variation, isResolved: false };
}

/**
 * A keep records every value. Once the script has said what its own are, only those that differ
 * stay set, so that later edits to the rest show.
 * @param {State} state
 */
export function resolveOpened(state) {
  const [{ opened, variation }, answer] = [state, answerOf(state)];
  if (!opened || opened.isResolved || variation.kept || answer?.outcome !== "done" || !answer.info)
    return;
  const changes = answer.info.controls.map(({ name, trait, value, given, default: usual }) => {
    const isUsual =
      !trait &&
      String(value) === String(usual) &&
      String(entry(opened.keep.params, name)) === String(usual);
    return [name, given && !isUsual ? (entry(variation.set, name) ?? String(value)) : null];
  });
  state.variation = {
    ...variation,
    set: changed(variation.set, Object.fromEntries(changes)),
    traits: undefined,
  };
  state.opened =
    variation === opened.variation
      ? { ...opened, variation: state.variation, isResolved: true }
      : undefined;
}

/**
 * Why a keep that was opened on today's script is not the same artwork, or "" if it is.
 * @param {State} state
 */
export function differencesOf(state) {
  const [{ opened }, today] = [state, checkOf(state)];
  if (opened?.variation !== state.variation || !today || today.digest === opened.keep.digest)
    return "";
  const { keep } = opened;
  /** @param {"files" | "fonts" | "libraries"} kind */
  const altered = (kind) =>
    Object.keys({ ...keep[kind], ...(kind === "libraries" ? {} : today[kind]) })
      .filter((name) => keep[kind]?.[name] !== today[kind]?.[name])
      .map((name) => `${name} has changed`);
  const reasons = [
    ...(keep.script.sha256 === today.script.sha256 ? [] : ["the script has changed"]),
    ...altered("files"),
    ...altered("fonts"),
    ...altered("libraries"),
    ...Object.keys(keep.params)
      .filter((name) => !today.controls.some((one) => one.name === name))
      .map((name) => `${name} no longer applies`),
  ];
  return reasons.join(", ") || "its values differ, or craze has changed";
}

/**
 * @param {State} state
 * @param {Keep[]} keeps
 */
export function takeKeeps(state, keeps) {
  const isThere = (/** @type {string} */ name) => keeps.some((keep) => keep.name === name);
  const { kept } = state.variation;
  if (kept && !isThere(kept)) state.variation = { ...state.variation, kept: undefined };
  state.past = state.past.filter(({ variation }) => !variation.kept || isThere(variation.kept));
  Object.assign(state, {
    keeps,
    chosen: state.chosen.filter(isThere),
    compared: state.compared.filter(isThere),
  });
}

/**
 * @param {State} state
 * @param {Keep} keep
 */
export function forgetDeleted(state, keep) {
  state.deleted = state.deleted.filter(({ name }) => name !== keep.name);
}

/**
 * @param {State} state
 * @param {Keep} keep
 */
export function deleteKeep(state, keep) {
  if (state.deleted.some(({ name }) => name === keep.name)) return;
  state.deleted = [...state.deleted, keep];
  state.orders.push({
    route: "discard",
    body: { name: keep.name },
    otherwise: (now, text) => {
      forgetDeleted(now, keep);
      now.toast = { text };
    },
  });
}

/**
 * @param {State} state
 * @param {Keep} keep
 */
export function restoreKeep(state, keep) {
  state.orders.push({
    route: "discard",
    body: { name: keep.name, undo: true },
    then: (now) => forgetDeleted(now, keep),
  });
}

/**
 * @param {State} state
 * @param {"chosen" | "compared"} list
 * @param {string} name
 */
export function toggleKeep(state, list, name) {
  state[list] = state[list].includes(name)
    ? state[list].filter((one) => one !== name)
    : [...state[list], name];
}

/** @param {State} state */
export function endComparing(state) {
  state.compared = [];
}
