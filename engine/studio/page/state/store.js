// The page's one state. Only actions change it, and only through `dispatch`. Nothing in this folder
// knows of the DOM or the network: an action that needs either leaves an order for main.js.
import { followFiles } from "./documents.js";
import { followClick, scriptOf } from "./editor.js";
import { FIRST_OPTIONS } from "./exporting.js";
import { followVariation, newGrid } from "./grid.js";
import { passOverRejected } from "./history.js";
import { resolveOpened } from "./keeps.js";
import { showAnswer } from "./results.js";
import { FIRST } from "./variation.js";

/**
 * @import { Info, Keep, Result, Start, Task } from "./types.js"
 * @import { Variation } from "./variation.js"
 *
 * @typedef {(state: State, argument: any) => void} Reaction
 * @typedef {{ route: string, body: object, then?: Reaction, otherwise?: Reaction }} Request
 * @typedef {Request | { copy: string } | { download: Task }} Order
 *
 * @typedef {object} State
 * @property {string} page Tells this page from others.
 * @property {Start} studio
 * @property {boolean} isConnected
 * @property {boolean} isHidden
 * @property {Order[]} orders
 * @property {number} revision 0 until the server has told it.
 * @property {Record<string, string>} texts The script and its modules, by name.
 * @property {number} textsRevision
 * @property {boolean} isMissing The script's file does not exist.
 * @property {Map<string, import("./documents.js").Document>} documents
 * @property {Map<string, import("./documents.js").Draft>} drafts
 * @property {import("./editor.js").Editor} editor
 * @property {number[]} versions The ids in the history, from the oldest.
 * @property {{ id: number, texts: Record<string, string> }} [version] The one being looked at.
 *
 * @property {Variation} variation What the controls show.
 * @property {import("./history.js").Step[]} past
 * @property {Record<string, string | null>} tuned The values set or reset since the last step.
 * @property {import("./history.js").Seek} [seek]
 * @property {Record<string, { text: string, problem: string }>} unread What was typed and refused.
 * @property {boolean} isDragging
 * @property {boolean} isPlaying
 * @property {string} [stopped] The subject whose work was stopped.
 *
 * @property {Map<string, Result>} results Of this revision, by key.
 * @property {Result} [shown] The picture on show, which may be out of date.
 * @property {Result} [detail] The latest picture of a part.
 * @property {Info} [info] From the last run that drew.
 * @property {import("./stage.js").Stage} stage
 * @property {number[]} [pointer] Where on the page Alt is pointing.
 *
 * @property {"picture" | "grid" | "keeps" | "versions"} view
 * @property {import("./grid.js").Grid} grid
 * @property {Keep[]} keeps
 * @property {Keep[]} deleted By this page, which can bring them back.
 * @property {string[]} chosen The names of the keeps to export.
 * @property {string[]} compared
 * @property {{ keep: Keep, variation: Variation, isResolved: boolean }} [opened] On today's script.
 * @property {Task[]} tasks
 * @property {import("./exporting.js").Options} exportOptions Those of the last export.
 * @property {import("./exporting.js").Dialog} [dialog]
 * @property {Record<string, { width: number, height: number, in_pixels: boolean } | string>} papers
 *
 * @property {{ text: string }} [toast]
 * @property {{ guides: boolean, marks: boolean, help: boolean }} shows
 * @property {string} theme
 */

/**
 * @param {string} page
 * @param {Start} studio
 * @returns {State}
 */
export const newState = (page, studio) => ({
  page,
  studio,
  isConnected: true,
  isHidden: false,
  orders: [],
  revision: 0,
  texts: {},
  textsRevision: 0,
  isMissing: false,
  documents: new Map(),
  drafts: new Map(),
  editor: { isOpen: false, name: scriptOf(studio) },
  versions: [],
  variation: FIRST,
  past: [],
  tuned: {},
  unread: {},
  isDragging: false,
  isPlaying: false,
  results: new Map(),
  stage: { width: 0, height: 0, ratio: 1, zoom: 1, x: 0, y: 0 },
  view: "picture",
  grid: newGrid(),
  keeps: [],
  deleted: [],
  chosen: [],
  compared: [],
  tasks: [],
  exportOptions: FIRST_OPTIONS,
  papers: {},
  shows: { guides: false, marks: true, help: false },
  theme: studio.theme ?? "",
});

/**
 * Runs an action, and then whatever follows from the state that it leaves.
 * @template {unknown[]} A
 * @param {State} state
 * @param {(state: State, ...rest: A) => void} action
 * @param {A} rest
 */
export function dispatch(state, action, ...rest) {
  action(state, ...rest);
  followFiles(state);
  followClick(state);
  passOverRejected(state);
  showAnswer(state);
  resolveOpened(state);
  followVariation(state);
}
