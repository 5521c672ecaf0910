// What is under way, what has gone wrong, and what the script printed. These show over every view.
import { act, onChange, state } from "../app.js";
import { resume, stop } from "../state/page.js";
import { answerOf, isCurrent, isFinal, isStopped } from "../state/results.js";
import { sourceAt } from "../state/source.js";
import { activityOf, wantsOf } from "../state/wants.js";
import { fileName, part, update } from "./dom.js";

/**
 * @param {import("../state/types.js").Result | undefined} result
 * @param {string} type
 */
const messagesOf = (result, type) =>
  (result?.problems ?? [])
    .filter((one) => one.type === type)
    .map(({ message }) => message)
    .join("\n");

function showError() {
  const answer = answerOf(state);
  const outcome = isStopped(state) ? "stopped" : (answer?.outcome ?? "");
  const message = {
    stopped: isFinal(answer)
      ? "Drawing was stopped. It goes on at the next save or change."
      : "The script was stopped. It runs again at the next save or change.",
    rejected: `The script rejects seed ${state.variation.seed}: ${answer?.info?.rejected}`,
    failed:
      messagesOf(answer, "error") ||
      "The script's worker was stopped. It may have run out of memory.",
  }[/** @type {string} */ (outcome)];
  const place = answer?.problems.findLast(({ type }) => type === "error");
  const source = place ? sourceAt(state, place).split("\n")[0].trim() : "";
  const isInEditor = state.editor.isOpen && place && !state.variation.kept;
  update(part("error"), { hidden: !message || Boolean(isInEditor), className: outcome });
  update(part("error-message"), { textContent: message ?? "" });
  update(part("error-line"), { textContent: source && `${place?.line}  ${source}` });
  part("resume").hidden = outcome !== "stopped";
  if (answer)
    update(part("output"), {
      textContent: [answer.printed.trimEnd(), messagesOf(answer, "warning")].join("\n").trim(),
    });
}

function showActivity() {
  const [activity, size] = [state.isConnected ? activityOf(state) : "", state.info?.size];
  document.body.classList.toggle("busy", Boolean(activity) || !state.revision);
  document.body.classList.toggle("idle", state.revision > 0 && !wantsOf(state).length);
  // The style sheet lets it show only once the work has proved long.
  part("running").hidden = !activity || state.isDragging;
  update(part("activity"), { textContent: `${activity}…` });
  part("offline").hidden = state.isConnected;
  const isOld = state.shown && !isCurrent(state, state.shown);
  const resting = isOld
    ? "The picture is out of date"
    : size
      ? `${size.width} × ${size.height} ${size.unit}`
      : "";
  update(part("status"), { textContent: activity ? `${activity}…` : resting });
}

/** @type {typeof state.toast} */
let toasted;
let toastTimer = 0;

function showToast() {
  if (!state.toast || state.toast === toasted) return;
  const { text } = (toasted = state.toast);
  update(part("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (part("toast").hidden = true), 1500 + 40 * text.length);
}

onChange(() => {
  const name = fileName(state.studio.script) ?? "";
  if (part("name").textContent !== name)
    document.title = `${(part("name").textContent = name)} · craze`;
  document.documentElement.style.colorScheme = state.theme;
  showError();
  showActivity();
  showToast();
});

part("stop").onclick = () => act(stop);
part("resume").onclick = () => act(resume);
