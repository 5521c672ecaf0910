// The editor's pane: CodeMirror, its tabs, saving, and the choice when both sides have changed.
import { act, onChange, state } from "../app.js";
import { chooseSide, isUnsaved, saveAll, typeText } from "../state/documents.js";
import { noteEditor } from "../state/editor.js";
import { answerOf } from "../state/results.js";
import { sourceName } from "../state/source.js";
import { button, listIn, onDrag, part, showDifference, update } from "./dom.js";

const [PAUSE_MS, RETRY_MS, WIDE_WINDOW] = [300, 1500, 1200];
const pane = part("editor");

export const code = CodeMirror(part("code"), {
  lineNumbers: true,
  lineWrapping: true,
  matchBrackets: true,
  tabSize: 2,
  readOnly: true,
  screenReaderLabel: "The script",
  extraKeys: {
    Tab: (cm) => cm.execCommand(cm.somethingSelected() ? "indentMore" : "insertSoftTab"),
    "Shift-Tab": "indentLess",
    "Ctrl-/": "toggleComment",
    "Cmd-/": "toggleComment",
    Esc: (cm) => cm.getInputField().blur(),
  },
});

// A long line wraps to the right of its own indentation.
code.on("renderLine", (_, { text }, element) => {
  const indent = CodeMirror.countColumn(text, null, 2) + 4;
  Object.assign(element.style, {
    textIndent: `-${indent}ch`,
    paddingLeft: `calc(${indent}ch + 4px)`,
  });
});

/** @type {Map<string, CodeMirror.Doc>} Each has its own cursor and undo history. */
export const buffers = new Map();

/**
 * Replaces only what differs, and leaves the cursor on its line.
 * @param {CodeMirror.Doc} buffer
 * @param {string} text
 */
function replaceText(buffer, text) {
  const [old, cursor] = [buffer.getValue(), buffer.getCursor()];
  let [head, tail] = [0, 0];
  while (head < old.length && old[head] === text[head]) head++;
  const most = Math.min(old.length, text.length) - head;
  while (tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const [offset, line] = [buffer.indexFromPos(cursor), buffer.getLine(cursor.line)];
  const [from, to] = [head, old.length - tail].map((at) => buffer.posFromIndex(at));
  buffer.replaceRange(text.slice(head, text.length - tail), from, to, "outside");
  if (offset < head || offset > old.length - tail) return;
  const [same = cursor.line] = text
    .split("\n")
    .flatMap((each, number) => (each === line ? number : []))
    .sort((one, other) => Math.abs(one - cursor.line) - Math.abs(other - cursor.line));
  buffer.setCursor(same, cursor.ch, { scroll: false });
}

let saveTimer = 0;
let isTyping = false;

/** @param {number} delay */
function saveAfter(delay) {
  clearTimeout(saveTimer);
  saveTimer = window.setTimeout(() => ((saveTimer = 0), act(saveAll)), delay);
}

// CodeMirror tells of the cursor's move before it tells of the batch of changes that caused it.
code.on("change", () => (isTyping = true));
code.on("cursorActivity", () => {
  if (!isTyping && code.hasFocus()) act(noteEditor, { cursorLine: code.getCursor().line + 1 });
});
code.on("changes", (_, changes) => {
  isTyping = false;
  if (changes.every(({ origin }) => origin === "outside")) return;
  const [name] = [...buffers].find(([, buffer]) => buffer === code.getDoc()) ?? [""];
  act(typeText, name, code.getValue());
  saveAfter(PAUSE_MS);
});
code.on("blur", () => {
  act(noteEditor, { cursorLine: undefined });
  act(saveAll);
});
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  act(saveAll);
});

const showTabs = listIn(
  part("tabs"),
  (/** @type {string} */ name) => name,
  (name) => {
    const tab = button(name, () => act(noteEditor, { name, jump: {} }), { role: "tab" });
    const paint = () => {
      const document = state.documents.get(name);
      const error = answerOf(state)?.problems.findLast(({ type }) => type === "error");
      tab.ariaSelected = String(name === state.editor.name);
      tab.classList.toggle("unsaved", Boolean(document && isUnsaved(document)));
      tab.classList.toggle("problem", sourceName(state, error?.file) === name);
    };
    return [tab, paint];
  },
);

let conflicted = "";

function showTrouble() {
  const all = [...state.documents];
  const [name, document] = all.find(([, { theirs }]) => theirs !== undefined) ?? [""];
  const [failed, { problem = "" } = {}] = all.find(([, one]) => one.problem) ?? [];
  if (name && name !== conflicted) act(noteEditor, { isOpen: true, name });
  conflicted = name;
  part("conflict").hidden = !document;
  update(part("conflict-name"), { textContent: name });
  if (document) showDifference(part("theirs"), document.theirs ?? "", document.text);
  update(part("unsaved"), {
    hidden: !problem || Boolean(document),
    textContent: `${failed} is not saved, and stays in this page until it can be. ${problem}`,
  });
  if (problem && !saveTimer) saveAfter(RETRY_MS);
}

/** @type {typeof state.editor.jump} */
let jumped;

function showCode() {
  for (const [name, { text }] of state.documents) {
    const buffer = buffers.get(name) ?? CodeMirror.Doc(text, "lua");
    buffers.set(name, buffer);
    if (buffer.getValue() !== text) replaceText(buffer, text);
  }
  const { name, jump, isOpen } = state.editor;
  const front = buffers.get(name);
  if (front && front !== code.getDoc()) {
    code.swapDoc(front);
    code.setOption("readOnly", false);
  }
  if (!front || jump === jumped) return;
  jumped = jump;
  if (!isOpen) return;
  code.refresh();
  code.focus();
  if (!jump?.line) return;
  code.setCursor(jump.line - 1, code.getLine(jump.line - 1)?.search(/\S|$/));
  code.scrollIntoView(null, 120);
}

onChange(() => {
  if (pane.hidden === state.editor.isOpen) {
    pane.hidden = !state.editor.isOpen;
    if (state.editor.jump) localStorage.setItem("editor", pane.hidden ? "hidden" : "open");
  }
  part("show-editor").ariaPressed = String(state.editor.isOpen);
  showTabs([...state.documents.keys()]);
  showCode();
  showTrouble();
});

part("keep-mine").onclick = () => act(chooseSide, conflicted, "mine");
part("take-theirs").onclick = () => act(chooseSide, conflicted, "theirs");

pane.style.width = localStorage.getItem("editor width") ?? "";
onDrag(part("divider"), ({ clientX }) =>
  localStorage.setItem("editor width", (pane.style.width = `${(100 * clientX) / innerWidth}vw`)),
);
new ResizeObserver(() => code.refresh()).observe(part("code"));

const chosen = localStorage.getItem("editor");
act(noteEditor, { isOpen: chosen ? chosen === "open" : innerWidth >= WIDE_WINDOW });
