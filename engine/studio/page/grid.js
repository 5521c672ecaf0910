// Many variations at once, filled in as they finish. Those that are rejected or filtered out give
// their place to the next.
import { cancel, picture } from "./api.js";
import { find, make, part, showPicture } from "./dom.js";
import { state, update } from "./state.js";
import { inOrder, relative } from "./variations.js";

const MOST_TRIES = 5000;
const PEEK_DELAY_MS = 250;
const [grid, peek] = [part("grid"), find("peek", HTMLImageElement)];
const [sizes, amount] = [find("tile-count", HTMLSelectElement), find("nudge", HTMLInputElement)];

let latest = 0;
let lanes = ["0"];
/** @type {{ stream?: string, isAlike?: boolean }} */
let mode = {};
/** Where the variations are counted from, and the settings under which that still holds. */
let place = { base: state.settings, inHand: "", starts: [0], next: 0 };
/** @type {Map<string, string>} For each trait, what follows its name in a --where. */
const filters = new Map();
let peekTimer = 0;
let openedAt = -Infinity;

/**
 * A browser opens six connections at most, and the events, the picture and the peek need theirs.
 * @param {number} cores
 */
export function setGridCores(cores) {
  lanes = Array.from({ length: Math.min(cores, 3) }, (_, i) => String(i));
}

export const isGridOpen = () => !part("browser").hidden;

/**
 * The shape of grid in which the thumbnails come out largest.
 * @param {number} count
 */
function chooseColumns(count) {
  const { width, height } = state.info?.size ?? { width: 1, height: 1 };
  /** @param {number} cols */
  const scale = (cols) =>
    Math.min(grid.clientWidth / cols / width, (grid.clientHeight / (count / cols) - 24) / height);
  return [2, 3, 4, 6, 8, 9, 12, 18]
    .filter((cols) => count % cols === 0)
    .reduce((best, cols) => (scale(cols) > scale(best) ? cols : best));
}

function hidePeek() {
  clearTimeout(peekTimer);
  [peekTimer, peek.hidden] = [0, true];
}

/**
 * Shows a tile large, on the side away from the pointer.
 * @param {PointerEvent} event
 * @param {import("./state.js").Settings} settings
 */
function peekAt(event, settings) {
  const mine = (peekTimer = window.setTimeout(async () => {
    const fit = [0.45 * grid.clientWidth, 0.9 * grid.clientHeight].map(
      (side) => side * devicePixelRatio,
    );
    const reply = await picture("peek", settings, { fit, frame: state.frame });
    if (mine !== peekTimer || reply.outcome !== "done") return;
    await showPicture(peek, reply.png);
    peek.style.width = `${peek.naturalWidth / devicePixelRatio}px`;
    peek.className = event.clientX < grid.clientWidth / 2 ? "right" : "left";
    peek.hidden = mine !== peekTimer;
  }, PEEK_DELAY_MS));
}

function clear() {
  for (const image of grid.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  grid.replaceChildren();
  hidePeek();
  return ++latest;
}

const signature = () => JSON.stringify([state.settings, mode.stream, [...filters]]);

function addTile() {
  const { settings, label } = mode.isAlike
    ? relative(state.settings, Number(amount.value))
    : inOrder(place.base, mode.stream, place.next++);
  const image = make("img", { alt: "" });
  const onclick = () => {
    closeGrid();
    update(settings, true);
    openedAt = performance.now();
    if (!mode.isAlike) place.inHand = signature();
  };
  const button = make(
    "button",
    { onclick, onpointerenter: (event) => peekAt(event, settings), onpointerleave: hidePeek },
    image,
    label,
  );
  grid.append(button);
  return { settings, image, button };
}

/** @param {import("./api.js").Control} trait */
function filterFor({ name, choices, type }) {
  const words = choices ?? (type === "boolean" ? [true, false] : undefined);
  const input = words
    ? make(
        "select",
        {},
        make("option", { value: "" }, "any"),
        ...words.map((word) => make("option", { value: `=${word}` }, String(word))),
      )
    : make("input", { placeholder: type === "number" ? "any, or >3" : "any" });
  input.ariaLabel = `Filter by ${name}`;
  input.value = filters.get(name) ?? "";
  input.onchange = () => {
    const text = input.value.trim();
    if (text) filters.set(name, /^[<>=!]/.test(text) ? text : `=${text}`);
    else filters.delete(name);
    fillGrid();
  };
  return make("label", {}, name, input);
}

export function fillGrid() {
  if (place.inHand !== signature())
    place = { base: state.settings, inHand: signature(), starts: [0], next: 0 };
  place.next = place.starts.at(-1) ?? 0;
  const [number, count] = [clear(), Number(sizes.value)];
  const cols = chooseColumns(count);
  grid.style.setProperty("--cols", String(cols));
  grid.style.setProperty("--rows", String(count / cols));
  const tiles = Array.from({ length: count }, addTile);
  const fit = [grid.clientWidth / cols, (grid.clientHeight * cols) / count].map(
    (side) => side * devicePixelRatio,
  );
  const where = [...filters].map((filter) => filter.join(""));
  let skipped = 0;
  part("skipped").textContent = "";
  lanes.forEach(async (lane) => {
    for (let tile; number === latest && (tile = tiles.shift()); ) {
      const reply = await picture(lane, tile.settings, { fit, frame: state.frame }, where);
      if (number !== latest) return;
      const lacks =
        reply.outcome === "done" &&
        [...filters.keys()].some((name) => !reply.info.controls.some((one) => one.name === name));
      // An older request of this lane may reach the server after this one, and cancel it.
      if (reply.outcome === "cancelled") tiles.unshift(tile);
      else if (lacks || reply.outcome === "rejected" || reply.outcome === "unwanted") {
        tile.button.remove();
        part("skipped").textContent = `${++skipped} passed over`;
        if (skipped < MOST_TRIES) tiles.push(addTile());
      } else if (reply.outcome === "done") showPicture(tile.image, reply.png);
      else
        Object.assign(tile.button, { className: "failed", title: reply.errors }).append(" failed");
    }
  });
}

/** @param {typeof mode} how */
export function openGrid(how = {}) {
  [mode, part("browser").hidden, part("nudging").hidden] = [how, false, !how.isAlike];
  part("show-grid").ariaPressed = String(!how.isAlike);
  part("show-alike").ariaPressed = String(Boolean(how.isAlike));
  const traits = state.info?.controls.filter((control) => control.trait) ?? [];
  for (const name of filters.keys())
    if (!traits.some((trait) => trait.name === name)) filters.delete(name);
  part("filters").replaceChildren(...traits.map(filterFor));
  fillGrid();
}

export function closeGrid() {
  if (!isGridOpen()) return;
  clear();
  part("browser").hidden = true;
  part("show-grid").ariaPressed = part("show-alike").ariaPressed = "false";
  for (const lane of [...lanes, "peek"]) cancel(lane, false);
}

/** @param {number} way */
export function turnGridPage(way) {
  if (way > 0) place.starts.push(place.next);
  else if (place.starts.length > 1) place.starts.pop();
  else place.starts[0] -= Number(sizes.value);
  fillGrid();
}

sizes.onchange = amount.onchange = fillGrid;

// The second click of a double click on a tile would land on whatever the grid had covered.
for (const type of ["click", "dblclick"])
  addEventListener(
    type,
    (event) => {
      if (event instanceof MouseEvent && event.detail > 1 && performance.now() - openedAt < 1000)
        event.stopPropagation();
    },
    true,
  );
