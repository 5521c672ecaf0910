// The page's state against a stand-in for the server, which answers only when it is told to.
import assert from "node:assert/strict";
import * as commands from "../../engine/studio/page/state/commands.js";
import { lookAtVersion, restoreVersion } from "../../engine/studio/page/state/editor.js";
import { noteGrid, tilesOf } from "../../engine/studio/page/state/grid.js";
import * as history from "../../engine/studio/page/state/history.js";
import { stop, takeNews, toggleView } from "../../engine/studio/page/state/page.js";
import { controlsOf, isCurrent, viewOf } from "../../engine/studio/page/state/results.js";
import { resizeStage, visiblePart, zoomBy } from "../../engine/studio/page/state/stage.js";
import { dispatch, newState } from "../../engine/studio/page/state/store.js";
import { wantsOf } from "../../engine/studio/page/state/wants.js";

const PAGE = { width: 100, height: 100, bleed: 0, unit: "mm" };
const REJECTED = { outcome: "rejected", info: { controls: [], streams: [] } };

const drawn = (controls = [], animation = undefined) => ({
  outcome: "done",
  png: "x",
  info: { controls, streams: [], size: PAGE, animation },
});

const sized = ({ set }) =>
  drawn([
    {
      name: "size",
      type: "number",
      min: 5,
      max: 400,
      default: 20,
      value: Number(set.size ?? 20),
      given: "size" in set,
    },
  ]);

// A script is a function from a variation to its result.
function test(name, firstScript, body) {
  const state = newState("page", { script: "art.lua", folder: "/art", limits: [], profiles: [] });
  const act = (action, ...rest) => dispatch(state, action, ...rest);
  let script;
  function save(newScript, texts = { "art.lua": "" }) {
    script = newScript;
    act(takeNews, "sources", { revision: state.revision + 1, texts });
  }
  function answer() {
    for (let want; ([want] = wantsOf(state)) && want; ) {
      const { slot, key, variation } = want;
      act(takeNews, `page/${slot}`, { key, revision: state.revision, ...script(variation) });
    }
  }
  const step = (...action) => (act(...action), answer());
  const copied = () => (act(commands.copyCommand), state.orders.pop().copy);
  act(resizeStage, { width: 800, height: 600, ratio: 1 });
  act(noteGrid, { size: [800, 600] });
  save(firstScript);
  answer();
  try {
    body({ state, act, save, answer, step, copied });
    console.log(`ok - ${name}`);
  } catch (error) {
    console.log(`not ok - ${name}\n${error.stack.replace(/^/gm, "  ")}`);
  }
}

test(
  "a restored version asks before it replaces an unseen module",
  sized,
  ({ state, act, save }) => {
    act(lookAtVersion, 1, { "art.lua": "", "inks.lua": "old" });
    act(restoreVersion);
    save(sized, { "art.lua": "", "inks.lua": "new work" });
    assert.deepEqual(state.orders, []);
    const { text, theirs } = state.documents.get("inks.lua");
    assert.deepEqual([text, theirs], ["old", "new work"]);
  },
);

test("a rejected seed still shows the values that a tile is given", sized, (page) => {
  page.step(history.setValue, "size", "33");
  page.save((variation) => (variation.seed === "1" ? REJECTED : sized(variation)));
  page.step(toggleView, "grid");
  page.act(noteGrid, { pointed: 1 });
  assert.match(page.copied(), /--seed 2 --set size=33 /);
  assert.deepEqual(
    controlsOf(page.state).map(({ name, value }) => [name, value]),
    [["size", "33"]],
  );
});

test(
  "a command has a value that only some seeds take, before its seed has run",
  (variation) => (variation.seed % 2 ? sized(variation) : drawn()),
  ({ step, act, copied }) => {
    step(history.setValue, "size", "33");
    step(history.typeSeed, "10");
    assert.doesNotMatch(copied(), /size/);
    act(history.typeSeed, "21");
    assert.match(copied(), /--seed 21 --set size=33 /);
  },
);

test(
  "a command names no frame that an edit has cut off",
  () => drawn([], { frames: 60 }),
  ({ step, save, answer, copied }) => {
    step(history.showFrame, 50);
    save(() => drawn([], { frames: 30 }));
    answer();
    assert.match(copied(), /--frames=30 /);
    save(() => drawn());
    answer();
    assert.doesNotMatch(copied(), /frame/);
  },
);

test("Back stays, and loses nothing, when all before is rejected", sized, (page) => {
  const { state, step } = page;
  for (let i = 0; i < 3; i++) step(history.stepSeed, 1);
  page.save((variation) => (variation.seed === "4" ? sized(variation) : REJECTED));
  step(history.goBack);
  assert.equal(state.variation.seed, "4");
  assert.match(state.toast.text, /rejects every earlier/);
  page.save(sized);
  step(history.goBack);
  assert.equal(state.variation.seed, "3");
});

test("a part that was drawn before is sharp again", sized, ({ state, step }) => {
  for (const factor of [2, 2, 0.5]) step(zoomBy, factor);
  assert.deepEqual(viewOf(state.detail), visiblePart(state));
  step(history.stepSeed, 1);
  step(history.goBack);
  assert.ok(isCurrent(state, state.detail));
});

test("relatives vary the values in hand, and no control that has gone", sized, (page) => {
  page.step(toggleView, "alike");
  page.step(history.setValue, "size", "380");
  const sizes = tilesOf(page.state).map(({ variation }) => Number(variation.set.size));
  assert.ok(sizes.length && sizes.every((size) => size > 280), String(sizes));
  page.save(() => drawn());
  page.answer();
  assert.deepEqual(tilesOf(page.state), []);
});

test("a grid that is opened after Stop fills", sized, ({ state, act, step }) => {
  act(zoomBy, 2);
  act(stop);
  assert.deepEqual(wantsOf(state), []);
  step(toggleView, "grid");
  assert.equal(tilesOf(state).filter(({ result }) => result).length, 36);
});
