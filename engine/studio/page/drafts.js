// Unsaved text is copied to the browser's storage, so that it survives a reload or a crash.
//
// Each page stores its own, and holds a lock for as long as it lives. Whoever gets that lock next
// takes the text over.
import { act, onChange, state } from "./app.js";
import { takeDrafts, unsavedOf } from "./state/documents.js";
import { scriptOf } from "./state/editor.js";

const prefix = `drafts ${state.studio.folder}/${scriptOf(state.studio)} `;
const own = prefix + state.page;
let stored = "{}";
/** @type {string[]} The keys of pages that have gone. */
const orphans = [];

function store() {
  const drafts = JSON.stringify(unsavedOf(state));
  if (drafts === stored) return;
  if (drafts === "{}") localStorage.removeItem(own);
  else localStorage.setItem(own, drafts);
  stored = drafts;
}

navigator.locks.request(own, () => new Promise(() => {}));

/** @type {Set<string>} */
const awaited = new Set();

/** @param {string | null} key */
function inherit(key) {
  if (!key?.startsWith(prefix) || awaited.has(key)) return;
  awaited.add(key);
  navigator.locks.request(key, () => {
    orphans.push(key);
    adopt();
  });
}

// A page holds one draft for each file, so a second waits until the first is saved.
function adopt() {
  const [key] = orphans;
  const drafts = key && JSON.parse(localStorage.getItem(key) ?? "{}");
  if (!key || Object.keys(drafts).some((name) => Object.hasOwn(unsavedOf(state), name))) return;
  orphans.shift();
  act(takeDrafts, drafts);
  store();
  localStorage.removeItem(key);
}

Object.keys(localStorage).forEach(inherit);
addEventListener("storage", ({ key }) => inherit(key));
onChange(adopt);
onChange(store);
