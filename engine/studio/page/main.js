// Wires the page together: buttons, keys, and news of saves.
import { ask, post } from "./api.js";
import { find, make, part, toast } from "./dom.js";
import { followServer, news } from "./events.js";
import { copyCommand, loadExports, openExport } from "./export.js";
import { closeGrid, fillGrid, isGridOpen, openGrid, setGridCores, turnGridPage } from "./grid.js";
import { keep, loadKeeps, showKeeps } from "./keeps.js";
import { forgetPrepared } from "./neighbors.js";
import { forgetFrames, isPlaying, showPlayer, stepFrame, togglePlaying } from "./player.js";
import { abandon, forgetVerdict, render } from "./render.js";
import { zoomBy, zoomToFit, zoomToPrint } from "./stage.js";
import { changes, goBack, randomSeed, readAddress, seedAfter, state, update } from "./state.js";
import { showStreams } from "./streams.js";

const seedInput = find("seed", HTMLInputElement);

/** @param {number} steps */
const step = (steps) =>
  isGridOpen()
    ? turnGridPage(steps)
    : update({ seed: seedAfter(state.settings.seed, steps) }, true, steps);

function closeViews() {
  closeGrid();
  showKeeps(false);
}

/**
 * Opens a view in place of any other, or closes it.
 * @param {string} button
 * @param {() => void} open
 */
function toggleView(button, open) {
  const wasOpen = part(button).ariaPressed === "true";
  closeViews();
  if (!wasOpen) open();
}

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
  post("remember", { theme: style.colorScheme });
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
    run: () => update({ seed: randomSeed() }, true, 1),
  },
  {
    keys: ["backspace"],
    shown: "Backspace",
    help: "Back to the last seed",
    run: goBack,
  },
  {
    keys: ["g"],
    shown: "G",
    help: "A grid of seeds",
    button: "show-grid",
    run: () => toggleView("show-grid", openGrid),
  },
  {
    keys: ["m"],
    shown: "M",
    help: "More like this",
    button: "show-alike",
    run: () => toggleView("show-alike", () => openGrid({ isAlike: true })),
  },
  {
    keys: ["k"],
    shown: "K",
    help: "The keeps",
    button: "show-keeps",
    run: () => toggleView("show-keeps", () => showKeeps(true)),
  },
  { keys: ["escape"], shown: "Esc", help: "Close the grid or the keeps", run: closeViews },
  { keys: ["s"], shown: "S", help: "Keep this variation", button: "keep", run: keep },
  { keys: ["e"], shown: "E", help: "Export", button: "open-export", run: () => openExport() },
  {
    keys: ["c"],
    shown: "C",
    help: "Copy the command that renders it",
    button: "copy",
    run: copyCommand,
  },
  {
    keys: ["+", "="],
    shown: "+ or the wheel",
    help: "Zoom in. Drag to pan",
    button: "zoom-in",
    run: () => zoomBy(2),
  },
  { keys: ["-"], shown: "−", help: "Zoom out", button: "zoom-out", run: () => zoomBy(0.5) },
  { keys: ["0"], shown: "0", help: "Fit the sheet", button: "zoom-fit", run: zoomToFit },
  { keys: ["1"], shown: "1", help: "Print size", button: "zoom-print", run: zoomToPrint },
  { keys: [], shown: "Alt", help: "Point at a mark to see the line that drew it", run: () => {} },
  {
    keys: ["p"],
    shown: "P",
    help: "Hide or show the print check's marks",
    run: () => part("marks").toggleAttribute("hidden"),
  },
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

let isTabbing = false; // Space belongs to a control only if the keyboard led there.

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key.toLowerCase();
  const isTyping = target.matches("input:not([type=range], [type=checkbox], [type=color])");
  const isTheirs =
    (target.matches("[type=range], select") && key.startsWith("arrow")) ||
    (key === " " && isTabbing && target.matches("[type=checkbox], select, button"));
  if (key === "tab") isTabbing = true;
  if (target === seedInput && key === "escape") seedInput.value = state.settings.seed;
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
  showStreams();
  if (document.activeElement !== seedInput) seedInput.value = state.settings.seed;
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
addEventListener("pointerdown", () => (isTabbing = false));
addEventListener(
  "change",
  ({ target }) => !isTabbing && target instanceof HTMLSelectElement && target.blur(),
);
addEventListener("keyup", (event) => event.key === " " && !isTabbing && event.preventDefault());
seedInput.onblur = () => (seedInput.value = state.settings.seed);
addEventListener("popstate", readAddress);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  toast(event.reason.message);
});
changes.addEventListener("settings", refresh);
changes.addEventListener("frame", draw);

const start = await ask("start");
document.title = `${start.name} · craze`;
part("name").textContent = start.name;
setGridCores(start.cores);

document.documentElement.style.colorScheme = start.theme ?? "";

news.addEventListener("saved", () => {
  abandon();
  forgetVerdict();
  forgetPrepared();
  refresh();
});
news.addEventListener(
  "stopped",
  () => (part("status").textContent = "Waiting for the studio to start again"),
);
const loadLists = () => Promise.all([loadKeeps(), loadExports()]);
news.addEventListener("lists", loadLists);
await Promise.all([followServer(start.key), loadLists()]);
if (!location.hash && start.variation) history.replaceState(null, "", start.variation);
if (location.hash) readAddress();
else update({ ...start.seeds, set: start.set });
