// Curating in the studio, at device scale 2: traits, filters, relatives, keeps, and marks.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { becomes, colorsOf, eventually, settled, sketch, suite } from "./studio.js";

const { test, finish } = await suite(2);
const HEX = { red: "#ff0000", blue: "#0000ff" };
const SERIES = sketch(`local hue = craze.trait("hue", { choices = { "red", "blue" } })
if craze.seed % 3 == 2 then craze.reject "every third" end
local size = craze.param("size", 30, { min = 20, max = 40 })
canvas:fill(craze.circle(canvas.center, size + craze.random("wobble"):float()), hue)
canvas:stroke(craze.line { { 5, 5 }, { 95, 5 } }, "black")`);
const FILES = { "art.lua": SERIES };

const run = ({ craze, folder }, ...words) =>
  execFileSync(craze, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const accepted = (studio, ...flags) =>
  run(studio, "traits", "art.lua", "--json", "--seed=1..200", ...flags)
    .trim()
    .split("\n")
    .map(JSON.parse)
    .filter((row) => !row.rejected);
const labels = (page) => page.locator("#grid button:has(img[src])").allTextContents();

await test(
  "a trait shows what was drawn and can be pinned; arrows pass over rejected seeds",
  FILES,
  async (studio) => {
    const { page } = studio;
    const rows = accepted(studio);
    const hue = rows[0].traits.hue;
    const [pixels, width] = await page.$eval("#picture", (image) => [
      image.naturalWidth,
      image.width,
    ]);
    assert.ok(Math.abs(pixels - 2 * width) <= 2);
    assert.equal(await page.inputValue("#traits select"), hue);
    await page.waitForSelector("body.idle");
    // With no picture to be had from the server, the next seed must have been prepared.
    await page.route("**/want", (route) => route.abort());
    await page.keyboard.press("ArrowRight");
    await becomes(() => page.inputValue("#seed"), "3");
    await settled(page);
    assert.ok(await page.isHidden("#error"));
    await page.unroute("**/want");
    await page.keyboard.press("Backspace");
    await becomes(() => page.inputValue("#seed"), "1");
    await settled(page);

    await page.getByLabel("Pin hue").click();
    const other = rows.find((row) => row.traits.hue !== hue);
    await page.fill("#seed", String(other.seed));
    await page.keyboard.press("Enter");
    await settled(page);
    await studio.shows(HEX[hue]);
    await page.click("#reset");
    assert.equal(await page.getByLabel("Pin hue").getAttribute("aria-pressed"), "true");
    await page.getByLabel("Pin hue").click();
    await studio.shows(HEX[other.traits.hue]);
    await page.fill("#seed", "2");
    await page.keyboard.press("Enter");
    await studio.says("#error-message", "The script rejects seed 2: every third");
  },
);

await test(
  "the grid filters by trait, shows a tile large, and remembers its page",
  FILES,
  async (studio) => {
    const { page } = studio;
    const blue = accepted(studio, "--where=hue=blue").map((row) => String(row.seed));
    await page.keyboard.press("g");
    await page.selectOption("#tile-count", "12");
    await page.getByLabel("Filter by hue").selectOption("blue");
    await becomes(() => labels(page), blue.slice(0, 12));
    await page.keyboard.press("ArrowLeft");
    await becomes(async () => (await labels(page)).filter((seed) => seed < 1).length, 12);
    await page.keyboard.press("ArrowRight");
    await becomes(() => labels(page), blue.slice(0, 12));
    await page.keyboard.press("ArrowRight");
    await becomes(() => labels(page), blue.slice(12, 24));
    await page.locator("#grid button").nth(3).hover();
    await becomes(() => colorsOf(page, "#peek:visible", [[0.5, 0.5]]), [[HEX.blue]]);
    await page.locator("#grid button").nth(3).click();
    await becomes(() => page.inputValue("#seed"), blue[15]);
    await page.keyboard.press("g");
    await becomes(() => labels(page), blue.slice(12, 24));
  },
);

await test(
  "each relative says what changed, and opens with just that change",
  FILES,
  async ({ page }) => {
    await page.keyboard.press("m");
    await becomes(async () => (await labels(page)).length, 36);
    const all = await labels(page);
    assert.equal(new Set(all).size, 36);
    for (const label of all)
      assert.match(label, /^(wobble \d+|((size (2[5-9]|3[1-5])|hue \w+)(, )?)+)$/);
    const index = all.findIndex((label) => label.startsWith("wobble"));
    await page.locator("#grid button").nth(index).click();
    await page.waitForURL(new RegExp(`#seed=1&reseed.${all[index].replace(" ", "=")}$`));
    assert.equal(await page.textContent("#streams output"), all[index].split(" ")[1]);
  },
);

await test(
  "keeps are compared, deleted, exported and opened, under a new name too",
  FILES,
  async (studio) => {
    const { page, folder } = studio;
    const captions = () => page.locator("#cards b").allTextContents();
    const act = (index, name) => page.locator("#cards figure").nth(index).getByText(name).click();
    const first = await studio.colorAt();
    for (let count = 1; count <= 3; count++) {
      await page.keyboard.press("s");
      await becomes(() => page.locator("#keeps button").count(), count);
      await page.keyboard.press("ArrowRight");
      await settled(page);
    }
    await page.keyboard.press("k");
    await act(0, "Compare");
    await act(2, "Compare");
    assert.deepEqual(await captions(), ["No. 1", "No. 3"]);
    await page.click("#show-all");
    await page.locator("#cards figure").nth(1).getByText("Delete").dblclick();
    await becomes(() => page.locator("#keeps button").count(), 2);
    await page.keyboard.press("s");
    await page.waitForSelector("#toast");
    assert.deepEqual(await captions(), ["No. 1", "No. 3"]);
    await page.getByText("Undo").click();
    await becomes(captions, ["No. 1", "No. 2", "No. 3"]);

    renameSync(join(folder, "art.lua"), join(folder, "new.lua"));
    studio.save("new.lua", SERIES.replace("), hue)", '), "lime")'));
    studio.save("art.lua", sketch("-- A new script under the old name."));
    await page.goto(await studio.restart("new.lua"));
    await becomes(() => page.locator("#keeps button").count(), 3);
    await page.keyboard.press("k");
    for (const number of [3, 2]) await page.getByLabel(`Choose ${number}`).check();
    await page.click("#export-all");
    await page.selectOption("#format", "svg");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.click("#run-export"),
    ]);
    assert.equal(download.suggestedFilename(), "new-edition.zip");
    execFileSync("unzip", ["-q", await download.path(), "-d", join(folder, "edition")]);
    assert.deepEqual(readdirSync(join(folder, "edition")), ["new-1-of-2.svg", "new-2-of-2.svg"]);
    const recipe = (name) => JSON.parse(run(studio, "info", "--json", name));
    assert.equal(recipe("edition/new-1-of-2.svg").digest, recipe("keeps/0002.png").digest);
    assert.deepEqual(recipe("edition/new-2-of-2.svg").edition, { number: 2, size: 2 });

    await act(0, "Today's script");
    await studio.shows("#00ff00");
    await studio.says("#notice-text", "This differs from keep 1: the script has changed.");
    await page.click("#notice button");
    await studio.shows(first);
  },
);

await test(
  "Alt names the line that drew a mark, and findings lie on the picture",
  FILES,
  async (studio) => {
    const { page } = studio;
    await page.waitForSelector("#clean");
    const sheet = await page.locator("#sheet").boundingBox();
    await page.keyboard.down("Alt");
    for (const [v, line] of [
      [0.5, 6],
      [0.05, 7],
      [0.95, 2],
    ]) {
      await page.mouse.move(sheet.x + sheet.width / 2, sheet.y + v * sheet.height);
      await studio.says("#origin", `art.lua:${line}  ${SERIES.split("\n")[line - 1].trim()}`);
    }
    await page.keyboard.up("Alt");
    await page.waitForSelector("#origin", { state: "hidden" });
    studio.save(
      "art.lua",
      sketch(`canvas:stroke(craze.rect(10, 20, 30, 40), "black", { width = 0.01 })`),
    );
    await eventually(async () => {
      const { x, height } = await page.locator("#marks i").boundingBox();
      assert.ok(
        Math.abs(x - sheet.x - 0.1 * sheet.width) < 2 && Math.abs(height - 0.4 * sheet.height) < 2,
      );
    });
    assert.ok(await page.isHidden("#clean"));
    await page.click("#findings li");
    await eventually(async () => {
      const [mark, stage] = await Promise.all(
        ["#marks i", "#stage"].map((id) => page.locator(id).boundingBox()),
      );
      assert.ok(
        mark.height > 0.6 * stage.height &&
          Math.abs(mark.x + mark.width / 2 - stage.x - stage.width / 2) < 2,
      );
    });
  },
);

await finish();
