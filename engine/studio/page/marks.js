// What is said on the picture itself: the print check's findings, and which line drew a mark.
import { picture } from "./api.js";
import { fileName, make, part } from "./dom.js";
import { pageAt, pin } from "./stage.js";
import { state } from "./state.js";

/** @param {import("./api.js").Info["findings"]} findings Undefined when there is no check. */
export function showFindings(findings) {
  const boxes = (findings ?? []).map(({ box }, i) => {
    const mark = make("i", { hidden: !box }, make("b", {}, String(i + 1)));
    if (box) pin(mark, box);
    mark.style.setProperty(
      "--rank",
      String(findings?.slice(0, i).filter((one) => String(one.box) === String(box)).length),
    );
    return mark;
  });
  part("marks").replaceChildren(...boxes);
  part("check").hidden = !findings;
  part("clean").hidden = boxes.length > 0;
  part("findings").replaceChildren(
    ...(findings ?? []).map(({ file, line, message }, i) =>
      make(
        "li",
        {
          onpointerenter: () => (boxes[i].className = "lit"),
          onpointerleave: () => (boxes[i].className = ""),
        },
        `${fileName(file)}:${line}: ${message}`,
      ),
    ),
  );
}

/** @type {PointerEvent | undefined} */
let pointer;
let isAltDown = false;
let isAsking = false;

/** One question is out at a time, and none while a picture is, which it would cancel. */
async function nameMark() {
  const [asked, tip] = [pointer, part("origin")];
  if (!asked || !isAltDown) return void (tip.hidden = true);
  if (isAsking || document.body.matches(".busy") || part("play").ariaPressed === "true") return;
  isAsking = true;
  const [x, y] = pageAt(asked.clientX, asked.clientY);
  const reach = pageAt(asked.clientX + 2, asked.clientY)[0] - x;
  const reply = await picture("main", state.settings, { frame: state.frame, point: [x, y, reach] });
  isAsking = false;
  const picked = reply.outcome === "done" && isAltDown ? reply.info.picked : undefined;
  tip.hidden = !picked;
  if (picked)
    tip.textContent = `${fileName(picked.file)}:${picked.line}  ${reply.line?.text.trim() ?? ""}`;
  if (pointer !== asked) nameMark();
}

part("sheet").onpointermove = (event) => {
  [pointer, isAltDown] = [event, event.altKey];
  nameMark();
};
part("sheet").onpointerleave = () => {
  pointer = undefined;
  nameMark();
};
for (const type of ["keydown", "keyup", "blur"])
  addEventListener(type, (event) => {
    isAltDown = event instanceof KeyboardEvent && event.altKey;
    nameMark();
  });
