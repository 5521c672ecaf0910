// The sheet on the screen, with its guides and the handles of point parameters.
import { act, onChange, state } from "../app.js";
import { setValue } from "../state/history.js";
import { controlsOf, isCurrent, viewOf } from "../state/results.js";
import {
  bounds,
  isPlace,
  panBy,
  placement,
  printZoom,
  resizeStage,
  toPage,
  zoomBy,
  zoomToFit,
} from "../state/stage.js";
import { find, listIn, make, onDrag, part, showPng, update } from "./dom.js";

const [stage, sheet] = [part("stage"), part("sheet")];
const [picture, detail] = [find("picture", HTMLImageElement), find("detail", HTMLImageElement)];

/** @param {MouseEvent} event */
export function pageAt({ clientX, clientY }) {
  const { x, y } = stage.getBoundingClientRect();
  return toPage(state, clientX - x, clientY - y);
}

/**
 * Puts an element over a box of the page, or at a point.
 * @param {HTMLElement} element
 * @param {number[]} box
 */
export function pin(element, box) {
  const [left, top, right, bottom] = bounds(state);
  element.style.left = `${(100 * (box[0] - left)) / (right - left)}%`;
  element.style.top = `${(100 * (box[1] - top)) / (bottom - top)}%`;
  if (box.length === 2) return;
  element.style.width = `${(100 * (box[2] - box[0])) / (right - left)}%`;
  element.style.height = `${(100 * (box[3] - box[1])) / (bottom - top)}%`;
}

const showHandles = listIn(
  part("handles"),
  (/** @type {import("../state/types.js").Control} */ { name }) => name,
  ({ name }) => {
    const handle = make("div", { className: "handle", title: name });
    onDrag(handle, (event) =>
      act(
        setValue,
        name,
        String(pageAt(event).map((at) => Number(at.toFixed(state.stage.zoom > 4 ? 3 : 1)))),
      ),
    );
    return [handle, ({ value }) => pin(handle, String(value).split(",").map(Number))];
  },
);

// A part moves to its new place only once its pixels are there.
detail.onload = () => state.detail && pin(detail, viewOf(state.detail).part);

onChange(() => {
  const { shown, info } = state;
  sheet.hidden = !shown;
  if (!shown || !info) return;
  const { x, y, width, height } = placement(state);
  Object.assign(sheet.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  sheet.classList.toggle("stale", !isCurrent(state, shown) && !state.isDragging);
  showPng(picture, shown.png);
  detail.hidden = !isCurrent(state, state.detail) || state.stage.zoom <= 1;
  showPng(detail, detail.hidden ? undefined : state.detail?.png);
  update(part("zoom"), {
    textContent: `${Math.round((100 * state.stage.zoom) / printZoom(state))}%`,
  });
  part("guides").hidden = !state.shows.guides;
  pin(part("guide-bleed"), bounds(state));
  pin(part("guide-trim"), [0, 0, info.size.width, info.size.height]);
  pin(part("guide-margin"), info.inner);
  showHandles(
    controlsOf(state).filter((control) => control.type === "point" && isPlace(control, info)),
  );
});

onDrag(stage, (event, last) =>
  act(panBy, event.clientX - last.clientX, event.clientY - last.clientY),
);
stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const { x, y, width, height } = stage.getBoundingClientRect();
    const factor = Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002));
    act(zoomBy, factor, event.clientX - x - width / 2, event.clientY - y - height / 2);
  },
  { passive: false },
);
stage.ondblclick = () => act(zoomToFit);

const measure = () =>
  act(resizeStage, {
    width: stage.clientWidth,
    height: stage.clientHeight,
    ratio: devicePixelRatio,
  });
new ResizeObserver(measure).observe(stage);
addEventListener("resize", measure);
