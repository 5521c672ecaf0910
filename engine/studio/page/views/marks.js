// What is said on the picture itself: the print check's findings, and which lines drew a mark.
import { act, onChange, state } from "../app.js";
import { noteEditor, outlineView, pickView } from "../state/editor.js";
import { note } from "../state/page.js";
import { answerOf, checkOf, keyOf } from "../state/results.js";
import { sourceAt } from "../state/source.js";
import { bounds, zoomToBox } from "../state/stage.js";
import { fileName, find, make, part, showPng, update } from "./dom.js";
import { pageAt, pin } from "./stage.js";

const MOST_LINES = 8;

/** @type {import("../state/types.js").Info["findings"]} */
let listed;

function showFindings() {
  const findings = checkOf(state)?.findings;
  const isComing =
    !state.isPlaying &&
    ["coarse", "done", undefined].includes(answerOf(state)?.outcome) &&
    !state.stopped;
  part("check").hidden = state.info?.size.unit !== "mm";
  part("marks").hidden = !state.shows.marks;
  part("clean").hidden = findings?.length !== 0;
  update(part("checking"), {
    hidden: Boolean(findings),
    textContent: isComing ? "Checking…" : "This picture has not been checked.",
  });
  if (findings === listed) return;
  const all = (listed = findings) ?? [];
  const boxes = all.map(({ box }, i) => {
    const mark = make("i", { hidden: !box }, make("b", {}, String(i + 1)));
    if (box) pin(mark, box);
    mark.style.setProperty(
      "--rank",
      String(all.slice(0, i).filter((one) => String(one.box) === String(box)).length),
    );
    return mark;
  });
  const rows = all.map(({ file, line, message, box }, i) => {
    const go = () => box && act(zoomToBox, box);
    return make(
      "li",
      {
        tabIndex: 0,
        onclick: go,
        onkeydown: ({ key }) => void (key === "Enter" && go()),
        onpointerenter: () => (boxes[i].className = "lit"),
        onpointerleave: () => (boxes[i].className = ""),
      },
      `${fileName(file)}:${line}: ${message}`,
    );
  });
  part("marks").replaceChildren(...boxes);
  part("findings").replaceChildren(...rows);
}

/** @param {import("../state/types.js").Place} place */
function quote(place) {
  const lines = sourceAt(state, place).trim().split("\n");
  const call = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), "…"] : lines;
  return `${fileName(place.file)}:${place.line}  ${call.join("\n")}`;
}

// The last answer stays while the pointer moves on, so that the tip does not flicker.
function showOrigin() {
  const view = pickView(state, state.pointer);
  const picked = view && state.results.get(keyOf(state.variation, view))?.info?.picked;
  if (picked) update(part("origin"), { textContent: picked.map(quote).join("\n") });
  if (picked || !view) part("origin").hidden = !picked;
}

function showOutline() {
  const [image, view] = [find("outline", HTMLImageElement), outlineView(state)];
  const png = view && state.results.get(keyOf(state.variation, view))?.png;
  image.hidden = !png;
  showPng(image, png);
  if (view) pin(image, "part" in view ? view.part : bounds(state));
}

onChange(() => {
  showOutline();
  showFindings();
  showOrigin();
});

/** @type {PointerEvent | undefined} */
let pointer;

/** @param {boolean} isAltDown */
function point(isAltDown) {
  const at = isAltDown && pointer ? pageAt(pointer) : undefined;
  if (String(at) !== String(state.pointer)) act(note, { pointer: at });
}

part("sheet").onpointermove = (event) => point((pointer = event).altKey);
part("sheet").onpointerdown = (event) => {
  if (!event.altKey) return;
  event.preventDefault(); // Or the click would take the focus back from the editor.
  act(noteEditor, { clicked: pageAt(event) });
};
part("sheet").onpointerleave = () => point(Boolean((pointer = undefined)));
for (const type of ["keydown", "keyup", "blur"])
  addEventListener(type, (event) => point(event instanceof KeyboardEvent && event.altKey));
