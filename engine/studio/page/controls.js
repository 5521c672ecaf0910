// A control for each parameter, and a row for each random stream.
import { make, part } from "./dom.js";
import { openGrid } from "./grid.js";
import { randomSeed, state, update, without } from "./state.js";

/** @typedef {import("./api.js").Control} Control */

/** @param {Control} control */
function inputsFor({ type, choices, min, max, step, default: usual }) {
  if (choices)
    return [
      make(
        "select",
        {},
        ...choices.map((choice) => make("option", { value: String(choice) }, String(choice))),
      ),
    ];
  if (type === "boolean") return [make("input", { type: "checkbox" })];
  if (type !== "number")
    return [make("input", { type: type === "color" ? "color" : "text", spellcheck: false })];
  const box = make("input", {
    type: "number",
    step: String(step ?? "any"),
    min: String(min ?? ""),
    max: String(max ?? ""),
  });
  if (min === undefined || max === undefined) return [box];
  const isWhole = [min, max, usual].every(Number.isInteger) && max - min >= 10;
  const notch = step ?? (isWhole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100)));
  return [
    box,
    make("input", { type: "range", min: String(min), max: String(max), step: String(notch) }),
  ];
}

/** @param {Control} control */
function rowFor(control) {
  const inputs = inputsFor(control);
  for (const input of inputs) {
    input.ariaLabel = control.name;
    input.addEventListener(["range", "color"].includes(input.type) ? "input" : "change", () => {
      const limited = Math.min(
        control.max ?? Infinity,
        Math.max(control.min ?? -Infinity, Number(input.value)),
      );
      const text =
        input instanceof HTMLInputElement && input.type === "checkbox"
          ? String(input.checked)
          : input.type === "number"
            ? String(limited)
            : input.value;
      for (const other of inputs) other.value = text;
      update({ set: { ...state.settings.set, [control.name]: text } });
    });
  }
  return make(
    "label",
    { className: "control", title: control.doc ?? "" },
    make("span", {}, control.name),
    ...inputs,
  );
}

/** @param {string} name */
function streamRow(name) {
  /** @param {string} seed */
  const lock = (seed) => update({ reseeds: { ...state.settings.reseeds, [name]: seed } }, true);
  const isLocked = () => Object.hasOwn(state.settings.reseeds, name);
  const toggle = () =>
    isLocked()
      ? update({ reseeds: without(state.settings.reseeds, name) }, true)
      : lock(state.settings.seed);
  return make(
    "div",
    { className: "row" },
    make("span", {}, name),
    make(
      "button",
      { ariaLabel: `Lock ${name}`, title: "Keep this while the seed changes", onclick: toggle },
      "Lock",
    ),
    make(
      "button",
      {
        ariaLabel: `Roll ${name}`,
        title: "Roll only this again",
        onclick: () => lock(randomSeed()),
      },
      "Roll",
    ),
    make(
      "button",
      {
        ariaLabel: `Grid of ${name}`,
        title: "Show 36 rolls of only this",
        onclick: () => openGrid(name),
      },
      "36",
    ),
  );
}

let layout = "";

export function showLocks() {
  state.info?.streams.forEach((name, i) => {
    const button = part("streams").children[i]?.querySelector("button");
    if (button) button.ariaPressed = String(Object.hasOwn(state.settings.reseeds, name));
  });
}

/**
 * The rows are made again only when the script's own have changed, so a drag can go on.
 * @param {import("./api.js").Info} info
 */
export function showControls({ controls, streams }) {
  const wanted = JSON.stringify([
    controls
      .map((control) => ({ ...control, value: 0, given: 0 }))
      .map((control) => Object.entries(control).sort()),
    streams,
  ]);
  if (layout !== wanted) {
    part("controls").replaceChildren(...controls.map(rowFor));
    part("streams").replaceChildren(...streams.map(streamRow));
  }
  layout = wanted;
  controls.forEach((control, i) => {
    const row = part("controls").children[i];
    row.classList.toggle("changed", String(control.value) !== String(control.default));
    for (const input of row.querySelectorAll("input, select")) {
      const isInUse =
        input.matches(":active") ||
        (input === document.activeElement && input.matches("[type=text], [type=number]"));
      const value =
        control.type === "color" && !control.choices
          ? String(control.value).slice(0, 7)
          : control.type === "point"
            ? [control.value]
                .flat()
                .map((at) => Number(Number(at).toFixed(2)))
                .join(", ")
            : String(control.value);
      if (!isInUse) Object.assign(input, { value, checked: control.value === true });
    }
  });
  showLocks();
}
