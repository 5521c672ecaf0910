// The dialog that sets up an export.
import { act, onChange, state } from "../app.js";
import { rendersOf, runExport } from "../state/commands.js";
import {
  changeOptions,
  closeDialog,
  finishedSize,
  FIRST_OPTIONS,
  inForce,
  isFilm,
  offered,
  problemOf,
} from "../state/exporting.js";
import { fileName, find, listIn, make, part, update } from "./dom.js";

/** @import { Dialog, Options } from "../state/exporting.js" */

const dialog = find("export", HTMLDialogElement);
const fields = /** @type {(keyof Options)[]} */ (Object.keys(FIRST_OPTIONS)).map((name) => ({
  name,
  field: /** @type {HTMLInputElement} */ (part(name === "marks" ? "crop-marks" : name)),
}));

const showProfiles = listIn(part("profile"), String, (/** @type {string} */ path) => [
  make("option", { value: path, title: path }, fileName(path) || "none: RGB"),
]);

/** @param {number[]} sides */
const times = (sides) => sides.map((side) => Number(side.toFixed(1))).join(" × ");

/** @param {Dialog} open */
function sizeNote({ subjects: [{ size }], options }) {
  const finished = size && finishedSize(state, size, options);
  if (!finished) return "";
  const { trim, sheet, bleed, pixels, inPixels } = finished;
  const { marks, plot, tile } = inForce(options);
  const whole = `${times(sheet)} mm${plot ? "" : `, ${times(pixels)} px`}${tile ? `, over sheets of ${tile}` : ""}.`;
  const trimmed = bleed || marks ? ` It trims to ${times(trim)} mm.` : "";
  const needsBleed = !bleed && !inPixels && !plot && !isFilm(options);
  return (
    whole +
    trimmed +
    (needsBleed ? " The canvas has no bleed. For a print shop, give craze.canvas bleed = 3." : "")
  );
}

onChange(() => {
  if (!state.dialog) return void (dialog.open && dialog.close());
  const { subjects, options } = state.dialog;
  const [offers, problem] = [offered(options), problemOf(state, options)];
  showProfiles(["", ...state.studio.profiles]);
  for (const { name, field } of fields) {
    update(
      field,
      field.type === "checkbox" ? { checked: Boolean(options[name]) } : { value: options[name] },
    );
    /** @type {HTMLElement} */ (field.parentElement).hidden = !offers[name];
  }
  const [{ command }] = rendersOf(state, subjects, options);
  update(part("export-title"), {
    textContent: subjects.length > 1 ? `Export an edition of ${subjects.length}` : "Export",
  });
  update(part("finished"), {
    textContent: problem ?? sizeNote(state.dialog),
    className: problem ? "problem" : "",
  });
  update(part("command"), {
    hidden: Boolean(problem),
    textContent: subjects.length > 1 ? `${command}\nand ${subjects.length - 1} more` : command,
  });
  if (!dialog.open) dialog.showModal();
});

dialog.oninput = () => {
  const typed = fields.map(({ name, field }) => [
    name,
    field.type === "checkbox" ? (field.checked ? "on" : "") : field.value,
  ]);
  act(changeOptions, Object.fromEntries(typed));
};
dialog.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.target instanceof HTMLButtonElement) return;
  event.preventDefault();
  act(runExport);
};
dialog.oncancel = part("close-export").onclick = () => act(closeDialog);
part("run-export").onclick = () => act(runExport);
