// All that the page wants of the server's workers, the most urgent first.
import { outlineView, pickView } from "./editor.js";
import { gridViews, tilesOf } from "./grid.js";
import { frameAfter } from "./history.js";
import { answerOf, framesOf, isFinal, isStopped, keyOf } from "./results.js";
import { visiblePart, wholeFit } from "./stage.js";
import { seedAfter, withSeed } from "./variation.js";

/**
 * @import { State } from "./store.js"
 * @import { Variation } from "./variation.js"
 * @typedef {{ slot: string, variation: Variation, view: object, spare?: boolean, coarse?: boolean, plays?: boolean }} Need
 */

const [FRAMES_AHEAD, MOST_PASSED_OVER] = [3, 8];

/**
 * The nearest seeds on either side that are not known to be rejected.
 * @param {State} state
 * @returns {Need[]}
 */
const neighbors = (state) =>
  [1, -1].flatMap((way) => {
    for (let steps = 1; steps <= MOST_PASSED_OVER; steps++) {
      const variation = withSeed(state.variation, seedAfter(state.variation.seed, way * steps));
      if (answerOf(state, variation)?.outcome !== "rejected")
        return { slot: `beside-${way}`, variation, view: { fit: wholeFit(state) }, spare: true };
    }
    return [];
  });

/**
 * Every tile is drawn coarsely before any is drawn well.
 * @param {State} state
 * @returns {Need[]}
 */
function gridNeeds(state) {
  const [tiles, views] = [state.grid.isStopped ? [] : tilesOf(state), gridViews(state)];
  const pointed = tiles.find(({ index, result }) => index === state.grid.peeked && result?.png);
  /** @type {(name: "peek" | "draft" | "sharp") => (tile: (typeof tiles)[0]) => Need} */
  const need =
    (name) =>
    ({ index, variation }) => ({
      slot: `${name}-${index}`,
      variation,
      view: views[name],
      spare: true,
    });
  return [
    ...(pointed ? [pointed] : []).map(need("peek")),
    ...tiles.filter(({ result }) => !result).map(need("draft")),
    ...tiles.filter(({ result }) => result?.png).map(need("sharp")),
  ];
}

/**
 * @param {State} state
 * @returns {Need[]}
 */
function needsOf(state) {
  const [{ variation }, whole] = [state, { fit: wholeFit(state) }];
  if (state.isPlaying && framesOf(state))
    return Array.from({ length: Math.min(FRAMES_AHEAD, framesOf(state)) }, (_, i) => {
      const frame = frameAfter(state, i + 1);
      return {
        slot: `frame-${frame}`,
        variation: { ...variation, frame },
        view: whole,
        plays: true,
      };
    });
  const picture = { slot: "picture", variation, view: whole, coarse: true };
  if (state.view === "grid") return [picture, ...gridNeeds(state)];
  if (answerOf(state)?.outcome !== "done") return [picture];
  const views = {
    detail: visiblePart(state),
    pick: pickView(state, state.editor.clicked ?? state.pointer),
    outline: outlineView(state),
    check: state.isDragging ? undefined : { checks: true },
  };
  return [
    ...Object.entries(views).flatMap(([slot, view]) => (view ? { slot, variation, view } : [])),
    ...(state.isDragging ? [] : neighbors(state)),
  ];
}

/**
 * There is no script yet, so the page offers pieces to start from.
 * @param {State} state
 */
export const isUnwritten = (state) => state.isMissing && !state.documents.size;

/**
 * As engine/studio/scheduler.h has them.
 * @param {State} state
 */
export function wantsOf(state) {
  if (
    isStopped(state) ||
    state.isHidden ||
    isUnwritten(state) ||
    !state.revision ||
    !state.stage.width
  )
    return [];
  return needsOf(state).flatMap(({ slot, variation, view, spare, coarse, plays }) => {
    const [key, { frame, ...settings }] = [keyOf(variation, view), variation];
    if (isFinal(state.results.get(key))) return [];
    const { where, ...rest } = /** @type {{ where?: string[] }} */ (view);
    return {
      slot,
      key,
      spare,
      variation: { ...settings, where },
      view: { ...rest, frame, coarse, plays },
    };
  });
}

/**
 * What the page is waiting for to show the variation in hand, or "".
 * @param {State} state
 */
export function activityOf(state) {
  const slot = wantsOf(state)[0]?.slot ?? "";
  if (slot === "picture") return answerOf(state) ? "Drawing" : "Running the script";
  if (slot === "detail") return "Drawing the visible part";
  return slot === `frame-${frameAfter(state, 1)}` ? `Drawing frame ${frameAfter(state, 1)}` : "";
}
