// Exporting, and the command line that does the same. Exports go on in the server's queue, and the
// page that asked for one saves it when it is done.
import { ask, post } from "./api.js";
import { button, find, make, part, toast } from "./dom.js";
import { confirmedSettings } from "./render.js";

/**
 * @typedef {object} Export
 * @property {number} id
 * @property {string} name
 * @property {"waiting" | "running" | "done" | "failed"} state
 * @property {number} percent
 * @property {string} [said]
 */

const FILMS = ["apng", "gif", "mp4", "webp"];
const dialog = find("export", HTMLDialogElement);

/** @type {{ frame?: string, kept?: string }[]} What the dialog is about. */
let subjects = [];
/** @type {Set<number>} */
const awaited = new Set();
/** @type {Map<string, HTMLElement>} By id and state, so that a button stays under the pointer. */
let rows = new Map();
let pollTimer = 0;

/** @param {{ frame?: string }} settings */
function requestFor(settings) {
  const format = find("format", HTMLSelectElement).value;
  return {
    ...settings,
    format,
    frame: FILMS.includes(format) ? undefined : settings.frame,
    [find("unit", HTMLSelectElement).value]: find("amount", HTMLInputElement).value || undefined,
  };
}

async function showCommand() {
  const { command } = await ask("command", requestFor(subjects[0]));
  part("command").textContent =
    subjects.length > 1 ? `${command}\nand ${subjects.length - 1} more` : command;
}

export async function copyCommand() {
  const { command } = await ask("command", requestFor(await confirmedSettings()));
  await navigator.clipboard.writeText(command);
  toast("Copied the command");
}

/** @param {string[]} [keeps] Their names. Without them, it is the picture in hand. */
export async function openExport(keeps) {
  subjects = keeps?.map((kept) => ({ kept })) ?? [await confirmedSettings()];
  await showCommand();
  if (!dialog.open) dialog.showModal();
}

/** @param {Export} one */
async function save({ id, name }) {
  const response = await fetch(`exports/${id}`);
  if (!response.ok) throw new Error(`${name} is no longer there`);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  toast(`Exported ${name}`);
  await post("dismiss", { id });
}

/** @param {Export} one */
function rowFor(one) {
  const { id, name, state, said = "" } = one;
  const isOver = state === "done" || state === "failed";
  return make(
    "li",
    { className: "row" },
    make(
      "p",
      {},
      name,
      isOver
        ? make("pre", {}, state === "failed" ? said : "")
        : make("progress", { max: 100, value: 0 }),
    ),
    state === "done" ? button("Save", () => save(one), { className: "quiet" }) : "",
    button(isOver ? "Dismiss" : "Cancel", () => post("dismiss", { id }), { className: "quiet" }),
  );
}

export async function loadExports() {
  /** @type {Export[]} */
  const all = await ask("exports");
  const keyOf = (/** @type {Export} */ { id, state }) =>
    `${id} ${state === "running" ? "waiting" : state}`;
  const before = String([...rows.keys()]);
  rows = new Map(all.map((one) => [keyOf(one), rows.get(keyOf(one)) ?? rowFor(one)]));
  if (before !== String([...rows.keys()])) part("exports").replaceChildren(...rows.values());
  for (const one of all) {
    Object.assign(rows.get(keyOf(one))?.querySelector("progress") ?? {}, { value: one.percent });
    if (one.state === "done" && awaited.delete(one.id)) save(one);
  }
  clearTimeout(pollTimer);
  if (all.some(({ state }) => state === "running" || state === "waiting"))
    pollTimer = window.setTimeout(loadExports, 300);
}

dialog.oninput = showCommand;
part("run-export").onclick = async () => {
  const requests = subjects.map(requestFor);
  dialog.close();
  for (const request of requests) awaited.add((await ask("queue", request)).id);
  await loadExports();
};
