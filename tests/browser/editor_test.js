// The editor's ways of working. Its care for the files is in editor_files_test.js.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { editorSuite } from "./editing.js";
import { becomes, colorsOf, sketch, textIn } from "./studio.js";

const { test, finish } = await editorSuite();
const DISC = sketch(`canvas:fill(craze.circle({ 50, 50 }, 10), "#ff0000")`);

await test("typing draws, and fires no shortcut", { "art.lua": DISC }, async (studio) => {
  const { page, replace, shows, holds, folder } = studio;
  await replace('"#ff0000")', '"blue") -- s r g k e w h ? .');
  await shows("#0000ff");
  await holds("-- s r g k e w h ? .");
  assert.equal(await page.inputValue("#seed"), "1");
  assert.equal(await page.locator("dialog[open], .view:visible").count(), 0);
  assert.ok(!readdirSync(folder).includes("keeps"));
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.inputValue("#seed"), "2");
});

await test("a keep has what was typed just before", { "art.lua": DISC }, async (studio) => {
  await studio.replace("#ff0000", "green");
  for (const key of ["Escape", "s"]) await studio.page.keyboard.press(key);
  await studio.page.waitForSelector("#keeps img");
  await becomes(() => colorsOf(studio.page, "#keeps img", [[0.5, 0.5]]), [["#008000"]]);
});

await test(
  "a keep has the module's last save, whatever was saved after it",
  { "art.lua": sketch(`canvas:fill(canvas.page, (require "ink"))`), "ink.lua": `return "red"` },
  async ({ page, save, shows, onDisk }) => {
    for (const ink of ["lime", "blue"]) {
      save("ink.lua", `return "${ink}"`);
      await shows(ink === "lime" ? "#00ff00" : "#0000ff");
    }
    save("art.lua", `${onDisk()}print "later"`);
    await page.waitForSelector("#output:text('later')");
    await page.keyboard.press("s");
    await becomes(() => colorsOf(page, "#keeps img", [[0.5, 0.5]]), [["#0000ff"]]);
  },
);

await test(
  "the pane is resized and hidden, and stays so",
  { "art.lua": DISC },
  async ({ page }) => {
    const width = async () => Math.round((await page.locator("#editor").boundingBox()).width);
    await page.mouse.move((await width()) + 2, 400);
    await page.mouse.down();
    await page.mouse.move(400, 400);
    await page.mouse.up();
    await page.reload();
    await becomes(width, 400);
    await page.keyboard.press("w");
    await page.reload();
    await page.waitForSelector("body.idle");
    assert.ok(await page.isHidden("#editor"));
    await page.keyboard.press("w");
    assert.equal(await textIn(page), DISC);
    assert.ok(await page.isVisible("#editor"));
  },
);

await test(
  "modules are tabs",
  { "art.lua": sketch(`canvas:fill(canvas.page, (require "ink"))`), "ink.lua": `return "red"` },
  async ({ page, replace, shows, holds }) => {
    assert.deepEqual(await page.locator("#tabs button").allTextContents(), ["art.lua", "ink.lua"]);
    await page.click("#tabs :text('ink.lua')");
    await replace("red", "lime");
    await shows("#00ff00");
    await holds("lime", "ink.lua");
  },
);

await test(
  "a number is scrubbed, and one drag is one undo",
  { "art.lua": DISC },
  async (studio) => {
    const { page, placeOf, shows, edits, holds } = studio;
    const [x, y] = await placeOf("10)");
    async function drag(across, key) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      if (key) await page.keyboard.down(key);
      await page.mouse.move(x + across, y, { steps: 4 });
      if (key) await page.keyboard.up(key);
    }
    await drag(120);
    await shows("#ff0000", 0.85, 0.5); // With the button still down.
    await page.mouse.up();
    await edits(", 40)");
    for (const [across, key, wanted] of [
      [-8, "Shift", ", 20)"],
      [12, "Alt", ", 20.3)"],
    ]) {
      await drag(across, key);
      await page.mouse.up();
      await edits(wanted);
    }
    for (const wanted of [", 20)", ", 40)", ", 10)"]) {
      await page.keyboard.press("Control+z");
      assert.ok((await textIn(page)).includes(wanted), wanted);
    }
    await holds(", 10)");
  },
);

await test(
  "a colour string has a swatch and a picker",
  {
    "art.lua": sketch(`local word, ink = "inherit", "#ff000080"\ncanvas:fill(canvas.page, "teal")`),
  },
  async ({ page, shows, edits }) => {
    const swatches = page.locator(".swatch");
    assert.deepEqual(await swatches.allTextContents(), ['"white"', '"#ff000080"', '"teal"']);
    await page.$eval("#picker", (picker) => void (picker.showPicker = () => {}));
    for (const [index, before, after] of [
      [1, "#ff0000", '"#12345680"'],
      [2, "#008080", '"#123456")'],
    ]) {
      await swatches.nth(index).click({ position: { x: 6, y: 7 } });
      assert.equal(await page.inputValue("#picker"), before);
      for (const color of ["#000001", "#123456"]) await page.fill("#picker", color);
      await edits(after);
    }
    await shows("#123456");
    await page.keyboard.press("Control+z");
    await edits('"teal"');
  },
);

const remarks = (code) =>
  code((cm) =>
    Array.from({ length: cm.lineCount() }, (_, line) =>
      (cm.lineInfo(line).widgets ?? []).map(({ node }) => `${line + 1} ${node.classList[1]}`),
    ).flat(),
  );

await test(
  "errors, warnings and findings stand at their lines, as text",
  {
    "art.lua": sketch(`canvas:stroke(craze.circle({ 50, 50 }, 30), "red", { width = 0.01 })
canvas:fill(craze.text("x", { font = "No Such Font", at = { 40, 40 }, size = 20 }), "red")
-- here`),
  },
  async ({ page, code, replace }) => {
    await becomes(() => remarks(code), ["3 finding", "4 warning"]);
    await replace("-- here", 'error "<b>bold</b>"');
    await becomes(async () => (await remarks(code)).at(-1), "5 error");
    assert.equal(await page.textContent(".remark.error"), "<b>bold</b>");
    assert.ok((await page.isHidden("#error")) && (await page.isVisible("#picture")));
    await replace("error", "print");
    await becomes(() => remarks(code), ["3 finding", "4 warning"]);
  },
);

await test("completion and help come from the reference", { "art.lua": DISC }, async (studio) => {
  const { page, code, edits } = studio;
  const offered = () =>
    page.$$eval(".CodeMirror-hint", (all) => all.map((row) => row.firstChild.data));
  await code((cm) => (cm.focus(), cm.setCursor(0, 29)));
  await page.keyboard.press("Control+End");
  await page.keyboard.type("canvas:fill(");
  await page.waitForSelector("#hint b:text('fill')");
  for (const [typed, wanted, accepted] of [
    ["craze.maz", ["maze"], "craze.maze"],
    [" { algo", ["algorithm"], "algorithm = "],
    ['"wil', ["wilson"], '"wilson'],
    ['" }.wal', ["walls"], ".walls"],
    [":offs", ["offset"], ":offset"],
  ]) {
    await page.keyboard.type(typed);
    await becomes(offered, wanted);
    if (typed === " { algo") assert.match(await page.textContent("#hint"), /Default "backtracker"/);
    await page.keyboard.press("Enter");
    await edits(accepted);
  }
});

await test(
  "code and picture point at each other",
  {
    "art.lua": sketch(`canvas:fill(craze.rect(10, 10, 30, 30), "red")
canvas:layer({ translate = { 50, 50 } }):fill(
  craze.rect(10, 10, 30, 30),
  "blue"
)
local nothing`),
  },
  async ({ page, code, select }) => {
    const { x, y, width } = await page.locator("#picture").boundingBox();
    await page.keyboard.down("Alt");
    await page.mouse.click(x + 0.75 * width, y + 0.75 * width);
    await page.keyboard.up("Alt");
    await becomes(() => code((cm) => [cm.getCursor().line + 1, cm.hasFocus()]), [4, true]);
    const edges = [
      [0.1, 0.25],
      [0.6, 0.75],
      [0.75, 0.75],
    ];
    const outlined = async () =>
      (await colorsOf(page, "#outline", edges))[0].map((color) => color.startsWith("#ff"));
    await select('"blue"');
    await becomes(outlined, [false, true, false]);
    await select('"red"');
    await becomes(outlined, [true, false, false]);
    await select("nothing");
    await page.waitForSelector("#outline", { state: "hidden" });
  },
);

await test(
  "a tuned value becomes the default, where that is a literal",
  {
    "art.lua": sketch(`local size = craze.param("size", 10) + craze.param("sum", 1 + 1)
canvas:fill(craze.circle({ 50, 50 }, size), craze.param("ink", "#ff0000"))`),
  },
  async ({ page, holds, shows }) => {
    for (const [name, text] of Object.entries({ size: "40", sum: "3", ink: "#0000ff" })) {
      await page.fill(`[type=text][aria-label=${name}]`, text);
      await page.keyboard.press("Enter");
    }
    await shows("#0000ff", 0.85, 0.5);
    await becomes(() => page.locator(".write:visible").count(), 2);
    for (let left = 2; left; left--) await page.locator(".write:visible").first().click();
    await holds('param("size", 40) + craze.param("sum", 1 + 1)');
    await holds('param("ink", "#0000ff")');
    assert.equal(await page.locator(".control.changed").count(), 1);
    await shows("#0000ff", 0.85, 0.5);
  },
);

await test("every version that drew is in the history", { "art.lua": DISC }, async (studio) => {
  const { page, replace, save, shows, restart, onDisk, folder, holds } = studio;
  await replace("#ff0000", "lime");
  await shows("#00ff00");
  save("art.lua", "broken(");
  await page.waitForSelector(".remark.error");
  save("art.lua", DISC.replace("#ff0000", "blue"));
  await shows("#0000ff");
  await page.goto(await restart());
  await shows("#0000ff");
  await page.keyboard.press("h");
  const thumbnails = () => colorsOf(page, "#thumbnails img", [[0.5, 0.5]]);
  await becomes(thumbnails, [["#0000ff"], ["#00ff00"], ["#ff0000"]]);
  await page.locator("#thumbnails button").nth(1).click();
  assert.match(await page.textContent("#version mark"), /"lime"/);
  assert.match(onDisk(), /blue/);
  await page.click("#restore");
  await holds('"lime"');
  await shows("#00ff00");
  assert.deepEqual(readdirSync(folder).sort(), [".state", "art.lua"]);
});

const FILM = `${DISC}canvas:animate({ seconds = 1, fps = 8 }, function() end)`;

await test("an edit while a film plays is in the history", { "art.lua": FILM }, async (studio) => {
  const { page, save, shows } = studio;
  await page.click("#play");
  save("art.lua", FILM.replace("#ff0000", "lime"));
  await shows("#00ff00");
  save("art.lua", "broken(");
  await page.keyboard.press("h");
  await becomes(() => colorsOf(page, "#thumbnails img", [[0.5, 0.5]]), [["#00ff00"], ["#ff0000"]]);
});

await test("the history has a bound", { "art.lua": DISC }, async (studio) => {
  const { page, save, shows, stop, restart, folder } = studio;
  await stop();
  const history = join(".state/craze", readdirSync(join(folder, ".state/craze")).sort()[0]);
  for (let id = 1; id <= 300; id++) save(join(history, `${id}.json`), "{}");
  save("art.lua", DISC.replace("#ff0000", "blue"));
  await page.goto(await restart());
  await shows("#0000ff");
  const ids = () => readdirSync(join(folder, history)).filter((name) => name.endsWith(".json"));
  await becomes(
    () => [ids().length, ids().includes("2.json"), ids().includes("3.json")],
    [300, false, true],
  );
});

await test("a name that does not exist offers pieces", { "art.lua": DISC }, async (studio) => {
  const { page, restart, onDisk, edits, replace, shows } = studio;
  await page.goto(await restart("new/one"));
  await page.click("#pieces b:text-is('table')");
  await edits("tides.csv");
  await page.waitForSelector("#sheet");
  assert.equal(onDisk("new/one.lua"), readFileSync("examples/table.lua", "utf8"));
  await page.goto(await restart("two.lua"));
  await page.click("#pieces b:text-is('empty')");
  await page.waitForSelector("#start", { state: "hidden" });
  await replace("", 'require("craze").canvas { background = "red" }');
  await shows("#ff0000");
});

await finish();
