// The grid of variations, with its filters.
import { act, onChange, state } from "../app.js";
import {
  changeGrid,
  columnsOf,
  conditionsOf,
  gridViews,
  MOST_SKIPPED,
  noteGrid,
  openTile,
  setFilter,
  tilesOf,
  traitsOf,
} from "../state/grid.js";
import { resume, stop } from "../state/page.js";
import { keyOf } from "../state/results.js";
import { addressOf, entry } from "../state/variation.js";
import { find, listIn, make, part, showPng, update } from "./dom.js";

/** @typedef {ReturnType<typeof tilesOf>[0]} Tile */

const PEEK_DELAY_MS = 250;
const [grid, peek] = [part("grid"), find("peek", HTMLImageElement)];
const [sizes, nudge] = [find("tile-count", HTMLSelectElement), find("nudge", HTMLInputElement)];
let peekTimer = 0;

/** @param {number} [index] */
function pointAt(index) {
  clearTimeout(peekTimer);
  act(noteGrid, { pointed: index, peeked: undefined });
  if (index !== undefined)
    peekTimer = window.setTimeout(
      () => act(noteGrid, { pointed: index, peeked: index }),
      PEEK_DELAY_MS,
    );
}

/** @type {{ x: number, y: number } | undefined} */
let pointer;

// Tiles move up under a pointer that rests, so the browser's own events do not tell which it is on.
function followPointer() {
  const under = pointer && document.elementFromPoint(pointer.x, pointer.y);
  const tile = (under ?? document.activeElement)?.closest("#grid button");
  const index = tile instanceof HTMLButtonElement ? Number(tile.value) : undefined;
  if (index !== state.grid.pointed) pointAt(index);
}

const showTiles = listIn(
  grid,
  (/** @type {Tile} */ { index, variation }) => `${index} ${addressOf(variation)}`,
  ({ index, variation, label }) => {
    const [image, caption] = [make("img", { alt: "" }), make("span")];
    const tile = make(
      "button",
      { value: String(index), onclick: () => act(openTile, variation) },
      image,
      caption,
    );
    /** @param {Tile} latest */
    const paint = ({ result, isSettled }) => {
      const hasFailed = result?.outcome === "failed";
      if (result) showPng(image, result.png);
      update(caption, { textContent: hasFailed ? `${label} failed` : label });
      update(tile, {
        className: hasFailed ? "failed" : !result ? "waiting" : isSettled ? "" : "coarse",
        title: hasFailed ? result.problems.map(({ message }) => message).join("\n") : "",
      });
    };
    return [tile, paint];
  },
);

const showFilters = listIn(
  part("filters"),
  (/** @type {import("../state/types.js").Control} */ { name, choices, type }) =>
    JSON.stringify([name, choices, type]),
  ({ name, choices, type }) => {
    const words = choices ?? (type === "boolean" ? [true, false] : undefined);
    const options = words?.map((word) => make("option", { value: `=${word}` }, String(word)));
    const input = options
      ? make("select", {}, make("option", { value: "" }, "any"), ...options)
      : make("input", { placeholder: type === "number" ? ">3 or 3..5" : "any" });
    Object.assign(input, {
      ariaLabel: `Filter by ${name}`,
      value: entry(state.grid.filters, name) ?? "",
    });
    input.onchange = () => act(setFilter, name, input.value);
    return [make("label", {}, name, input)];
  },
);

/** @param {Tile[]} tiles */
function progressOf(tiles) {
  const [{ skipped, isStopped, mode }, { problem, where }] = [state.grid, conditionsOf(state)];
  const drawn = tiles.filter(({ result }) => result).length;
  const passed = skipped.size ? `${skipped.size} passed over` : "";
  if (problem) return problem;
  if (mode.isAlike && !state.grid.relatedTo) return "Waiting for a picture to vary…";
  if (!tiles.length && mode.isAlike && !skipped.size)
    return "Nothing can change: every trait is pinned and every stream locked.";
  if (!tiles.length)
    return `None of ${Math.min(skipped.size, MOST_SKIPPED)} ${where.length ? `has ${where.join(" and ")}` : "is accepted"}.`;
  if (tiles.every(({ isSettled }) => isSettled)) return passed;
  const doing = isStopped
    ? "Stopped"
    : !drawn && passed
      ? "Looking for a match…"
      : drawn < tiles.length
        ? `Drawing ${drawn + 1} of ${tiles.length}…`
        : "Sharpening…";
  return `${doing} ${passed}`;
}

/** @param {Tile[]} tiles */
function showPeek(tiles) {
  const at = tiles.findIndex(({ index }) => index === state.grid.peeked);
  const png =
    at < 0 ? undefined : state.results.get(keyOf(tiles[at].variation, gridViews(state).peek))?.png;
  showPng(peek, png);
  // It shows on the side away from its tile.
  update(peek, {
    hidden: !png,
    className: at % columnsOf(state) < columnsOf(state) / 2 ? "right" : "left",
  });
}

onChange(() => {
  const tiles = tilesOf(state);
  part("browser").hidden = state.view !== "grid";
  showTiles(tiles);
  if (state.view !== "grid") return;
  const { count, mode, isStopped } = state.grid;
  const { width, height } = state.info?.size ?? { width: 1, height: 1 };
  grid.style.cssText = `--cols: ${columnsOf(state)}; --rows: ${count / columnsOf(state)}; --shape: ${width / height}`;
  part("nudging").hidden = !mode.isAlike;
  showFilters(traitsOf(state));
  update(part("skipped"), {
    textContent: progressOf(tiles),
    className: tiles.length ? "" : "problem",
  });
  update(part("stop-grid"), {
    hidden: tiles.every(({ isSettled }) => isSettled),
    textContent: isStopped ? "Go on" : "Stop",
  });
  showPeek(tiles);
  followPointer();
});

peek.onload = () => (peek.style.width = `${peek.naturalWidth / devicePixelRatio}px`);
sizes.onchange = () => act(changeGrid, { count: Number(sizes.value) });
nudge.onchange = () => act(changeGrid, { nudge: Number(nudge.value), inHand: undefined });
part("stop-grid").onclick = () => act(state.grid.isStopped ? resume : stop);
addEventListener("pointermove", ({ clientX, clientY }) => {
  pointer = { x: clientX, y: clientY };
  if (state.view === "grid") followPointer();
});
grid.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(":focus-visible")) pointer = undefined;
  followPointer();
});
new ResizeObserver(
  () => grid.clientWidth && act(noteGrid, { size: [grid.clientWidth, grid.clientHeight] }),
).observe(grid);
