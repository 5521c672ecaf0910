// An animation's scrubber, and playing it. Frames are kept, so the second lap runs at full speed.
import { picture } from "./api.js";
import { find, part } from "./dom.js";
import { abandon, present, render } from "./render.js";
import { wholeFit } from "./stage.js";
import { showFrame, state } from "./state.js";

const MOST_KEPT_BYTES = 400e6;
const scrubber = find("scrubber", HTMLInputElement);

/** @type {Map<number, import("./api.js").Reply>} */
let kept = new Map();
let keptBytes = 0;
let lap = 0;

export const isPlaying = () => part("play").ariaPressed === "true";

export function forgetFrames() {
  [kept, keptBytes] = [new Map(), 0];
}

export function showPlayer() {
  const frames = state.info?.animation?.frames;
  part("player").hidden = !frames;
  scrubber.max = String(frames ?? 1);
  if (!scrubber.matches(":active")) scrubber.value = String(state.frame || frames);
  part("frame").textContent = `${scrubber.value} / ${frames}`;
}

/** @param {boolean} plays */
function showButton(plays) {
  Object.assign(part("play"), {
    ariaPressed: String(plays),
    textContent: plays ? "Pause" : "Play",
  });
}

/** @param {number} number */
async function play(number) {
  for (let due = performance.now(); number === lap && state.info?.animation; ) {
    const { frames, fps } = state.info.animation;
    const [frame, store] = [(state.frame % frames) + 1, kept];
    const reply =
      store.get(frame) ?? (await picture("main", state.settings, { fit: wholeFit(), frame }));
    if (number !== lap) return;
    if (reply.outcome === "cancelled") continue;
    if (
      reply.outcome === "done" &&
      !store.has(frame) &&
      (keptBytes += reply.png.size) < MOST_KEPT_BYTES
    )
      store.set(frame, reply);
    showFrame(frame);
    await present(reply);
    if (reply.outcome !== "done") break;
    due = Math.max(due + 1000 / fps, performance.now());
    await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
  }
  if (number === lap) showButton(false);
}

export function togglePlaying() {
  lap++;
  showButton(!isPlaying());
  if (!isPlaying()) return render();
  abandon();
  return play(lap);
}

/** @param {number} steps */
export function stepFrame(steps) {
  const frames = state.info?.animation?.frames;
  if (frames) showFrame((((state.frame || frames) - 1 + steps + frames) % frames) + 1);
}

scrubber.oninput = () => {
  lap++;
  showButton(false);
  showFrame(Number(scrubber.value));
};
