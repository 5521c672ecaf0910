// The editor's pane, and the ways in which code and picture point at each other.
import { saveAll, takeDrafts, typeText } from "./documents.js";
import { setValue } from "./history.js";
import { withDefault } from "./literals.js";
import { answerOf, keyOf } from "./results.js";
import { sourceName, statementAt } from "./source.js";
import { placement, visiblePart, wholeFit } from "./stage.js";

/**
 * @import { State } from "./store.js"
 * @import { Control, Place } from "./types.js"
 *
 * @typedef {object} Editor
 * @property {boolean} isOpen
 * @property {string} name Of the document in front.
 * @property {number} [cursorLine] Where the cursor was moved, until something is typed.
 * @property {number[]} [clicked] The point of the page whose call is being looked up.
 * @property {{ line?: number }} [jump] A new one moves the focus into the editor, and to that line.
 */

/** @param {import("./types.js").Start} studio */
export const scriptOf = ({ script }) => script.replace(/^.*\//, "");

/**
 * @param {State} state
 * @param {Partial<Editor>} changes
 */
export function noteEditor(state, changes) {
  state.editor = { ...state.editor, ...changes };
}

/** @param {State} state */
export const toggleEditor = (state) =>
  noteEditor(state, { isOpen: !state.editor.isOpen, jump: {}, cursorLine: undefined });

/**
 * @param {State} state
 * @param {Partial<Place>} place
 */
export function goTo(state, { file, line }) {
  const name = sourceName(state, file);
  if (name) noteEditor(state, { isOpen: true, name, jump: { line }, cursorLine: line });
}

/**
 * Asks which calls drew at a point of the page.
 * @param {State} state
 * @param {number[] | undefined} point
 */
export const pickView = (state, point) =>
  point && { point: [...point, 2 / placement(state).scale] };

/**
 * It follows every action.
 * @param {State} state
 */
export function followClick(state) {
  const view = pickView(state, state.editor.clicked);
  const picked = view && state.results.get(keyOf(state.variation, view))?.info?.picked;
  if (!picked) return;
  noteEditor(state, { clicked: undefined });
  goTo(state, picked.find(({ file }) => sourceName(state, file)) ?? {});
}

/**
 * Asks for the outlines of the draw call that the cursor is in.
 * @param {State} state
 */
export function outlineView(state) {
  const { isOpen, name, cursorLine = 0 } = state.editor;
  const text = state.documents.get(name)?.text;
  if (!isOpen || !cursorLine || text === undefined || text !== state.texts[name]) return undefined;
  const call = (answerOf(state)?.info?.calls ?? [])
    .filter(({ file, line }) => sourceName(state, file) === name && line <= cursorLine)
    .toSorted((one, other) => other.line - one.line)
    .find(({ line }) => line + statementAt(text, line).split("\n").length > cursorLine);
  return (
    call && {
      ...(visiblePart(state) ?? { fit: wholeFit(state) }),
      outline: `${call.file}:${call.line}: `,
      pen: 1.2 / placement(state).scale,
    }
  );
}

/**
 * The document that declares a parameter, with its value as the default. There is none unless that
 * default is a literal.
 * @param {State} state
 * @param {Control} control
 */
export function rewritten(state, control) {
  for (const [name, document] of state.variation.kept || control.trait ? [] : state.documents) {
    const text = withDefault(document.text, control);
    if (text) return { name, text };
  }
  return undefined;
}

/**
 * @param {State} state
 * @param {Control} control
 */
export function writeDefault(state, control) {
  const change = rewritten(state, control);
  if (!change) return;
  typeText(state, change.name, change.text);
  saveAll(state);
  setValue(state, control.name, null);
}

/**
 * @param {State} state
 * @param {number} id
 * @param {Record<string, string>} texts
 */
export function lookAtVersion(state, id, texts) {
  state.version = { id, texts };
}

/**
 * It is an edit like any other, so it can be undone.
 * @param {State} state
 */
export function restoreVersion(state) {
  const texts = Object.entries(state.version?.texts ?? {});
  takeDrafts(state, Object.fromEntries(texts.map(([name, text]) => [name, { text }])));
  state.view = "picture";
}

/**
 * Makes a script that does not exist yet.
 * @param {State} state
 * @param {string} [piece] By default it is empty.
 */
export function startFrom(state, piece) {
  state.orders.push({
    route: "create",
    body: { piece },
    then: (now) => noteEditor(now, { isOpen: true, jump: {} }),
  });
}
