// The walk's edits to the module, from the page and from outside. Each adds a comment with a number
// of its own, so that any loss shows.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { becomes, eventually, textIn } from "../studio.js";

const fileOf = (walk) => join(walk.folder, "height.lua");
const commentsIn = (text) => text.match(/^--\d+$/gm) ?? [];
const newComment = (walk) => `--${++walk.comments}`;

// False until a run has required the module.
async function openModule({ page }) {
  // An export that was refused while the studio was down leaves its dialog open.
  if (await page.isVisible("#export")) await page.keyboard.press("Escape");
  const tab = page.locator("#tabs :text('height.lua')");
  if (!(await tab.count())) return false;
  await tab.dispatchEvent("click");
  return true;
}

// An outside editor reads the file, and writes it back a moment later. One that missed a save in
// between would itself lose that text, so this one waits for the saves that are under way.
export async function editOutside(walk) {
  const comment = newComment(walk);
  for (const tab of walk.tabs) await tab.evaluate(() => window.pauseSaves());
  const text = `${readFileSync(fileOf(walk), "utf8")}${comment}\n`;
  if (walk.roll(2)) walk.save("height.lua", text);
  else appendFileSync(fileOf(walk), `${comment}\n`);
  for (const tab of walk.tabs) await tab.evaluate(() => window.resumeSaves());
  walk.written.add(comment);
}

async function write(walk, comment) {
  await walk.page.keyboard.press("Control+End");
  await walk.page.keyboard.insertText(`${comment}\n`);
}

export async function writeInEditor(walk) {
  if (!(await openModule(walk))) return;
  const comment = newComment(walk);
  await write(walk, comment);
  const focus = await walk.page.evaluate(() => document.activeElement.outerHTML.slice(0, 200));
  assert.ok(commentsIn(await textIn(walk.page)).includes(comment), `typing went to ${focus}`);
  walk.written.add(comment);
  await walk.page.keyboard.press("Escape");
}

// Undo takes back whatever came last, which could be a change from outside. So both happen at once.
export async function writeAndUndo(walk) {
  if (!(await openModule(walk))) return;
  await walk.page.$eval(".CodeMirror", ({ CodeMirror: code }) => {
    code.changeGeneration(true);
    code.replaceRange("typo(", { line: 0, ch: 0 }, undefined, "+input");
    code.execCommand("undo");
  });
  await walk.page.keyboard.press("Escape");
}

export async function scrub(walk) {
  if (!(await openModule(walk))) return;
  const { mouse, keyboard } = walk.page;
  const [x, y] = await walk.page.$eval(".CodeMirror", ({ CodeMirror: code }) => {
    code.scrollTo(0, 0);
    const { left, top } = code.charCoords({ line: 0, ch: code.getLine(0).length - 1 }, "window");
    return [left + 2, top + 8];
  });
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x - 30 + walk.roll(60), y, { steps: 4 });
  await mouse.up();
  await keyboard.press("Escape");
}

// As a user would, it copies what only the file has into the editor, and then keeps the editor's.
async function settleConflict(walk, tab) {
  const wasShown = await tab.$eval(".CodeMirror", ({ CodeMirror: code }) => {
    if (document.getElementById("conflict").hidden) return false;
    const [mine, theirs] = [code.getValue(), document.getElementById("theirs").textContent];
    const lacking = theirs.match(/^--\d+\n/gm)?.filter((line) => !mine.includes(line)) ?? [];
    code.replaceRange(lacking.join(""), { line: code.lineCount(), ch: 0 });
    document.getElementById("keep-mine").click();
    return true;
  });
  if (wasShown) walk.counts.conflict = (walk.counts.conflict ?? 0) + 1;
}

export async function checkTexts(walk) {
  await eventually(async () => {
    for (const tab of walk.tabs) {
      await openModule({ page: tab });
      await settleConflict(walk, tab);
    }
    const onDisk = readFileSync(fileOf(walk), "utf8");
    assert.deepEqual(new Set(commentsIn(onDisk)), walk.written, `lost: ${onDisk.slice(-99)}`);
    for (const tab of walk.tabs) assert.equal(await textIn(tab), onDisk);
  });
  for (const tab of walk.tabs) await becomes(() => tab.locator("#tabs .unsaved").count(), 0);
}
