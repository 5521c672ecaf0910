// The variation on show. It lives in the address, so Back, reloading and bookmarks all work.
import { post } from "./api.js";

/**
 * All as the command line would write them.
 * @typedef {object} Settings
 * @property {string} seed
 * @property {Record<string, string>} reseeds A stream that has one is locked.
 * @property {Record<string, string>} set
 * @property {string} [kept] The keep whose own sources stand in for today's script.
 */

export const state = {
  /** @type {Settings} */
  settings: { seed: "1", reseeds: {}, set: {} },
  heading: 0, // The way that the seed was stepped, in which rejected seeds are passed over.
  frame: 0, // 0 for the last.
  /** @type {import("./api.js").Info | undefined} What the last good run said of the script. */
  info: undefined,
};

/** Sends "settings" and "frame". */
export const changes = new EventTarget();

export function address() {
  const { seed, reseeds, set, kept } = state.settings;
  const query = new URLSearchParams({ seed });
  for (const [name, value] of Object.entries(reseeds)) query.set(`reseed.${name}`, value);
  for (const [name, value] of Object.entries(set)) query.set(`set.${name}`, value);
  if (kept) query.set("kept", kept);
  if (state.frame) query.set("frame", String(state.frame));
  return `#${query}`;
}

let addressTimer = 0;

// Browsers refuse a burst of changes to the history, as a dragged slider would make.
function writeAddressSoon() {
  addressTimer ||= window.setTimeout(() => {
    addressTimer = 0;
    history.replaceState(history.state, "", address());
    post("remember", { variation: address() }).catch(() => {});
  }, 150);
}

export function readAddress() {
  const query = [...new URLSearchParams(location.hash.slice(1))];
  /** @param {string} prefix */
  const table = (prefix) =>
    Object.fromEntries(
      query
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, value]) => [key.slice(prefix.length), value]),
    );
  const { seed, frame, kept } = table("");
  state.heading = 0;
  state.settings = { seed: seed || "1", reseeds: table("reseed."), set: table("set."), kept };
  writeAddressSoon();
  state.frame = Math.max(0, Math.floor(Number(frame)) || 0);
  changes.dispatchEvent(new Event("settings"));
}

/**
 * @param {Partial<Settings>} settings
 * @param {boolean} isStep Whether Back should undo it.
 * @param {number} heading
 */
export function update(settings, isStep = false, heading = 0) {
  if (isStep) history.replaceState(history.state, "", address());
  state.settings = { ...state.settings, ...settings };
  state.heading = heading;
  if (isStep) history.pushState("step", "", address());
  writeAddressSoon();
  changes.dispatchEvent(new Event("settings"));
}

let isGoingBack = false;
addEventListener("popstate", () => (isGoingBack = false));

/** The first variation has no step behind it, so this never leaves the studio. */
export function goBack() {
  if (history.state !== "step" || isGoingBack) return;
  isGoingBack = true;
  history.back();
}

/**
 * @param {string} name
 * @param {string} text
 */
export const setValue = (name, text) => update({ set: { ...state.settings.set, [name]: text } });

/** @param {number} frame */
export function showFrame(frame) {
  state.frame = frame;
  writeAddressSoon();
  changes.dispatchEvent(new Event("frame"));
}

/**
 * @param {Record<string, string>} table
 * @param {string} name
 */
export const without = (table, name) =>
  Object.fromEntries(Object.entries(table).filter(([key]) => key !== name));

export const randomSeed = () => String(1 + Math.floor(Math.random() * 999999));

/**
 * A word counts as 0.
 * @param {string} seed
 * @param {number} steps
 */
export const seedAfter = (seed, steps) =>
  String((/^-?\d+$/.test(seed) ? BigInt(seed) : 0n) + BigInt(steps));

/** The settings that the script takes, for a command line. */
export function commandSettings() {
  const { seed, reseeds, set, kept } = state.settings;
  const { controls = [], streams = [], animation } = state.info ?? {};
  // A keep brings settings of its own, so then every one must be spelled out.
  const given = controls.filter(
    (control) => control.trait !== "recorded" && (kept || control.given),
  );
  return {
    seed,
    kept,
    reseeds: Object.fromEntries(
      streams
        .filter((name) => kept || Object.hasOwn(reseeds, name))
        .map((name) => [name, reseeds[name] ?? seed]),
    ),
    set: Object.fromEntries(
      given.map(({ name, value, given }) => [name, given ? set[name] : String(value)]),
    ),
    frame: animation && state.frame ? String(Math.min(state.frame, animation.frames)) : undefined,
  };
}
