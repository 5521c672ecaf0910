// A row for each random stream.
import { act, onChange, state } from "../app.js";
import { openGrid } from "../state/grid.js";
import { lockStream } from "../state/history.js";
import { entry, randomSeed } from "../state/variation.js";
import { button, listIn, make, part, update } from "./dom.js";

const showStreams = listIn(part("streams"), String, (/** @type {string} */ name) => {
  const lockedTo = () => entry(state.variation.reseeds, name);
  const number = make("output");
  const lock = button(
    "Lock",
    () => act(lockStream, name, lockedTo() === undefined ? state.variation.seed : null),
    {
      ariaLabel: `Lock ${name}`,
      title: "Keep this while the seed changes",
    },
  );
  const row = make(
    "div",
    { className: "row" },
    make("p", {}, make("span", {}, name), " ", number),
    lock,
    button("Roll", () => act(lockStream, name, randomSeed()), {
      ariaLabel: `Roll ${name}`,
      title: "Roll only this again",
    }),
    button("Grid", () => act(openGrid, { stream: name }), {
      ariaLabel: `Grid of ${name}`,
      title: "Show many rolls of only this",
    }),
  );
  const paint = () => {
    update(number, { value: lockedTo() ?? "" });
    lock.ariaPressed = String(lockedTo() !== undefined);
  };
  return [row, paint];
});

onChange(() => showStreams(state.info?.streams ?? []));
