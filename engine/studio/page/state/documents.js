// The texts in the editor, and how each is kept in step with its file.
//
// The file is the truth, and a document's `base` is the file's text as last seen. The server writes
// only over that base, so neither side can overwrite a change that it has not seen.

/**
 * @import { State } from "./store.js"
 *
 * @typedef {object} Document
 * @property {string} text
 * @property {string} base
 * @property {number} revision The first that can hold the last save. Older news is passed over.
 * @property {string} [theirs] The file's text, while both have changed.
 * @property {string} [sent] What is being saved, or may have been before a failure.
 * @property {boolean} [isSaving]
 * @property {boolean} [savesAgain] As soon as the save under way has ended.
 * @property {string} [problem] Why the last save failed.
 *
 * @typedef {{ text: string, base?: string }} Draft Without a base, it replaces what is there.
 */

/** @param {Document} document */
export const isUnsaved = ({ text, base }) => text !== base;

/**
 * @param {Document} document
 * @param {string} onDisk
 */
function meetFile(document, onDisk) {
  const isOurs = [document.base, document.text, document.sent].includes(onDisk);
  if (!isOurs && !isUnsaved(document)) document.text = onDisk;
  const agrees = isOurs || document.text === onDisk;
  if (agrees) document.base = onDisk;
  document.theirs = agrees ? undefined : onDisk;
  if (!isUnsaved(document)) document.problem = undefined;
}

/**
 * A draft waits for its document, since a module is known only once the script has required it.
 * @param {State} state
 * @param {string} name
 */
function applyDraft(state, name) {
  const [document, draft] = [state.documents.get(name), state.drafts.get(name)];
  if (!document || !draft || (draft.base !== undefined && isUnsaved(document))) return;
  state.drafts.delete(name);
  const onDisk = document.theirs ?? document.base;
  Object.assign(document, draft);
  if (draft.base !== undefined) meetFile(document, onDisk);
  save(state, name);
}

/**
 * It follows every action.
 * @param {State} state
 */
export function followFiles(state) {
  for (const [name, text] of Object.entries(state.texts)) {
    const document = state.documents.get(name) ?? { text, base: text, revision: 0 };
    // Undo could not bring back a text that the editor has never held, so replacing it is a conflict.
    const draft = state.documents.has(name) ? undefined : state.drafts.get(name);
    if (draft) draft.base ??= "";
    state.documents.set(name, document);
    if (!document.isSaving && state.textsRevision >= document.revision) meetFile(document, text);
    applyDraft(state, name);
  }
}

/**
 * @param {State} state
 * @param {string} name
 */
function save(state, name) {
  const document = state.documents.get(name);
  if (document?.isSaving) document.savesAgain = true;
  if (!document || document.isSaving || !isUnsaved(document) || document.theirs !== undefined)
    return;
  const { text, base } = document;
  Object.assign(document, { isSaving: true, savesAgain: false, sent: text });
  state.orders.push({
    route: "save",
    body: { name, text, base },
    then(now, reply) {
      const { revision } = reply;
      Object.assign(document, { isSaving: false, sent: undefined, problem: undefined, revision });
      if (reply.is_saved) document.base = text;
      else meetFile(document, reply.text);
      if (document.savesAgain) save(now, name);
    },
    otherwise(now, problem) {
      if (!document.problem) now.editor = { ...now.editor, isOpen: true };
      Object.assign(document, { isSaving: false, problem });
    },
  });
}

/** @param {State} state */
export function saveAll(state) {
  for (const name of state.documents.keys()) save(state, name);
}

/**
 * The view saves after a pause. A drag has none, so it is saved as it goes.
 * @param {State} state
 * @param {string} name
 * @param {string} text
 */
export function typeText(state, name, text) {
  Object.assign(state.documents.get(name) ?? {}, { text });
  state.editor = { ...state.editor, cursorLine: undefined, clicked: undefined };
  if (state.isDragging) save(state, name);
}

/**
 * Ends a conflict.
 * @param {State} state
 * @param {string} name
 * @param {"mine" | "theirs"} side
 */
export function chooseSide(state, name, side) {
  const document = state.documents.get(name);
  if (document?.theirs === undefined) return;
  const { theirs: base } = document;
  Object.assign(document, { base, theirs: undefined }, side === "theirs" && { text: base });
  save(state, name);
}

/**
 * @param {State} state
 * @param {Record<string, Draft>} drafts By name.
 */
export function takeDrafts(state, drafts) {
  for (const [name, draft] of Object.entries(drafts)) state.drafts.set(name, draft);
}

/**
 * All that would be lost with the page.
 * @param {State} state
 * @returns {Record<string, Draft>}
 */
export const unsavedOf = (state) =>
  Object.fromEntries([
    ...[...state.drafts].filter(([, { base }]) => base !== undefined),
    ...[...state.documents]
      .filter(([, document]) => isUnsaved(document))
      .map(([name, { text, base }]) => [name, { text, base }]),
  ]);

/**
 * The texts that are on their way to the disk, and so belong to a keep that is ordered now.
 * @param {State} state
 */
export const typedOf = (state) =>
  Object.fromEntries(
    [...state.documents]
      .filter(([, { theirs, problem }]) => theirs === undefined && !problem)
      .filter(([name, { text }]) => text !== state.texts[name])
      .map(([name, { text }]) => [name, text]),
  );
