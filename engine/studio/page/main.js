// Wires the page together: buttons, keys, and news of saves.
import { post } from "./api.js";
import { showLocks } from "./controls.js";
import { find, make, part, toast } from "./dom.js";
import { copyCommand, openExport } from "./export.js";
import { closeGrid, fillGrid, isGridOpen, openGrid, setGridCores, turnGridPage } from "./grid.js";
import { keep, loadKeeps } from "./keeps.js";
import { forgetFrames, isPlaying, showPlayer, stepFrame, togglePlaying } from "./player.js";
import { render } from "./render.js";
import { zoomBy } from "./stage.js";
import { changes, randomSeed, readAddress, seedAfter, state, update } from "./state.js";

const seedInput = find("seed", HTMLInputElement);

/** @param {number} steps */
const step = (steps) =>
  isGridOpen()
    ? turnGridPage(steps)
    : update({ seed: seedAfter(state.settings.seed, steps) }, true);

function toggleGuides() {
  part("guides").hidden = !part("guides").hidden;
  part("show-guides").ariaPressed = String(!part("guides").hidden);
}

function toggleTheme() {
  const style = document.documentElement.style;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

/** @type {{ keys: string[], shown: string, help: string, button?: string, run: () => unknown }[]} */
const ACTIONS = [
  {
    keys: ["arrowright", "arrowup"],
    shown: "→",
    help: "The next seed",
    button: "next",
    run: () => step(1),
  },
  {
    keys: ["arrowleft", "arrowdown"],
    shown: "←",
    help: "The seed before",
    button: "previous",
    run: () => step(-1),
  },
  {
    keys: ["r"],
    shown: "R",
    help: "A random seed",
    button: "random",
    run: () => update({ seed: randomSeed() }, true),
  },
  {
    keys: ["backspace"],
    shown: "Backspace",
    help: "Back to the last seed",
    run: () => history.back(),
  },
  {
    keys: ["g"],
    shown: "G",
    help: "A grid of 36 seeds",
    button: "show-grid",
    run: () => (isGridOpen() ? closeGrid() : openGrid()),
  },
  { keys: ["escape"], shown: "Esc", help: "Close the grid", run: closeGrid },
  { keys: ["s"], shown: "S", help: "Keep this variation", button: "keep", run: keep },
  { keys: ["e"], shown: "E", help: "Export", button: "open-export", run: openExport },
  {
    keys: ["c"],
    shown: "C",
    help: "Copy the command that renders it",
    button: "copy",
    run: copyCommand,
  },
  { keys: ["+", "="], shown: "+ or the wheel", help: "Zoom in. Drag to pan", run: () => zoomBy(2) },
  { keys: ["-"], shown: "−", help: "Zoom out", run: () => zoomBy(0.5) },
  { keys: ["0"], shown: "0", help: "Fit the sheet", run: () => zoomBy(0) },
  {
    keys: ["t"],
    shown: "T",
    help: "Trim, bleed and margin guides",
    button: "show-guides",
    run: toggleGuides,
  },
  { keys: [" "], shown: "Space", help: "Play or pause", button: "play", run: togglePlaying },
  { keys: ["."], shown: ".", help: "The next frame", run: () => stepFrame(1) },
  { keys: [","], shown: ",", help: "The frame before", run: () => stepFrame(-1) },
  { keys: ["d"], shown: "D", help: "Light or dark", button: "theme", run: toggleTheme },
  {
    keys: ["?"],
    shown: "?",
    help: "These keys",
    button: "open-help",
    run: () => find("help", HTMLDialogElement).showModal(),
  },
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key.toLowerCase();
  const isTyping = target.matches("select, input:not([type=range], [type=checkbox], [type=color])");
  const isTheirs =
    (target.matches("[type=range]") && key.startsWith("arrow")) ||
    (key === " " && target.matches("input, button:focus-visible"));
  if (isTyping && (key === "enter" || key === "escape")) target.blur();
  if (
    isTyping ||
    isTheirs ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]")
  )
    return;
  const action = ACTIONS.find(({ keys }) => keys.includes(key));
  if (action) event.preventDefault();
  action?.run();
}

let queued = 0;

function refresh() {
  forgetFrames();
  showLocks();
  seedInput.value = state.settings.seed;
  if (isGridOpen()) fillGrid();
  draw();
}

// While a slider is dragged, each picture gets a moment to finish before the next replaces it.
function draw() {
  showPlayer();
  if (isPlaying() || queued) return;
  if (!document.body.matches(".busy")) return void render().then(showPlayer);
  const deadline =
    performance.now() + (document.querySelector(":is(input, .handle):active") ? 300 : 0);
  queued = window.setInterval(() => {
    if (document.body.matches(".busy") && performance.now() < deadline) return;
    clearInterval(queued);
    queued = 0;
    render().then(showPlayer);
  }, 5);
}

for (const { shown, help, button, run } of ACTIONS) {
  part("keys").append(make("dt", {}, shown), make("dd", {}, help));
  if (button) part(button).onclick = run;
}
part("reset").onclick = () => update({ set: {} }, true);
seedInput.onchange = () =>
  update(
    { seed: seedInput.value.trim() === "random" ? randomSeed() : seedInput.value.trim() || "1" },
    true,
  );
addEventListener("keydown", onKey);
addEventListener("popstate", readAddress);
addEventListener("unhandledrejection", (event) => toast(event.reason.message));
changes.addEventListener("settings", refresh);
changes.addEventListener("frame", draw);

const start = await (await post("start")).json();
document.title = `${start.name} · craze`;
part("name").textContent = start.name;
setGridCores(start.cores);

// The first event comes at once, and each later one is a save.
const events = new EventSource("events");
events.onmessage = () => {
  events.onmessage = refresh;
  if (location.hash) readAddress();
  else update({ ...start.seeds, set: start.set });
};
events.onerror = () => (part("status").textContent = "The studio has stopped");
await loadKeeps();
