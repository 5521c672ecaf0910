// Dragging a number in the code, and picking a colour. Each gesture is one step of undo.
import { act } from "../app.js";
import { noteEditor } from "../state/editor.js";
import { nudged, numberAt } from "../state/literals.js";
import { note } from "../state/page.js";
import { find } from "./dom.js";
import { code } from "./editor.js";

const [PIXELS_A_STEP, SWATCH_WIDTH] = [4, 15];

/**
 * Gives what replaces a span of one line, again and again.
 * @param {number} line
 * @param {{ from: number, to: number }} span
 */
function rewriter(line, { from, to }) {
  const buffer = code.getDoc();
  let expected = buffer.getValue();
  buffer.changeGeneration(true); // Changes whose origin begins with "*" merge, until this is called.
  return (/** @type {string} */ text) => {
    const [start, end] = [from, to].map((ch) => ({ line, ch }));
    // After a change from outside, the span may be anywhere.
    if (buffer.getValue() !== expected || buffer.getRange(start, end) === text) return;
    buffer.replaceRange(text, start, end, "*scrub");
    [to, expected] = [from + text.length, buffer.getValue()];
  };
}

/** @param {MouseEvent | KeyboardEvent} event */
const gear = ({ shiftKey, altKey }) => (shiftKey ? 10 : altKey ? 0.1 : 1);

/**
 * @param {MouseEvent} press
 * @param {CodeMirror.Position} at
 */
function scrub(press, at) {
  const number = numberAt(code.getLine(at.line), at.ch);
  if (!number) return;
  press.preventDefault();
  const [rewrite, ended] = [rewriter(at.line, number), new AbortController()];
  let [steps, x] = [0, press.clientX];
  /** @param {MouseEvent} event */
  function move(event) {
    const notches = Math.trunc((event.clientX - x) / PIXELS_A_STEP);
    if (!notches || !number) return;
    x += notches * PIXELS_A_STEP;
    steps += notches * gear(event);
    document.body.classList.add("scrubbing");
    act(note, { isDragging: true });
    rewrite(nudged(number, steps));
  }
  addEventListener("mousemove", move, { signal: ended.signal });
  for (const type of ["mouseup", "blur"])
    addEventListener(
      type,
      () => {
        ended.abort();
        document.body.classList.remove("scrubbing");
        code.setCursor(at, undefined, { scroll: false });
        code.focus();
        // Outlines would cover the picture that was being tuned.
        if (x !== press.clientX) act(noteEditor, { cursorLine: undefined });
      },
      { signal: ended.signal },
    );
}

/** @param {number} steps */
function nudge(steps) {
  const { line, ch } = code.getCursor();
  const number = numberAt(code.getLine(line), ch);
  if (number) rewriter(line, number)(nudged(number, steps));
}

code.addKeyMap({
  "Alt-Up": () => nudge(1),
  "Alt-Down": () => nudge(-1),
  "Shift-Alt-Up": () => nudge(10),
  "Shift-Alt-Down": () => nudge(-10),
});

const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);

/**
 * As red, green, blue and alpha, with two hexadecimal digits each.
 * @param {string} color
 */
function digitsOf(color) {
  const [opaque, whole] = [`rgb(from ${color} r g b / 1)`, color].map((fillStyle) => {
    pen.reset();
    Object.assign(pen, { fillStyle }).fillRect(0, 0, 1, 1);
    return pen.getImageData(0, 0, 1, 1).data;
  });
  return [...opaque.slice(0, 3), whole[3]].map((byte) => byte.toString(16).padStart(2, "0"));
}

/**
 * @param {MouseEvent} press
 * @param {CodeMirror.Position} at
 */
function pickColor(press, at) {
  press.preventDefault();
  const picker = find("picker", HTMLInputElement);
  const { start, end, string } = code.getTokenAt({ line: at.line, ch: at.ch + 1 }, true);
  const digits = digitsOf(string.slice(1, -1));
  const alpha = digits[3] === "ff" ? "" : digits[3];
  const rewrite = rewriter(at.line, { from: start + 1, to: end - 1 });
  Object.assign(picker.style, { left: `${press.clientX}px`, top: `${press.clientY}px` });
  picker.value = `#${digits.slice(0, 3).join("")}`;
  picker.oninput = () => rewrite(picker.value + alpha);
  picker.onchange = () => code.focus();
  picker.getBoundingClientRect(); // The picker opens where the input was last laid out.
  addEventListener("mouseup", () => picker.showPicker(), { once: true });
}

code.on("renderLine", (_, __, line) => {
  for (const span of line.querySelectorAll(".cm-string")) {
    const color = span.textContent?.match(/^(["'])(.+)\1$/)?.[2] ?? "";
    // CSS also takes words such as "inherit", which no colour can be made from.
    if (!(span instanceof HTMLElement) || !CSS.supports("color", `rgb(from ${color} r g b)`))
      continue;
    span.classList.add("swatch");
    span.style.setProperty("--swatch", color);
  }
});

code.on("mousedown", (_, press) => {
  const { target, button, detail, clientX, clientY } = press;
  if (!(target instanceof Element) || button) return;
  const at = code.coordsChar({ left: clientX, top: clientY }, "window");
  if (target.matches(".cm-number") && detail < 2) scrub(press, at);
  const [box] = target.getClientRects();
  if (target.matches(".swatch") && clientX < box.left + SWATCH_WIDTH && clientY <= box.bottom)
    pickColor(
      press,
      code.coordsChar({ left: box.left + SWATCH_WIDTH + 2, top: clientY }, "window"),
    );
});
