// An animation's scrubber, and the clock that plays it.
import { act, onChange, state } from "../app.js";
import { frameAfter, playFrame, showFrame } from "../state/history.js";
import { framesOf, isBook } from "../state/results.js";
import { find, part, update } from "./dom.js";

const scrubber = find("scrubber", HTMLInputElement);
let due = 0;
let request = 0;

/** @param {number} now */
function tick(now) {
  request = 0;
  if (now >= due) {
    const before = state.variation;
    act(playFrame);
    const period = 1000 / (state.info?.animation?.fps ?? 1);
    // A frame that came late is not made up for by hurrying the next.
    if (state.variation !== before) due = now - due < period ? due + period : now + period;
  }
  if (state.isPlaying) request ||= requestAnimationFrame(tick);
}

onChange(() => {
  const frames = framesOf(state);
  part("player").hidden = !frames;
  if (state.isPlaying) request ||= requestAnimationFrame(tick);
  if (!frames) return;
  const [shown, label] = [frameAfter(state, 0), isBook(state) ? "Page" : "Frame"];
  update(scrubber, { max: String(frames), value: String(shown), ariaLabel: label });
  update(part("frame"), { textContent: `${isBook(state) ? "Page " : ""}${shown} / ${frames}` });
  update(part("play"), {
    ariaPressed: String(state.isPlaying),
    textContent: state.isPlaying ? "Pause" : "Play",
  });
});

scrubber.oninput = () => act(showFrame, Number(scrubber.value));
