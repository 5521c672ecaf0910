// A row for each random stream.
import { button, make, part } from "./dom.js";
import { openGrid } from "./grid.js";
import { randomSeed, state, update, without } from "./state.js";

/** @param {string} name */
const isLocked = (name) => Object.hasOwn(state.settings.reseeds, name);

/** @param {string} name */
function rowFor(name) {
  /** @param {string} seed */
  const lock = (seed) => update({ reseeds: { ...state.settings.reseeds, [name]: seed } }, true);
  const toggle = () =>
    isLocked(name)
      ? update({ reseeds: without(state.settings.reseeds, name) }, true)
      : lock(state.settings.seed);
  return make(
    "div",
    { className: "row" },
    make("p", {}, make("span", {}, name), " ", make("output")),
    button("Lock", toggle, {
      ariaLabel: `Lock ${name}`,
      title: "Keep this while the seed changes",
    }),
    button("Roll", () => lock(randomSeed()), {
      ariaLabel: `Roll ${name}`,
      title: "Roll only this again",
    }),
    button("Grid", () => openGrid({ stream: name }), {
      ariaLabel: `Grid of ${name}`,
      title: "Show many rolls of only this",
    }),
  );
}

let listed = "";

export function showStreams() {
  const names = state.info?.streams ?? [];
  if (listed !== JSON.stringify(names)) part("streams").replaceChildren(...names.map(rowFor));
  listed = JSON.stringify(names);
  names.forEach((name, i) => {
    const [number, lock] = part("streams").children[i].querySelectorAll("output, button");
    number.textContent = isLocked(name) ? state.settings.reseeds[name] : "";
    lock.ariaPressed = String(isLocked(name));
  });
}
