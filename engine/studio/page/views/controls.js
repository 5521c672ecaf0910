// The seed, and a control for each parameter and trait. A row lasts as long as its name and kind do,
// so a drag can go on while its limits or its default change.
import { act, onChange, state } from "../app.js";
import { rewritten, writeDefault } from "../state/editor.js";
import { giveUpTyping, resetParameters, setValue, typeSeed, typeValue } from "../state/history.js";
import { note } from "../state/page.js";
import { controlsOf } from "../state/results.js";
import { notchOf, read, shown, stepped } from "../state/values.js";
import { entry } from "../state/variation.js";
import { button, find, listIn, make, part, update } from "./dom.js";

/**
 * @import { Control } from "../state/types.js"
 * @typedef {(current: () => Control) => [HTMLElement, () => void]} Input Gives what updates it too.
 */

/**
 * What is being typed stays until Enter, Escape or a loss of the focus. Enter keeps the focus.
 * @param {HTMLInputElement} box
 * @param {() => string} textOf
 * @param {(text: string) => void} commit
 */
function typeInto(box, textOf, commit, giveUp = () => {}) {
  let isEdited = false;
  const paint = () => isEdited || update(box, { value: textOf(), title: textOf() });
  /** @param {() => void} then */
  function finish(then) {
    isEdited = false;
    then();
    paint();
  }
  box.oninput = () => (isEdited = true);
  box.onchange = box.onblur = () => isEdited && finish(() => commit(box.value));
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") finish(giveUp);
    if (key === "Enter" && isEdited) finish(() => commit(box.value));
    if (key === "Enter") box.select();
  });
  return { paint, finish };
}

/** @type {Input} */
function textBox(current) {
  const { type, name } = current();
  const box = make("input", {
    type: "text",
    spellcheck: false,
    inputMode: type === "number" ? "decimal" : "text",
  });
  const { paint, finish } = typeInto(
    box,
    () => entry(state.unread, name)?.text ?? shown(current()),
    (text) => act(typeValue, current(), text),
    () => act(giveUpTyping, name),
  );
  box.onkeydown = ({ key, shiftKey }) => {
    const notches = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (type !== "number" || !notches) return true;
    const from = Number(read(current(), box.value).value ?? current().value);
    finish(() => act(setValue, name, stepped(current(), from, notches * (shiftKey ? 10 : 1))));
    return false;
  };
  return [box, paint];
}

/** @type {Input} */
function slider(current) {
  const range = make("input", {
    type: "range",
    oninput: () => act(setValue, current().name, range.value),
  });
  const paint = () => {
    const { min, max, value } = current();
    if (!range.matches(":active"))
      Object.assign(range, { min, max, step: notchOf(current()), value });
  };
  return [range, paint];
}

/** @type {Input} */
function swatch(current) {
  const alpha = () => String(current().value).match(/^#\w{6}(\w\w)$/)?.[1] ?? "";
  const well = make("input", {
    type: "color",
    oninput: () => act(setValue, current().name, well.value + alpha()),
  });
  return [
    well,
    () => update(well, { value: String(current().value).match(/^#\w{6}/)?.[0] ?? well.value }),
  ];
}

/** @type {Input} */
function list(current) {
  const options = (current().choices ?? []).map((choice) =>
    make("option", { value: String(choice) }, String(choice)),
  );
  const select = make(
    "select",
    { onchange: () => act(setValue, current().name, select.value) },
    ...options,
  );
  return [select, () => update(select, { value: String(current().value) })];
}

/** @type {Input} */
function checkbox(current) {
  const box = make("input", {
    type: "checkbox",
    oninput: () => act(setValue, current().name, String(box.checked)),
  });
  return [box, () => update(box, { checked: String(current().value) === "true" })];
}

/** @type {Input} */
function readout(current) {
  const output = make("output");
  return [output, () => update(output, { value: shown(current()) })];
}

/**
 * @param {Control} control
 * @returns {Input[]}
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

/**
 * @param {Control} control
 * @returns {[HTMLElement, (control: Control) => void]}
 */
function rowFor(control) {
  const { name, trait } = control;
  const isSet = () => entry(state.variation.set, name) !== undefined;
  const pin = button(
    trait ? "Pin" : "↺",
    () => act(setValue, name, isSet() ? null : String(control.value)),
    {
      className: "quiet",
      ariaLabel: `${trait ? "Pin" : "Reset"} ${name}`,
      title: trait ? "Keep this while the seed changes" : "Back to the script's own value",
    },
  );
  const inputs = inputsFor(control).map((input) => {
    const [element, paint] = input(() => control);
    element.ariaLabel = input === swatch ? `Choose ${name}` : name;
    return { element, paint };
  });
  const write = button("Make it the default", () => act(writeDefault, control), {
    className: "quiet write",
    title: "Write this value into the script",
  });
  const problem = make("p", { className: "problem", role: "alert" });
  const label = make("span", {}, name.replaceAll("_", "_\u200b"));
  const row = make(
    "div",
    { className: `control ${control.type}` },
    label,
    pin,
    ...inputs.map(({ element }) => element),
    problem,
    write,
  );
  return [
    row,
    (latest) => {
      control = latest;
      for (const { paint } of inputs) paint();
      update(row, { title: control.doc ?? "" });
      update(problem, { textContent: entry(state.unread, name)?.problem ?? "" });
      row.classList.toggle("changed", isSet());
      pin.hidden = trait ? trait === "recorded" : !isSet();
      write.hidden = !isSet() || !rewritten(state, control);
      if (trait) pin.ariaPressed = String(isSet());
    },
  ];
}

/** @param {Control} control */
const kindOf = (control) =>
  JSON.stringify([
    control.name,
    control.choices ?? control.type,
    inputsFor(control).length,
    control.trait,
  ]);

const [showTraits, showParameters] = ["traits", "controls"].map((id) =>
  listIn(part(id), kindOf, rowFor),
);
const seed = typeInto(
  find("seed", HTMLInputElement),
  () => state.variation.seed,
  (text) => act(typeSeed, text),
);

onChange(() => {
  seed.paint();
  showTraits(controlsOf(state).filter(({ trait }) => trait));
  showParameters(controlsOf(state).filter(({ trait }) => !trait));
});

part("reset").onclick = () => act(resetParameters);

// The server lets a picture appear now and then during a drag, though each is out of date at once.
addEventListener(
  "pointerdown",
  ({ target }) =>
    target instanceof Element &&
    target.matches("[type=range], .handle") &&
    act(note, { isDragging: true }),
  true,
);
addEventListener(
  "input",
  ({ target }) =>
    target instanceof Element && target.matches("[type=color]") && act(note, { isDragging: true }),
  true,
);
for (const type of ["pointerup", "pointercancel", "change", "blur"])
  addEventListener(type, () => state.isDragging && act(note, { isDragging: false }));
