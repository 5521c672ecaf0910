// The studio never loses work or swaps it for other work, and its controls behave.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { becomes, eventually, settled, sketch, statusOf, suite, workersIn } from "./studio.js";

const { test, finish } = await suite();
const [RED, BLUE] = ["#ff0000", "#0000ff"];
const INKED = `canvas:fill(canvas.page, craze.param("ink", "${RED}"))
print(craze.seed, craze.param("size", 1.5), craze.param("pick", "a", { choices = { "a", "b", "s" } }))`;
const FILES = { "art.lua": sketch(INKED) };

const recipe = ({ craze, folder }, name) =>
  JSON.parse(execFileSync(craze, ["info", "--json", name], { cwd: folder }));
const kept = (page, count) => becomes(() => page.locator("#keeps button").count(), count);
const control = (page, name) => page.locator(`#controls [aria-label="${name}"]`).first();

// Holds back every picture until the function that it gives is called.
async function holdPictures(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/want", (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

await test(
  "a value that is still being typed is kept, exported and copied",
  FILES,
  async (studio) => {
    const { page } = studio;
    const release = await holdPictures(page);
    await control(page, "size").fill("0,5");
    await page.dblclick("#keep");
    await page.click("#copy");
    await page.click("#open-export");
    await kept(page, 1);
    assert.equal(recipe(studio, "keeps/0001.png").params.size, 0.5);
    await eventually(async () =>
      assert.match(await page.evaluate(() => navigator.clipboard.readText()), /size=0.5/),
    );
    await eventually(async () =>
      assert.match(await page.textContent("#command"), /size=0.5 -o art-1-\w{8}.png/),
    );
    release();
    await page.keyboard.press("Escape");
    await page.keyboard.press("s");
    await studio.says("#toast", "Kept already, as keeps/0001.png");
    await becomes(() => page.locator("#tasks li").count(), 0);

    studio.save("art.lua", sketch(`error "broken"`));
    await page.waitForSelector("#error");
    await page.keyboard.press("s");
    await eventually(async () =>
      assert.match(await page.textContent("#toast"), /Nothing was saved.*broken/),
    );
    assert.deepEqual(readdirSync(join(studio.folder, "keeps")), ["0001.lua", "0001.png"]);
  },
);

await test(
  "after a restart the open page goes on, and a new one resumes",
  FILES,
  async (studio) => {
    const { page, folder, address } = studio;
    await page.keyboard.press("d");
    await page.keyboard.press("ArrowRight");
    await control(page, "ink").fill("blue");
    const remembered = page.waitForResponse(
      (response) =>
        response.url().endsWith("remember") && response.request().postData().includes("set.ink"),
    );
    await page.keyboard.press("Enter");
    await remembered;
    const fresh = await studio.restart();
    assert.notEqual(fresh, address);
    await page.waitForURL((url) => url.href.startsWith(fresh));
    await studio.says("#output", "2\t1.5\ta");
    await studio.shows(BLUE);
    assert.equal((await fetch(address)).status, 403);
    const token = new URL(fresh).pathname.slice(1, -1);
    assert.ok(!(await (await fetch(new URL("/resume", fresh))).text()).includes(token));
    const [file] = readdirSync(join(folder, ".state/craze"));
    assert.equal(statSync(join(folder, ".state/craze", file)).mode & 0o77, 0);

    const other = await studio.context.newPage();
    await other.goto(fresh);
    await becomes(() => other.textContent("#output"), "2\t1.5\ta");
    assert.equal(await other.evaluate(() => document.documentElement.style.colorScheme), "dark");
    await other.close();

    const given = await studio.restart("art.lua", "--seed=77");
    await studio.says("#output", "77\t1.5\ta");
    await page.goBack();
    await studio.says("#output", "2\t1.5\ta");
    await page.waitForURL((url) => url.href.startsWith(given));
  },
);

await test(
  "an endless loop replaces the old error with an offer to stop it",
  FILES,
  async ({ page, folder, pid, save, shows }) => {
    save("art.lua", sketch("typo()"));
    await page.waitForSelector("#error");
    save("art.lua", sketch("while true do end"));
    await page.waitForSelector("#running");
    assert.ok(await page.isHidden("#error"));
    await page.click("#stop");
    await settled(page);
    assert.match(await page.textContent("#error-message"), /was stopped/);
    await page.hover("#sheet");
    await page.keyboard.press("Alt");
    await page.waitForSelector("body.idle");
    await becomes(() => workersIn(folder, pid).filter((one) => statusOf(one)?.isRunning), []);
    save("art.lua", sketch(`canvas:fill(canvas.page, "blue")`));
    await shows(BLUE);
  },
  "--timeout=3600",
);

await test(
  "shortcuts and Space work after any control is used",
  {
    "art.lua": sketch(
      `${INKED} craze.param("lit", false) canvas:animate({ seconds = 1, fps = 2 }, function() end)`,
    ),
  },
  async (studio) => {
    const { page } = studio;
    await control(page, "pick").focus();
    await page.keyboard.press("s"); // It chooses from the list, and keeps nothing.
    await studio.says("#output", "1\t1.5\ts");
    await control(page, "size").fill("2");
    for (const key of ["Enter", "ArrowUp"]) await page.keyboard.press(key);
    await studio.says("#output", "1\t2.1\ts");
    for (const key of ["Escape", "s"]) await page.keyboard.press(key);
    await kept(page, 1);
    assert.equal(recipe(studio, "keeps/0001.png").params.size, 2.1);
    await control(page, "lit").click();
    await page.keyboard.press(" ");
    await studio.says("#play", "Pause");
    assert.ok(await control(page, "lit").isChecked());
    const [ink, ground] = await page.$eval("#play", (play) => [
      getComputedStyle(play).color,
      getComputedStyle(play).backgroundColor,
    ]);
    assert.notEqual(ink, ground);
  },
);

await test(
  "a keep overrides only what differs, and each value has its reset",
  FILES,
  async (studio) => {
    const { page } = studio;
    await control(page, "size").fill("4");
    await page.click("#keep");
    await kept(page, 1);
    await page.click("#reset");
    await studio.says("#output", "1\t1.5\ta");
    await page.click("#keeps button");
    await page.waitForURL(/#seed=1&set.size=4$/);
    studio.save("art.lua", FILES["art.lua"].replace(RED, BLUE));
    await studio.shows(BLUE);
    assert.deepEqual(await page.locator(".changed span").allTextContents(), ["size"]);
    await page.getByLabel("Reset size").click();
    await studio.says("#output", "1\t1.5\ta");
  },
);

await test(
  "a slider goes on while it changes another control's default",
  {
    "art.lua": sketch(
      `local m = craze.param("m", 0, { min = 0, max = 60 }) craze.param("at", { 20 + m, 20 }) print(m)`,
    ),
  },
  async ({ page }) => {
    const box = await page.locator("#controls [type=range]").boundingBox();
    await page.mouse.move(box.x + 5, box.y + box.height / 2);
    await page.mouse.down();
    for (const [share, least] of [
      [0.3, 10],
      [0.6, 30],
      [1, 60],
    ]) {
      await page.mouse.move(box.x + share * box.width, box.y + box.height / 2);
      await eventually(async () => assert.ok((await page.textContent("#output")) >= least));
    }
    await page.mouse.up();
  },
);

await test(
  "exports from many pages queue, outlive their dialog, and can be cancelled",
  {
    "art.lua": sketch(
      `canvas:animate({ seconds = 1, fps = 2 }, function(_, _, n) while n == 1 do end end)`,
    ),
  },
  async ({ page, context, address }) => {
    async function exportAs(tab, format) {
      await tab.click("#open-export");
      await tab.selectOption("#format", format);
      await tab.click("#run-export");
    }
    await exportAs(page, "apng");
    let last;
    for (let i = 0; i < 6; i++) {
      last = await context.newPage();
      await last.goto(address);
      await settled(last);
    }
    await exportAs(last, "svg");
    await becomes(
      () => page.locator("#tasks span").allTextContents(),
      ["Exporting art-1", "Waiting to export art-1"],
    );
    const downloaded = last.waitForEvent("download");
    await page.getByText("Cancel").first().click();
    assert.equal((await downloaded).suggestedFilename(), "art-1.svg");
    await becomes(() => page.locator("#tasks li").count(), 0);
    await page.close();
    await last.keyboard.press("s");
    await kept(context.pages()[0], 1);
  },
  "--timeout=3600",
);

await test(
  "a double click on a tile opens that tile, and Backspace stays in the studio",
  FILES,
  async (studio) => {
    const { page } = studio;
    for (let count = 1; count <= 2; count++) {
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("s");
      await kept(page, count);
    }
    const { x, y } = await page.locator("#keeps button").last().boundingBox();
    await page.keyboard.press("g");
    const seed = await page.evaluate(
      ([x, y]) => document.elementFromPoint(x, y).closest("button").textContent,
      [x + 9, y + 9],
    );
    await page.mouse.dblclick(x + 9, y + 9);
    await studio.says("#output", `${seed}\t1.5\ta`);
    await eventually(async () => {
      await page.keyboard.press("Backspace");
      assert.equal(await page.inputValue("#seed"), "1");
    });
    for (const key of ["Backspace", "Backspace", "ArrowLeft"]) await page.keyboard.press(key);
    await studio.says("#output", "0\t1.5\ta");
  },
);

await test(
  "controls keep opacity and digits, refuse nonsense, and step sensibly",
  {
    "art.lua": sketch(`local c = craze.param("c", { -0.7269, 0.1889 })
      craze.param("count", 2, { step = 1 })
      print(craze.param("veil", "#1040c080").hex, craze.param("tiny", 0.0015, { min = 0.001, max = 0.002 }), c.x)`),
  },
  async ({ page, says }) => {
    assert.equal(await control(page, "c").inputValue(), "-0.7269, 0.1889");
    assert.equal(await page.locator(".handle").count(), 0);
    await page.getByLabel("Choose veil").fill("#ff0000");
    await control(page, "tiny").press("ArrowUp");
    for (const [text, problem] of [
      ["5mm", /not a number/],
      ["1,000", /could be 1000 or 1/],
    ]) {
      await control(page, "tiny").fill(text);
      await page.click("#keep");
      assert.match(await page.textContent("#controls .problem:not(:empty)"), problem);
      assert.match(await page.textContent("#toast"), /^Mend tiny first/);
      await control(page, "tiny").press("Escape");
      assert.equal(await control(page, "tiny").inputValue(), "0.00151");
    }
    await control(page, "count").fill("3.7");
    await page.keyboard.press("Enter");
    await becomes(() => control(page, "count").inputValue(), "4");
    await control(page, "c").fill("0,5; 1");
    await page.keyboard.press("Enter");
    await says("#output", "#ff000080\t0.00151\t0.5");

    for (const key of ["Escape", "1"]) await page.keyboard.press(key);
    await says("#zoom", "100%");
    const { x } = await page.locator("#sheet").boundingBox();
    await page.keyboard.press("Shift+ArrowRight");
    assert.equal((await page.locator("#sheet").boundingBox()).x, x - 80);
    assert.ok(Math.abs((await page.locator("#sheet").boundingBox()).width - 378) < 1);
    for (let i = 0; i < 3; i++)
      await page.dragAndDrop("#stage", "#keep", { sourcePosition: { x: 5, y: 5 } });
    const [sheet, stage] = await Promise.all(
      ["#sheet", "#stage"].map((id) => page.locator(id).boundingBox()),
    );
    assert.ok(sheet.x < stage.width - 40 && sheet.y < stage.height - 40);
  },
);

await test(
  "Back and today's script keep what was tuned, and a keep is not kept twice",
  FILES,
  async (studio) => {
    const { page } = studio;
    for (const key of ["s", "ArrowRight"]) await page.keyboard.press(key);
    await control(page, "size").fill("4");
    for (const key of ["Enter", "Escape", "Backspace", " "]) await page.keyboard.press(key);
    await studio.says("#output", "1\t4\ta");
    await kept(page, 1);
    await page.keyboard.press("k");
    await page.click("#cards img");
    await page.keyboard.press("s");
    await studio.says("#toast", "Kept already, as keeps/0001.png");
    await page.keyboard.press("ArrowRight");
    await control(page, "size").fill("7");
    await page.click("#keep");
    await kept(page, 2);
    assert.deepEqual(recipe(studio, "keeps/0002.png").reseeds, {});
    await page.click("#notice button");
    await page.waitForURL(/#seed=2&set.size=7$/);

    await page.keyboard.press("k");
    await page.locator("#cards img").first().click();
    await page.keyboard.press("k");
    await page.getByText("Delete").first().click();
    await kept(page, 1);
    await page.keyboard.press("Escape");
    await studio.says("#output", "1\t1.5\ta");
    await settled(page);
    assert.ok((await page.isHidden("#error")) && (await page.isHidden("#notice")));
  },
);

await test(
  "the grid shows errors and Stop, outlasts an endless loop, and explains a filter",
  { "art.lua": sketch(`craze.trait("n", { min = 1, max = 9, step = 1 }) craze.trait("twice", 2)`) },
  async ({ page, folder, pid, save, says }) => {
    const source = readFileSync(join(folder, "art.lua"), "utf8");
    const isOnTop = (id) =>
      page.$eval(id, (one) => {
        const { x, y, height } = one.getBoundingClientRect();
        return one.contains(document.elementFromPoint(x + 9, y + height / 2));
      });
    const filled = () => becomes(() => page.locator("#grid img[src]").count(), 12);
    await page.keyboard.press("g");
    await page.selectOption("#tile-count", "12");
    await page.hover("#grid button:last-child");
    save("art.lua", `${source}\nwhile true do end`);
    await becomes(() => isOnTop("#running"), true);
    save("art.lua", `${source}\ntypo()`);
    await becomes(() => isOnTop("#error"), true);
    save("art.lua", `${source}\nwhile craze.seed > 1 do end`);
    await page.waitForSelector("#error", { state: "hidden" });
    await page.click("#stop-grid");
    await page.waitForSelector("body.idle");
    await becomes(() => workersIn(folder, pid).filter((one) => statusOf(one)?.isRunning), []);
    save("art.lua", source);
    await filled();

    const filter = async (name, text) => {
      await page.getByLabel(`Filter by ${name}`).fill(text);
      await page.keyboard.press("Enter");
    };
    await filter("n", ">12");
    await says("#skipped", "No seed can match “>12”: n runs from 1 to 9.");
    await filter("n", "3..4");
    await page.waitForSelector("#stop-grid", { state: "hidden" });
    await filled();
    await page.click("#grid button:last-child");
    await settled(page);
    assert.match(await page.inputValue("#traits [type=text]"), /^[34]$/);
    await page.keyboard.press("g");
    await filter("twice", "3");
    await eventually(async () =>
      assert.match(await page.textContent("#skipped"), /^Looking for a match… \d+ passed/),
    );
  },
  "--timeout=3600",
  "--jobs=4",
);

await test(
  "Alt prefers what is exactly under the pointer, and shows the whole call",
  {
    "art.lua": sketch(`canvas:fill(
  canvas.page, -- (
  "red")
canvas:stroke(craze.line { { 50, 0 }, { 50, 100 } }, "black", { width = 0.1 })`),
  },
  async ({ page }) => {
    const { x, y, width } = await page.locator("#sheet").boundingBox();
    await page.keyboard.down("Alt");
    await page.mouse.move(x + width / 2 + 1.5, y + 99);
    await eventually(async () =>
      assert.match(
        await page.textContent("#origin"),
        /^art.lua:3 {2}canvas:fill\(\n.*\n {2}"red"\)\nart.lua:6/,
      ),
    );
  },
);

await finish();
