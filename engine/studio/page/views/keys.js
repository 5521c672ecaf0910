// The keys, the buttons that do the same, and the list of them.
import { act, onChange, state } from "../app.js";
import { copyCommand, keep, openExport } from "../state/commands.js";
import { toggleEditor } from "../state/editor.js";
import { turnPage } from "../state/grid.js";
import { goBack, rollSeed, stepFrame, stepSeed, togglePlaying } from "../state/history.js";
import { openView, setTheme, toggle, toggleView } from "../state/page.js";
import { panBy, zoomBy, zoomToFit, zoomToPrint } from "../state/stage.js";
import { find, make, part } from "./dom.js";

const PAN_STEP = 80;
const help = find("help", HTMLDialogElement);

/** @param {number} way */
const step = (way) => (state.view === "grid" ? act(turnPage, way) : act(stepSeed, way));

function toggleTheme() {
  const isDark = state.theme
    ? state.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  act(setTheme, isDark ? "light" : "dark");
}

/** @param {string} key */
function pan(key) {
  const [across, down] = { left: [1, 0], right: [-1, 0], up: [0, 1] }[
    key.replace("shift+arrow", "")
  ] ?? [0, -1];
  act(panBy, PAN_STEP * across, PAN_STEP * down);
}

/** @type {[keys: string, shown: string, help: string, button: string, run: (key: string) => void][]} */
// prettier-ignore
const KEYS = [
  ["arrowright arrowup", "→", "The next seed", "next", () => step(1)],
  ["arrowleft arrowdown", "←", "The seed before", "previous", () => step(-1)],
  ["r", "R", "A random seed", "random", () => act(rollSeed)],
  ["backspace", "Backspace", "Back, with the values tuned since", "", () => act(goBack)],
  ["g", "G", "A grid of seeds", "show-grid", () => act(toggleView, "grid")],
  ["m", "M", "More like this", "show-alike", () => act(toggleView, "alike")],
  ["k", "K", "The keeps", "show-keeps", () => act(toggleView, "keeps")],
  ["h", "H", "The script's history", "show-versions", () => act(toggleView, "versions")],
  ["w", "W", "Show or hide the editor", "show-editor", () => act(toggleEditor)],
  ["escape", "Esc", "Leave the editor, a field or a view", "", () => act(toggleView, "picture")],
  ["s", "S", "Keep this variation, or the tile under the pointer", "keep", () => act(keep)],
  ["e", "E", "Export", "open-export", () => act(openExport)],
  ["c", "C", "Copy the command that renders it", "copy", () => act(copyCommand)],
  ["+ =", "+ or the wheel", "Zoom in", "zoom-in", () => act(zoomBy, 2)],
  ["-", "−", "Zoom out", "zoom-out", () => act(zoomBy, 0.5)],
  ["shift+arrowleft shift+arrowright shift+arrowup shift+arrowdown", "Shift and arrows", "Pan, as a drag does", "", pan],
  ["0", "0", "Fit the sheet", "zoom-fit", () => act(zoomToFit)],
  ["1", "1", "Print size", "zoom-print", () => act(zoomToPrint)],
  ["", "Alt", "Point at a mark to see the call that drew it, and click to go there", "", () => {}],
  ["p", "P", "Hide or show the print check's marks", "", () => act(toggle, "marks")],
  ["t", "T", "Trim, bleed and margin guides", "show-guides", () => act(toggle, "guides")],
  ["space", "Space", "Play or pause", "play", () => act(togglePlaying)],
  [".", ".", "The next frame", "", () => act(stepFrame, 1)],
  [",", ",", "The frame before", "", () => act(stepFrame, -1)],
  ["d", "D", "Light or dark", "theme", toggleTheme],
  ["?", "?", "These keys", "open-help", () => act(toggle, "help")],
];

for (const [, shown, words, button, run] of KEYS) {
  part("keys").append(make("dt", {}, shown), make("dd", {}, words));
  if (button) part(button).onclick = () => run("");
}

part("hide-editor").onclick = () => act(toggleEditor);

let isTabbing = false; // Space belongs to a button only if the keyboard led there.

addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const name = event.key === " " ? "space" : event.key.toLowerCase();
  const isArrow = name.startsWith("arrow");
  const isTyping = target.matches(
    "textarea, select, [contenteditable], input:not([type=range], [type=checkbox], [type=color])",
  );
  const isTheirs =
    (isArrow && target.matches("[type=range]")) ||
    (name === "space" && isTabbing && target.matches("input, button"));
  if (name === "tab") isTabbing = true;
  if (document.querySelector("dialog[open]") || event.defaultPrevented) return;
  if (isTyping && name === "escape") target.blur();
  if (isTyping || isTheirs || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = isArrow && event.shiftKey ? `shift+${name}` : name;
  const run = KEYS.find(([keys]) => keys.split(" ").includes(key))?.[4];
  if (run) event.preventDefault();
  run?.(key);
});
addEventListener("keyup", (event) => {
  if (
    event.key === " " &&
    !isTabbing &&
    event.target instanceof Element &&
    event.target.matches("button, [type=checkbox]") &&
    !event.target.closest("dialog")
  )
    event.preventDefault();
});

/** @type {EventTarget | null} */
let pressed = null;
let wasPointed = false; // Whether the pointer or the keyboard last chose from a list.

addEventListener("pointerdown", () => ([isTabbing, wasPointed] = [false, true]), true);
addEventListener("keydown", () => (wasPointed = false), true);
addEventListener("change", ({ target }) => {
  if (wasPointed && target instanceof HTMLSelectElement && !target.closest("dialog")) target.blur();
});

// The first click of a double click may put something else under the second.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) pressed = event.target;
    else if (event.target !== pressed) event.stopPropagation();
  },
  true,
);

help.oncancel = help.onsubmit = () => act(toggle, "help", false);

onChange(() => {
  for (const view of ["grid", "alike", "keeps", "versions"])
    part(`show-${view}`).ariaPressed = String(openView(state) === view);
  part("show-guides").ariaPressed = String(state.shows.guides);
  if (state.shows.help && !help.open) help.showModal();
});
