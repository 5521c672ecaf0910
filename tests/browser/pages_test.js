// A book in the studio.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { becomes, sketch, suite } from "./studio.js";

const { test, finish } = await suite();
const book = sketch(`canvas:pages(3, function(page, n)
  page:fill(canvas.page, ({ "#ff0000", "#00ff00", "#0000ff" })[n])
end)`);

async function exportedPages(page) {
  await page.selectOption("#format", "pdf");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#run-export")]);
  return Number(execFileSync("qpdf", ["--show-npages", await download.path()]));
}

await test(
  "it opens at page 1, keeps a page and exports all",
  { "art.lua": book },
  async (studio) => {
    const { page, shows, folder, craze } = studio;
    await shows("#ff0000");
    assert.equal(await page.textContent("#frame"), "Page 1 / 3");
    await page.keyboard.press("s");
    await becomes(() => existsSync(join(folder, "keeps/0001.png")), true);
    const kept = execFileSync(craze, ["info", "--json", "keeps/0001.png"], { cwd: folder });
    assert.equal(JSON.parse(kept).moment.page, 1);
    await page.keyboard.press(".");
    await shows("#00ff00");
    await page.keyboard.press("e");
    assert.match(await page.textContent("#command"), /--frames=2 .*page-2\.png/);
    assert.equal(await exportedPages(page), 3);
  },
);

await test("a kept book exports with all of its own pages", { "art.lua": book }, async (studio) => {
  const { page, save, says } = studio;
  await page.keyboard.press("s");
  await page.waitForSelector("#keeps button");
  save("art.lua", book.replace("pages(3", "pages(2"));
  await says("#frame", "Page 1 / 2");
  for (const key of ["k", "e"]) await page.keyboard.press(key);
  assert.equal(await exportedPages(page), 3);
});

await finish();
