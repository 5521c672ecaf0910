// Actions on the page as a whole, and on news from the server.
import { takeTasks } from "./commands.js";
import { noteGrid, openGrid } from "./grid.js";
import { open } from "./history.js";
import { takeKeeps } from "./keeps.js";
import { reachRevision, subjectOf, takeResult } from "./results.js";
import { activityOf } from "./wants.js";

/** @import { State } from "./store.js" */

/**
 * @param {State} state
 * @param {string} name Of an entry on the server's board.
 * @param {any} value
 */
export function takeNews(state, name, value) {
  const [page, slot] = name.split("/");
  if (page === state.page) takeResult(state, slot, value);
  if (name === "keeps") takeKeeps(state, value);
  if (name === "versions") state.versions = value;
  if (name === "tasks") takeTasks(state, value);
  if (name === "sources") {
    reachRevision(state, value.revision);
    const { texts, revision: textsRevision, is_missing: isMissing } = value;
    Object.assign(state, { texts, textsRevision, isMissing });
  }
}

/**
 * The new server counts its revisions afresh, and what its command line gave comes first.
 * @param {State} state
 * @param {import("./types.js").Start} studio
 */
export function rejoin(state, studio) {
  const shown = state.shown && { ...state.shown, revision: -1 };
  Object.assign(state, { studio, isConnected: true, revision: 0, results: new Map(), tasks: [] });
  Object.assign(state, { shown, detail: undefined, stopped: undefined, dialog: undefined });
  noteGrid(state, { isStopped: false });
  state.textsRevision = 0;
  for (const document of state.documents.values()) document.revision = 1;
  if (studio.given) open(state, { ...studio.given, frame: 0 });
}

/**
 * @param {State} state
 * @param {Partial<Pick<State, "isConnected" | "isHidden" | "isDragging" | "pointer">>} changes
 */
export function note(state, changes) {
  Object.assign(state, changes);
}

/**
 * Nothing runs again until a save, a change or `resume`.
 * @param {State} state
 */
export function stop(state) {
  if (activityOf(state)) state.stopped = subjectOf(state);
  state.isPlaying = false;
  noteGrid(state, { isStopped: true });
}

/** @param {State} state */
export function resume(state) {
  state.stopped = undefined;
  noteGrid(state, { isStopped: false });
}

/** @param {State} state */
export const openView = ({ view, grid }) => (view === "grid" && grid.mode.isAlike ? "alike" : view);

/**
 * Opens a view in place of any other, or closes it.
 * @param {State} state
 * @param {ReturnType<typeof openView>} view
 */
export function toggleView(state, view) {
  if (view === openView(state) || view === "picture") state.view = "picture";
  else if (view === "keeps" || view === "versions")
    Object.assign(state, { view, isPlaying: false });
  else openGrid(state, { isAlike: view === "alike" });
}

/**
 * @param {State} state
 * @param {keyof State["shows"]} name
 */
export function toggle(state, name, shows = !state.shows[name]) {
  state.shows = { ...state.shows, [name]: shows };
}

/**
 * @param {State} state
 * @param {string} theme
 */
export function setTheme(state, theme) {
  state.theme = theme;
  state.orders.push({ route: "remember", body: { theme } });
}
