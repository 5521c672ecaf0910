// What is said on the picture itself: the print check's findings, and which lines drew a mark.
import { act, onChange, state } from "../app.js";
import { note } from "../state/page.js";
import { answerOf, checkOf, keyOf } from "../state/results.js";
import { sourceAt } from "../state/source.js";
import { zoomToBox } from "../state/stage.js";
import { pickView } from "../state/wants.js";
import { fileName, make, part, update } from "./dom.js";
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
  const view = pickView(state);
  const picked = view && state.results.get(keyOf(state.variation, view))?.info?.picked;
  if (picked) update(part("origin"), { textContent: picked.map(quote).join("\n") });
  if (picked || !view) part("origin").hidden = !picked;
}

onChange(() => {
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
part("sheet").onpointerleave = () => point(Boolean((pointer = undefined)));
for (const type of ["keydown", "keyup", "blur"])
  addEventListener(type, (event) => point(event instanceof KeyboardEvent && event.altKey));
