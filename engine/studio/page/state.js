// The variation on show. It lives in the address, so Back, reloading and bookmarks all work.

/**
 * All as the command line would write them.
 * @typedef {object} Settings
 * @property {string} seed
 * @property {Record<string, string>} reseeds A stream that has one is locked.
 * @property {Record<string, string>} set
 */

export const state = {
  /** @type {Settings} */
  settings: { seed: "1", reseeds: {}, set: {} },
  frame: 0, // 0 for the last.
  /** @type {import("./api.js").Info | undefined} What the last good run said of the script. */
  info: undefined,
};

/** Sends "settings" and "frame". */
export const changes = new EventTarget();

function address() {
  const { seed, reseeds, set } = state.settings;
  const query = new URLSearchParams({ seed });
  for (const [name, value] of Object.entries(reseeds)) query.set(`reseed.${name}`, value);
  for (const [name, value] of Object.entries(set)) query.set(`set.${name}`, value);
  if (state.frame) query.set("frame", String(state.frame));
  return `#${query}`;
}

let addressTimer = 0;

// Browsers refuse a burst of changes to the history, as a dragged slider would make.
function writeAddressSoon() {
  addressTimer ||= window.setTimeout(() => {
    addressTimer = 0;
    history.replaceState(null, "", address());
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
  const { seed, frame } = table("");
  state.settings = { seed: seed || "1", reseeds: table("reseed."), set: table("set.") };
  state.frame = Math.max(0, Math.floor(Number(frame)) || 0);
  changes.dispatchEvent(new Event("settings"));
}

/**
 * @param {Partial<Settings>} settings
 * @param {boolean} isStep Whether Back should undo it.
 */
export function update(settings, isStep = false) {
  if (isStep) history.replaceState(null, "", address());
  state.settings = { ...state.settings, ...settings };
  if (isStep) history.pushState("step", "", address());
  else writeAddressSoon();
  changes.dispatchEvent(new Event("settings"));
}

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

/** The settings that today's script takes, for a command line. */
export function commandSettings() {
  const { seed, reseeds, set } = state.settings;
  const { controls = [], streams = [], animation } = state.info ?? {};
  return {
    seed,
    reseeds: Object.fromEntries(Object.entries(reseeds).filter(([name]) => streams.includes(name))),
    set: Object.fromEntries(
      Object.entries(set).filter(([name]) =>
        controls.some((control) => control.name === name && control.given),
      ),
    ),
    frame: animation && state.frame ? String(Math.min(state.frame, animation.frames)) : undefined,
  };
}
