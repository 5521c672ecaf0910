// Where the sheet lies on the screen: zoom, pan, guides, and the handles of point parameters.
import { find, make, part, showPicture } from "./dom.js";
import { setValue, state } from "./state.js";

const stage = part("stage");
const sheet = part("sheet");
const detail = find("detail", HTMLImageElement);
const PADDING = 28;

/** Sends "moved". */
export const moves = new EventTarget();

let zoom = 1;
let pan = { x: 0, y: 0 }; // Of the sheet's centre from the stage's, in CSS pixels.

/** The sheet with its bleed, as left, top, right and bottom. */
function bounds() {
  const { width, height, bleed } = state.info?.size ?? { width: 1, height: 1, bleed: 0 };
  return [-bleed, -bleed, width + bleed, height + bleed];
}

const room = () =>
  [stage.clientWidth, stage.clientHeight].map((side) => Math.max(32, side - 2 * PADDING));

/** The device pixels that the whole sheet may take. */
export const wholeFit = () => room().map((side) => side * devicePixelRatio);

/** CSS pixels to a page unit, when the sheet just fits. */
function fitScale() {
  const [left, top, right, bottom] = bounds();
  return Math.min(room()[0] / (right - left), room()[1] / (bottom - top));
}

/** The zoom at which a millimetre is a CSS millimetre. */
const printZoom = () => (state.info?.size.unit === "px" ? 1 : 96 / 25.4) / fitScale();

function placement() {
  const [left, top, right, bottom] = bounds();
  const scale = zoom * fitScale();
  const [width, height] = [(right - left) * scale, (bottom - top) * scale];
  const snap = (/** @type {number} */ length) =>
    Math.round(length * devicePixelRatio) / devicePixelRatio;
  return {
    scale,
    width: snap(width),
    height: snap(height),
    x: snap((stage.clientWidth - width) / 2 + pan.x),
    y: snap((stage.clientHeight - height) / 2 + pan.y),
  };
}

/**
 * @param {number} x
 * @param {number} y
 */
function toPage(x, y) {
  const at = placement();
  return [bounds()[0] + (x - at.x) / at.scale, bounds()[1] + (y - at.y) / at.scale];
}

/**
 * From a place in the window.
 * @param {number} x
 * @param {number} y
 */
export const pageAt = (x, y) =>
  toPage(x - stage.getBoundingClientRect().x, y - stage.getBoundingClientRect().y);

/**
 * Puts an element over a box of the page, or at a point.
 * @param {HTMLElement} element
 * @param {number[]} box
 */
export function pin(element, box) {
  const [left, top, right, bottom] = bounds();
  element.style.left = `${(100 * (box[0] - left)) / (right - left)}%`;
  element.style.top = `${(100 * (box[1] - top)) / (bottom - top)}%`;
  if (box.length === 2) return;
  element.style.width = `${(100 * (box[2] - box[0])) / (right - left)}%`;
  element.style.height = `${(100 * (box[3] - box[1])) / (bottom - top)}%`;
}

/** What is visible, when the whole picture is too coarse for it. */
export function visiblePart() {
  const [left, top, right, bottom] = bounds();
  const [from, to] = [toPage(0, 0), toPage(stage.clientWidth, stage.clientHeight)];
  const box = [
    Math.max(left, from[0]),
    Math.max(top, from[1]),
    Math.min(right, to[0]),
    Math.min(bottom, to[1]),
  ];
  const fit = [box[2] - box[0], box[3] - box[1]].map(
    (side) => side * placement().scale * devicePixelRatio,
  );
  return zoom > 1 && fit[0] >= 8 && fit[1] >= 8 ? { part: box, fit } : undefined;
}

function layOut() {
  // Part of the sheet always stays in view.
  const limit = (
    /** @type {number} */ at,
    /** @type {number} */ side,
    /** @type {number} */ across,
  ) => Math.sign(at) * Math.min(Math.abs(at), (side + across) / 2 - Math.min(side, 3 * PADDING));
  pan = {
    x: limit(pan.x, placement().width, stage.clientWidth),
    y: limit(pan.y, placement().height, stage.clientHeight),
  };
  part("zoom").textContent = `${Math.round((100 * zoom) / printZoom())}%`;
  const { x, y, width, height } = placement();
  Object.assign(sheet.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}

function move() {
  layOut();
  moves.dispatchEvent(new Event("moved"));
}

/**
 * @param {number} factor
 * @param {number} x What stays still, from the stage's centre.
 * @param {number} y
 */
export function zoomBy(factor, x = 0, y = 0) {
  const change = Math.min(2000, Math.max(Math.min(1, printZoom()), zoom * factor)) / zoom;
  zoom *= change;
  pan =
    zoom < 1.001 ? { x: 0, y: 0 } : { x: x + (pan.x - x) * change, y: y + (pan.y - y) * change };
  move();
}

export const zoomToFit = () => zoomBy(1 / zoom);
export const zoomToPrint = () => zoomBy(printZoom() / zoom);

/**
 * @param {HTMLElement} element
 * @param {(event: PointerEvent, last: PointerEvent) => void} onMove
 */
function onDrag(element, onMove) {
  element.onpointerdown = (last) => {
    last.stopPropagation();
    element.setPointerCapture(last.pointerId);
    element.onpointermove = (event) => {
      onMove(event, last);
      last = event;
    };
  };
  element.onlostpointercapture = () => (element.onpointermove = null);
}

/** @param {import("./api.js").Control} control */
function handleFor({ name }) {
  const handle = make("div", { className: "handle", title: name });
  onDrag(handle, (event) => {
    const point = pageAt(event.clientX, event.clientY).map((at) =>
      Number(at.toFixed(zoom > 4 ? 3 : 1)),
    );
    pin(handle, point);
    setValue(name, String(point));
  });
  return handle;
}

/**
 * A point that starts off the page or in its very corner is something else, such as a fractal's c.
 * @param {import("./api.js").Control} control
 * @param {import("./api.js").Info} info
 */
export function isPlace(control, { size }) {
  const [x, y] = /** @type {number[]} */ (control.default);
  const isOnPage = x >= 0 && y >= 0 && x <= size.width && y <= size.height;
  return isOnPage && Math.max(x, y) > Math.min(4, size.width / 20);
}

/** @param {import("./api.js").Info} info */
function showOverlays(info) {
  pin(part("guide-bleed"), bounds());
  pin(part("guide-trim"), [0, 0, info.size.width, info.size.height]);
  pin(part("guide-margin"), info.inner);
  const points = info.controls.filter(
    (control) => control.type === "point" && isPlace(control, info),
  );
  const handles = () => /** @type {HTMLElement[]} */ ([...part("handles").children]);
  if (
    String(handles().map((handle) => handle.title)) !==
    String(points.map((control) => control.name))
  )
    part("handles").replaceChildren(...points.map(handleFor));
  handles().forEach(
    (handle, i) => handle.onpointermove || pin(handle, /** @type {number[]} */ (points[i].value)),
  );
}

/**
 * @param {Blob} png
 * @param {import("./api.js").Info} info
 */
export async function showWhole(png, info) {
  const shown = showPicture(find("picture", HTMLImageElement), png);
  detail.hidden = true;
  sheet.hidden = false;
  layOut();
  showOverlays(info);
  await shown;
}

/**
 * @param {Blob} png
 * @param {number[]} box
 */
export async function showDetail(png, box) {
  detail.hidden = true;
  await showPicture(detail, png);
  pin(detail, box);
  detail.hidden = false;
}

onDrag(stage, (event, last) => {
  pan = { x: pan.x + event.clientX - last.clientX, y: pan.y + event.clientY - last.clientY };
  move();
});
stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const { x, y, width, height } = stage.getBoundingClientRect();
    zoomBy(
      Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)),
      event.clientX - x - width / 2,
      event.clientY - y - height / 2,
    );
  },
  { passive: false },
);
stage.ondblclick = zoomToFit;
new ResizeObserver(move).observe(stage);
