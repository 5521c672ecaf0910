// Thirty-six variations at once, filled in as they finish.
import { cancel, picture } from "./api.js";
import { make, part, showPicture } from "./dom.js";
import { seedAfter, state, update } from "./state.js";

const COUNT = 36;
const grid = part("grid");

let latest = 0;
let lanes = ["0"];
let page = 0;
/** @type {string | undefined} The one stream that varies. Otherwise the seed does. */
let stream;

/**
 * A browser opens six connections at most, and the events and the cancelling need theirs.
 * @param {number} cores
 */
export function setGridCores(cores) {
  lanes = Array.from({ length: Math.min(cores, 4) }, (_, i) => String(i));
}

export const isGridOpen = () => !grid.hidden;

/** The shape of grid in which the thumbnails come out largest. */
function chooseColumns() {
  const { width, height } = state.info?.size ?? { width: 1, height: 1 };
  /** @param {number} cols */
  const scale = (cols) =>
    Math.min(grid.clientWidth / cols / width, (grid.clientHeight / (COUNT / cols) - 24) / height);
  return [3, 4, 6, 9, 12].reduce((best, cols) => (scale(cols) > scale(best) ? cols : best));
}

function clear() {
  for (const image of grid.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  grid.replaceChildren();
  return ++latest;
}

/** @param {number} index */
function tileFor(index) {
  const { settings } = state;
  const own =
    stream !== undefined && Object.hasOwn(settings.reseeds, stream)
      ? settings.reseeds[stream]
      : settings.seed;
  const seed = seedAfter(own, page * COUNT + index);
  const varied =
    stream === undefined
      ? { ...settings, seed }
      : { ...settings, reseeds: { ...settings.reseeds, [stream]: seed } };
  const image = make("img", { alt: "" });
  const open = () => {
    closeGrid();
    update(varied, true);
  };
  return {
    varied,
    image,
    button: make(
      "button",
      { onclick: open },
      image,
      stream === undefined ? seed : `${stream} ${seed}`,
    ),
  };
}

export function fillGrid() {
  const number = clear();
  const cols = chooseColumns();
  grid.style.setProperty("--cols", String(cols));
  grid.style.setProperty("--rows", String(COUNT / cols));
  const tiles = Array.from({ length: COUNT }, (_, i) => tileFor(i));
  grid.append(...tiles.map((tile) => tile.button));
  const fit = [grid.clientWidth / cols, (grid.clientHeight * cols) / COUNT].map(
    (side) => side * devicePixelRatio,
  );
  lanes.forEach(async (lane) => {
    for (let tile; number === latest && (tile = tiles.shift()); ) {
      const reply = await picture(lane, tile.varied, { fit, frame: state.frame });
      if (number === latest && reply.outcome === "done") showPicture(tile.image, reply.png);
      if (reply.outcome === "failed")
        Object.assign(tile.button, { className: "failed", title: reply.errors }).append(" failed");
    }
  });
}

/** @param {string} [onlyStream] */
export function openGrid(onlyStream) {
  [stream, page, grid.hidden] = [onlyStream, 0, false];
  part("show-grid").ariaPressed = "true";
  fillGrid();
}

export function closeGrid() {
  clear();
  grid.hidden = true;
  part("show-grid").ariaPressed = "false";
  lanes.forEach(cancel);
}

/** @param {number} steps */
export function turnGridPage(steps) {
  page += steps;
  fillGrid();
}
