// Keeps the picture up to date. The last good one stays while there is an error.
import { cancel, picture } from "./api.js";
import { showControls } from "./controls.js";
import { part } from "./dom.js";
import { showFindings } from "./marks.js";
import { keepPrepared, prepared, prepareNeighbors, stopPreparing } from "./neighbors.js";
import { moves, showDetail, showWhole, visiblePart, wholeFit } from "./stage.js";
import { commandSettings, seedAfter, state, update } from "./state.js";
import { showStreams } from "./streams.js";

const LEAST_PATIENCE_MS = 400;
const LONG_RUN_MS = 1200;
const MOST_PASSED_OVER = 200;

let latest = 0; // The number of the newest piece of work. Older ones stop at their next step.
let drawnFit = ""; // What the whole picture was made for, or "" while it is out of date.
let lastMs = 0; // How long the last sharp picture took.
let passedOver = 0;
let longRunTimer = 0;

/** @type {import("./api.js").Reply | undefined} The last word on the script as it is now. */
let verdict;
const verdicts = new EventTarget();
const isDrawn = () => verdict?.outcome === "done" && verdict.settings === state.settings;

/** @param {import("./api.js").Reply} reply */
function report(reply) {
  clearTimeout(longRunTimer);
  part("running").hidden = true;
  part("error").hidden = reply.outcome === "done";
  part("error").className = reply.outcome;
  part("error-message").textContent =
    reply.outcome === "rejected"
      ? `The script rejects seed ${reply.settings.seed}: ${reply.info.rejected}`
      : reply.errors || "The script's worker was stopped. It may have run out of memory.";
  part("error-line").textContent = reply.line
    ? `${reply.line.number}  ${reply.line.text.trim()}`
    : "";
  part("output").textContent = [reply.printed.trimEnd(), reply.warnings].join("\n").trim();
}

/** @param {import("./api.js").Reply} reply */
export async function present(reply) {
  report(reply);
  if (reply.outcome === "done") state.info = reply.info;
  // The values of an overtaken picture would undo what was just clicked.
  if (reply.settings === state.settings) {
    if (reply.info) showControls(reply.info.controls);
    showStreams();
    verdict = reply;
    verdicts.dispatchEvent(new Event("verdict"));
  }
  if (reply.outcome === "done") await showWhole(reply.png, reply.info);
}

/** Resolves with what the script says of the settings in hand, once it has run with them. */
export async function confirmed() {
  while (verdict?.settings !== state.settings)
    await new Promise((resolve) => verdicts.addEventListener("verdict", resolve, { once: true }));
  if (verdict.outcome !== "done")
    throw new Error(`Nothing was saved. ${part("error-message").textContent}`);
  return verdict.info;
}

/** What the controls show, with whatever is still being typed, for a command line. */
export async function confirmedSettings() {
  if (
    document.activeElement instanceof HTMLInputElement &&
    !document.activeElement.closest("dialog")
  )
    document.activeElement.blur();
  await confirmed();
  return commandSettings();
}

export function forgetVerdict() {
  verdict = undefined;
}

/** @param {number} number */
async function drawDetail(number) {
  const view = visiblePart();
  const reply = view && (await picture("main", state.settings, { ...view, frame: state.frame }));
  if (view && number === latest && reply?.outcome === "done")
    await showDetail(reply.png, view.part);
}

const wholeView = () => ({ fit: wholeFit(), frame: state.frame });

/**
 * A picture that takes far longer than the last is shown coarsely first.
 * @param {number} number
 */
async function drawSharp(number) {
  const view = wholeView();
  let started = performance.now();
  let reply = await picture("main", state.settings, {
    ...view,
    patience: Math.max(LEAST_PATIENCE_MS, 2 * lastMs),
  });
  if (number === latest && reply.outcome === "slow") {
    reply = await picture("main", state.settings, {
      ...view,
      fit: view.fit.map((side) => side / 4),
      samples: 1,
    });
    if (number !== latest || reply.outcome !== "done") return reply;
    await present(reply);
    started = performance.now();
    if (number === latest) reply = await picture("main", state.settings, view);
  }
  if (number !== latest) return reply;
  if (reply.outcome === "done") lastMs = performance.now() - started;
  keepPrepared(reply, view);
  return reply;
}

/**
 * @param {number} number
 * @returns {Promise<void>}
 */
async function drawWhole(number) {
  const [started, view] = [performance.now(), wholeView()];
  clearTimeout(longRunTimer);
  longRunTimer = window.setTimeout(() => {
    part("error").hidden = true;
    part("running").hidden = false;
  }, LONG_RUN_MS);
  const reply = prepared(view) ?? (await drawSharp(number));
  if (number !== latest) return;
  // Requests can reach the server out of order, and then an older one cancels this one.
  if (reply.outcome === "cancelled") return drawWhole(number);
  if (reply.outcome === "rejected" && state.heading && passedOver++ < MOST_PASSED_OVER)
    return update({ seed: seedAfter(state.settings.seed, state.heading) }, false, state.heading);
  [drawnFit, passedOver] = [String(view.fit), 0];
  await present(reply);
  const size = state.info?.size;
  if (size)
    part("status").textContent =
      `${size.width} × ${size.height} ${size.unit} · ${Math.round(performance.now() - started)} ms`;
}

/**
 * The check also runs the script for a picture that was prepared, so that the next edit is quick.
 * @param {number} number
 */
async function useIdleTime(number) {
  const reply = isDrawn()
    ? await picture("main", state.settings, { frame: state.frame, checks: true })
    : undefined;
  if (number !== latest) return;
  showFindings(reply?.outcome === "done" ? reply.info.findings : undefined);
  if (isDrawn()) prepareNeighbors(wholeView());
}

/** @param {boolean} isStale Whether the artwork itself has changed. */
export async function render(isStale = true) {
  const number = ++latest;
  if (isStale) drawnFit = "";
  stopPreparing();
  document.body.classList.add("busy");
  if (drawnFit !== String(wholeFit())) await drawWhole(number);
  if (number === latest && isDrawn()) await drawDetail(number);
  if (number !== latest) return;
  document.body.classList.remove("busy");
  useIdleTime(number);
}

/** Stops whatever is being drawn from being shown. */
export function abandon() {
  latest++;
  stopPreparing();
  clearTimeout(longRunTimer);
  document.body.classList.remove("busy");
}

part("stop").onclick = () => {
  abandon();
  cancel("main", true);
  drawnFit = String(wholeFit());
  const errors = "The script was stopped. It runs again at the next save or change.";
  present(
    /** @type {import("./api.js").Reply} */ ({
      outcome: "failed",
      errors,
      warnings: "",
      printed: "",
      settings: state.settings,
    }),
  );
};

let moveTimer = 0;
moves.addEventListener("moved", () => {
  clearTimeout(moveTimer);
  moveTimer = window.setTimeout(
    () => state.info && part("play").ariaPressed !== "true" && render(false),
    120,
  );
});
