// The seeds on either side, drawn while nothing else is.
import { cancel, picture } from "./api.js";
import { seedAfter, state } from "./state.js";

const MOST_KEPT = 24;
const MOST_PASSED_OVER = 8;

/** @type {Map<string, import("./api.js").Reply>} */
const ready = new Map();
/** @type {Set<string>} */
const busyLanes = new Set();
let round = 0;

/**
 * @param {import("./state.js").Settings} settings
 * @param {import("./api.js").View} view
 */
const keyOf = (settings, view) => JSON.stringify([settings, view]);

/** @param {import("./api.js").View} view */
export function prepared(view) {
  const reply = ready.get(keyOf(state.settings, view));
  return reply && { ...reply, settings: state.settings };
}

/**
 * @param {import("./api.js").Reply} reply
 * @param {import("./api.js").View} view
 */
export function keepPrepared(reply, view) {
  if (reply.outcome === "done" || reply.outcome === "rejected")
    ready.set(keyOf(reply.settings, view), reply);
  for (const key of [...ready.keys()].slice(0, -MOST_KEPT)) ready.delete(key);
}

export function stopPreparing() {
  round++;
  document.body.classList.remove("prepared");
  for (const lane of busyLanes) cancel(lane, true);
  busyLanes.clear();
}

export function forgetPrepared() {
  stopPreparing();
  ready.clear();
}

/** @param {import("./api.js").View} view */
export function prepareNeighbors(view) {
  const [mine, base] = [++round, state.settings];
  const prepare = async (/** @type {number} */ way) => {
    await new Promise((resolve) => setTimeout(resolve, 150));
    for (let steps = 1; steps <= MOST_PASSED_OVER && mine === round && !document.hidden; steps++) {
      const settings = { ...base, seed: seedAfter(base.seed, way * steps) };
      busyLanes.add(`beside${way}`);
      const reply =
        ready.get(keyOf(settings, view)) ?? (await picture(`beside${way}`, settings, view));
      if (mine !== round) return;
      busyLanes.delete(`beside${way}`);
      keepPrepared(reply, view);
      if (reply.outcome !== "rejected") return;
    }
  };
  Promise.all([1, -1].map(prepare)).then(
    () => mine === round && document.body.classList.add("prepared"),
  );
}
