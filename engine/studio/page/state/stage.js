// Where the sheet lies on the screen, and the actions that move it.

/**
 * @import { State } from "./store.js"
 * @typedef {object} Stage Its lengths are in CSS pixels.
 * @property {number} width
 * @property {number} height
 * @property {number} ratio Device pixels to one of those.
 * @property {number} zoom 1 when the sheet just fits.
 * @property {number} x From the stage's centre to the sheet's.
 * @property {number} y
 */

const PADDING = 28;

/**
 * The sheet with its bleed, as left, top, right and bottom.
 * @param {State} state
 */
export function bounds({ info }) {
  const { width, height, bleed } = info?.size ?? { width: 1, height: 1, bleed: 0 };
  return [-bleed, -bleed, width + bleed, height + bleed];
}

/** @param {State} state */
const room = ({ stage }) =>
  [stage.width, stage.height].map((side) => Math.max(32, side - 2 * PADDING));

/**
 * The device pixels that the whole sheet may take.
 * @param {State} state
 */
export const wholeFit = (state) => room(state).map((side) => side * state.stage.ratio);

/**
 * CSS pixels to a page unit, when the sheet just fits.
 * @param {State} state
 */
function fitScale(state) {
  const [left, top, right, bottom] = bounds(state);
  return Math.min(room(state)[0] / (right - left), room(state)[1] / (bottom - top));
}

/**
 * The zoom at which a millimetre is a CSS millimetre.
 * @param {State} state
 */
export const printZoom = (state) =>
  (state.info?.size.unit === "px" ? 1 : 96 / 25.4) / fitScale(state);

/** @param {State} state */
export function placement(state) {
  const [{ stage }, [left, top, right, bottom]] = [state, bounds(state)];
  const scale = stage.zoom * fitScale(state);
  const [width, height] = [(right - left) * scale, (bottom - top) * scale];
  const snap = (/** @type {number} */ length) => Math.round(length * stage.ratio) / stage.ratio;
  return {
    scale,
    width: snap(width),
    height: snap(height),
    x: snap((stage.width - width) / 2 + stage.x),
    y: snap((stage.height - height) / 2 + stage.y),
  };
}

/**
 * @param {State} state
 * @param {number} x On the stage.
 * @param {number} y
 */
export function toPage(state, x, y) {
  const at = placement(state);
  return [bounds(state)[0] + (x - at.x) / at.scale, bounds(state)[1] + (y - at.y) / at.scale];
}

/**
 * What is visible, when the whole picture is too coarse for it.
 * @param {State} state
 */
export function visiblePart(state) {
  const [{ stage }, [left, top, right, bottom]] = [state, bounds(state)];
  const [from, to] = [toPage(state, 0, 0), toPage(state, stage.width, stage.height)];
  const part = [
    Math.max(left, from[0]),
    Math.max(top, from[1]),
    Math.min(right, to[0]),
    Math.min(bottom, to[1]),
  ];
  const fit = [part[2] - part[0], part[3] - part[1]].map(
    (side) => side * placement(state).scale * stage.ratio,
  );
  return stage.zoom > 1 && fit[0] >= 8 && fit[1] >= 8 ? { part, fit } : undefined;
}

/**
 * A point that starts off the page or in its very corner is something else, such as a fractal's c.
 * @param {import("./types.js").Control} control
 * @param {import("./types.js").Info} info
 */
export function isPlace(control, { size }) {
  const [x, y] = /** @type {number[]} */ (control.default);
  const isOnPage = x >= 0 && y >= 0 && x <= size.width && y <= size.height;
  return isOnPage && Math.max(x, y) > Math.min(4, size.width / 20);
}

/**
 * Part of the sheet always stays in view.
 * @param {State} state
 * @param {number} across
 * @param {number} down
 */
export function panBy(state, across, down) {
  const [{ stage }, sheet] = [state, placement(state)];
  /** @type {(at: number, side: number, whole: number) => number} */
  const limit = (at, side, whole) =>
    Math.sign(at) * Math.min(Math.abs(at), (side + whole) / 2 - Math.min(side, 3 * PADDING));
  state.stage = {
    ...stage,
    x: limit(stage.x + across, sheet.width, stage.width),
    y: limit(stage.y + down, sheet.height, stage.height),
  };
}

/**
 * @param {State} state
 * @param {number} factor
 * @param {number} x What stays still, from the stage's centre.
 * @param {number} y
 */
export function zoomBy(state, factor, x = 0, y = 0) {
  const { stage } = state;
  const zoom = Math.min(2000, Math.max(Math.min(1, printZoom(state)), stage.zoom * factor));
  const change = zoom / stage.zoom;
  state.stage = { ...stage, zoom, x: 0, y: 0 };
  if (zoom >= 1.001) panBy(state, x + (stage.x - x) * change, y + (stage.y - y) * change);
}

/** @param {State} state */
export const zoomToFit = (state) => void (state.stage = { ...state.stage, zoom: 1, x: 0, y: 0 });

/** @param {State} state */
export const zoomToPrint = (state) => zoomBy(state, printZoom(state) / state.stage.zoom);

/**
 * @param {State} state
 * @param {number[]} box Of the page.
 */
export function zoomToBox(state, [left, top, right, bottom]) {
  const [sheet, [width, height]] = [bounds(state), room(state)];
  const scale = 0.7 * Math.min(width / (right - left), height / (bottom - top));
  state.view = "picture";
  zoomToFit(state);
  zoomBy(state, Math.max(1, Math.min(scale / fitScale(state), 4 * printZoom(state))));
  const half = placement(state).scale / 2;
  if (state.stage.zoom > 1)
    panBy(
      state,
      (sheet[0] + sheet[2] - left - right) * half,
      (sheet[1] + sheet[3] - top - bottom) * half,
    );
}

/**
 * @param {State} state
 * @param {Pick<Stage, "width" | "height" | "ratio">} size
 */
export function resizeStage(state, size) {
  state.stage = { ...state.stage, ...size };
  panBy(state, 0, 0);
}
