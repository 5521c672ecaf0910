// A control for each parameter and trait. A row lasts as long as its name and kind do, so a drag can
// go on while its limits or its default change.
import { button, make, part, toast } from "./dom.js";
import { setValue, state, update, without } from "./state.js";
import { notchOf, read, shown, stepped } from "./values.js";

/**
 * @typedef {import("./api.js").Control} Control
 * @typedef {object} Row
 * @property {Control} control The latest word from the script.
 * @property {HTMLElement} element
 * @property {HTMLButtonElement} pin
 * @property {(() => void)[]} painters Each shows the value in one input.
 */

/** @type {Map<string, Row>} */
let rows = new Map();

/**
 * @param {Row} row
 * @param {string} text
 */
function give(row, text) {
  setValue(row.control.name, text);
  row.control = { ...row.control, given: true, value: text };
  paint(row);
}

/** @param {Row} row */
function textBox(row) {
  const isNumber = row.control.type === "number";
  const box = make("input", {
    type: "text",
    spellcheck: false,
    inputMode: isNumber ? "decimal" : "text",
  });
  let last = "";
  const commit = () => {
    const text = box.value === last ? undefined : read(row.control, box.value);
    if (text === undefined && box.value !== last)
      toast(`Cannot read “${box.value}”, so ${row.control.name} stays`);
    box.value = last;
    if (text !== undefined) give(row, text);
  };
  box.onchange = box.onblur = commit;
  box.onkeydown = ({ key, shiftKey }) => {
    if (key === "Escape") box.value = last;
    const notches = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (!isNumber || !notches) return true;
    commit();
    give(row, stepped(row.control, Number(last), notches * (shiftKey ? 10 : 1)));
    return false;
  };
  // What is being typed stays.
  row.painters.push(() => {
    const text = shown(row.control);
    if (box.value === last && last !== text) box.value = text;
    box.title = last = text;
  });
  return box;
}

/** @param {Row} row */
function slider(row) {
  const range = make("input", { type: "range", oninput: () => give(row, range.value) });
  row.painters.push(() => {
    const { min, max, value } = row.control;
    if (!range.matches(":active"))
      Object.assign(range, { min, max, step: notchOf(row.control), value });
  });
  return range;
}

/** @param {Row} row */
function swatch(row) {
  const alpha = () => String(row.control.value).match(/^#\w{6}(\w\w)$/)?.[1] ?? "";
  const well = make("input", { type: "color", oninput: () => give(row, well.value + alpha()) });
  row.painters.push(
    () => (well.value = String(row.control.value).match(/^#\w{6}/)?.[0] ?? well.value),
  );
  return well;
}

/** @param {Row} row */
function list(row) {
  const options = (row.control.choices ?? []).map((choice) =>
    make("option", { value: String(choice) }, String(choice)),
  );
  const select = make("select", { onchange: () => give(row, select.value) }, ...options);
  row.painters.push(() => (select.value = String(row.control.value)));
  return select;
}

/** @param {Row} row */
function checkbox(row) {
  const box = make("input", { type: "checkbox", onchange: () => give(row, String(box.checked)) });
  row.painters.push(() => (box.checked = String(row.control.value) === "true"));
  return box;
}

/** @param {Row} row */
function readout(row) {
  const output = make("output");
  row.painters.push(() => (output.value = shown(row.control)));
  return output;
}

/**
 * @param {Control} control
 * @returns {((row: Row) => HTMLElement)[]}
 */
function inputsFor({ type, choices, min, max, trait }) {
  if (trait === "recorded") return [readout];
  if (choices) return [list];
  if (type === "boolean") return [checkbox];
  if (type === "color") return [textBox, swatch];
  return type === "number" && min !== undefined && max !== undefined
    ? [textBox, slider]
    : [textBox];
}

/** @param {Row} row */
function paint({ control, element, pin, painters }) {
  for (const painter of painters) painter();
  element.title = control.doc ?? "";
  element.classList.toggle("changed", Boolean(control.given));
  pin.hidden = control.trait ? control.trait === "recorded" : !control.given;
  if (control.trait) pin.ariaPressed = String(Boolean(control.given));
}

/** @param {Control} control */
function rowFor(control) {
  const { name, trait } = control;
  const toggle = () =>
    row.control.given
      ? update({ set: without(state.settings.set, name) }, true)
      : give(row, String(row.control.value));
  const pin = button(trait ? "Pin" : "↺", toggle, {
    className: "quiet",
    ariaLabel: `${trait ? "Pin" : "Reset"} ${name}`,
    title: trait ? "Keep this while the seed changes" : "Back to the script's own value",
  });
  /** @type {Row} */
  const row = {
    control,
    pin,
    painters: [],
    element: make("div", { className: `control ${control.type}` }),
  };
  const inputs = inputsFor(control).map((input) =>
    Object.assign(input(row), { ariaLabel: input === swatch ? `Choose ${name}` : name }),
  );
  row.element.append(make("span", {}, name.replaceAll("_", "_\u200b")), pin, ...inputs);
  return row;
}

/** @param {Control} control */
const kindOf = (control) =>
  JSON.stringify([
    control.name,
    control.trait,
    control.choices ?? control.type,
    inputsFor(control).length,
  ]);

/**
 * Moves no element that is already in its place.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} elements
 */
function arrange(parent, elements) {
  for (const child of [...parent.children])
    if (!elements.some((one) => one === child)) child.remove();
  elements.forEach(
    (one, i) => parent.children[i] === one || parent.insertBefore(one, parent.children[i] ?? null),
  );
}

/** @param {Control[]} controls */
export function showControls(controls) {
  rows = new Map(
    controls.map((control) => [
      kindOf(control),
      Object.assign(rows.get(kindOf(control)) ?? rowFor(control), { control }),
    ]),
  );
  const all = [...rows.values()];
  all.forEach(paint);
  arrange(
    part("traits"),
    all.filter((row) => row.control.trait).map((row) => row.element),
  );
  arrange(
    part("controls"),
    all.filter((row) => !row.control.trait).map((row) => row.element),
  );
}
