// Keeps the picture up to date. The last good one stays while there is an error.
import { picture } from "./api.js";
import { showControls } from "./controls.js";
import { make, part } from "./dom.js";
import { moves, showDetail, showWhole, visiblePart, wholeFit } from "./stage.js";
import { state } from "./state.js";

const PATIENCE_MS = 250;

let latest = 0; // The number of the newest piece of work. Older ones stop at their next step.
let drawnFit = ""; // What the whole picture was made for, or "" while it is out of date.
let wasSlow = false;

/** @param {import("./api.js").Reply} reply */
function report(reply) {
  part("error").hidden = reply.outcome !== "failed";
  part("error-message").textContent =
    reply.errors || "The script's worker was stopped. It may have run out of memory.";
  part("error-line").textContent = reply.line
    ? `${reply.line.number}  ${reply.line.text.trim()}`
    : "";
  part("output").textContent = [reply.printed.trimEnd(), reply.warnings].join("\n").trim();
}

/** @param {import("./api.js").Reply} reply */
export async function present(reply) {
  report(reply);
  if (reply.outcome !== "done") return;
  state.info = reply.info;
  // The values of an overtaken picture would undo what was just clicked.
  if (reply.settings === state.settings) showControls(reply.info);
  part("findings").replaceChildren(
    ...(reply.info.findings ?? []).map(({ file, line, message }) =>
      make("li", {}, `${file.split("/").at(-1)}:${line}: ${message}`),
    ),
  );
  await showWhole(reply.png, reply.info);
}

/** @param {number} number */
async function drawDetail(number) {
  const view = visiblePart();
  const reply = view && (await picture("main", state.settings, { ...view, frame: state.frame }));
  if (view && number === latest && reply?.outcome === "done")
    await showDetail(reply.png, view.part);
}

/** @param {number} number */
async function drawWhole(number) {
  const started = performance.now();
  const view = { fit: wholeFit(), frame: state.frame, checks: true };
  let reply = wasSlow
    ? undefined
    : await picture("main", state.settings, { ...view, patience: PATIENCE_MS });
  if (number === latest && (!reply || reply.outcome === "slow")) {
    reply = await picture("main", state.settings, {
      ...view,
      fit: view.fit.map((side) => side / 4),
      samples: 1,
    });
    if (number === latest && reply.outcome === "done") {
      await present(reply);
      const refining = performance.now();
      if (number === latest) reply = await picture("main", state.settings, view);
      wasSlow = performance.now() - refining > PATIENCE_MS;
    }
  }
  if (number !== latest || !reply || reply.outcome === "cancelled") return;
  drawnFit = String(view.fit);
  await present(reply);
  const size = state.info?.size;
  if (size)
    part("status").textContent =
      `${size.width} × ${size.height} ${size.unit} · ${Math.round(performance.now() - started)} ms`;
}

/** @param {boolean} isStale Whether the artwork itself has changed. */
export async function render(isStale = true) {
  const number = ++latest;
  if (isStale) drawnFit = "";
  document.body.classList.add("busy");
  if (drawnFit !== String(wholeFit())) await drawWhole(number);
  if (number === latest) await drawDetail(number);
  if (number === latest) document.body.classList.remove("busy");
}

/** Stops whatever is being drawn from being shown. */
export function abandon() {
  latest++;
  document.body.classList.remove("busy");
}

let moveTimer = 0;
moves.addEventListener("moved", () => {
  clearTimeout(moveTimer);
  moveTimer = window.setTimeout(
    () => state.info && part("play").ariaPressed !== "true" && render(false),
    120,
  );
});
