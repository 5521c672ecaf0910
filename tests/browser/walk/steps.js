// What the walk can do. No step waits for the studio's answer.
import assert from "node:assert/strict";
import { editOutside, scrub, writeAndUndo, writeInEditor } from "./editing.js";
import { scriptAt } from "./truth.js";

// A click on whatever is there, if anything is.
async function clickOne({ page, roll }, selector, how = "click") {
  const points = await page.$$eval(selector, (all) =>
    all.flatMap((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      const point = [x + width / 2, y + height / 2];
      return one.contains(document.elementFromPoint(...point)) ? [point] : [];
    }),
  );
  if (points.length) await page.mouse[how](...points[roll(points.length)]);
}

async function press({ page }, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const pick = ({ roll }, ...choices) => choices[roll(choices.length)];

async function exportIt(walk) {
  if (await walk.page.isVisible("#shelf")) return;
  await press(walk, "e");
  // All at once, since finding a restarted studio closes the dialog.
  await walk.page.$eval("#amount", (field) => {
    if (!field.closest("dialog").open) return;
    field.value = "20";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    document.getElementById("run-export").click();
  });
}

async function typeSize(walk) {
  const selected = await walk.page.$$eval("#controls [type=text]", (all) =>
    all.map((box) => box.select()),
  );
  if (!selected.length) return;
  await walk.page.keyboard.type(String(5 + walk.roll(35)));
  await press(walk, "Enter", "Escape");
}

// Only from a seed that no version rejects can it be known where Back must land.
async function leaveAndReturn(walk) {
  const controls = () => walk.page.evaluate(() => window.controls());
  await press(walk, "Escape");
  await walk.page.fill("#seed", String(4 * walk.roll(50) + 3));
  await press(walk, "Enter", "Escape");
  if (!(await walk.page.locator("#controls [type=text]").count())) return; // Nothing has drawn yet.
  const left = await controls();
  await press(walk, pick(walk, "ArrowRight", "ArrowLeft", "r"), "Backspace");
  assert.deepEqual(await controls(), left, "Back restores what was left");
}

export function saveScript(walk, ending = "") {
  do walk.version++;
  while (walk.version % 4 === 3);
  walk.save("art.lua", scriptAt(walk.version, ending));
}

// Each has its weight.
export const STEPS = [
  [
    14,
    "seed",
    (walk) => press(walk, pick(walk, "ArrowRight", "ArrowRight", "ArrowLeft", "r", "Backspace")),
  ],
  [
    8,
    "view",
    (walk) => press(walk, pick(walk, "g", "m", "k", "Escape", "Escape", "Escape", " ", "+", "0")),
  ],
  [6, "keep", (walk) => press(walk, "s")],
  [4, "copy", (walk) => press(walk, "c")],
  [3, "export", exportIt],
  [4, "type", typeSize],
  [4, "back", leaveAndReturn],
  [
    6,
    "click",
    (walk) => clickOne(walk, "#traits button, #reset, #streams button, #stop, #keeps button"),
  ],
  [4, "point", (walk) => clickOne(walk, "#grid button", pick(walk, "move", "move", "click"))],
  [6, "save", (walk) => saveScript(walk)],
  [3, "break", (walk) => saveScript(walk, pick(walk, "typo()", "if then", "while true do end"))],
  [3, "outside", editOutside],
  [5, "write", writeInEditor],
  [3, "scrub", scrub],
  [2, "undo", writeAndUndo],
  [2, "tab", (walk) => walk.switchTab()],
  [1, "restart", (walk) => walk.restart()],
];
