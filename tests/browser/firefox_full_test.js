// The studio's main jobs in Firefox.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { becomes, eventually, sketch, suite } from "./studio.js";

const { test, finish } = await suite(1, "firefox");
const SOURCE = sketch(`canvas:fill(canvas.page, craze.param("ink", "#ff0000")) print(craze.seed)`);

await test(
  "in Firefox: saves, controls, seeds, the grid, keeps, exports and a restart",
  { "art.lua": SOURCE },
  async (studio) => {
    const { page, folder, shows, says, save } = studio;
    await shows("#ff0000");
    save("art.lua", `${SOURCE}typo()`);
    await page.waitForSelector("#error");
    save("art.lua", SOURCE.replace("#ff0000", "#00ff00"));
    await shows("#00ff00");
    await page.fill("#controls [type=text]", "blue");
    for (const key of ["Enter", "Escape", "s", "ArrowRight"]) await page.keyboard.press(key);
    await shows("#0000ff");
    await says("#output", "2");
    await page.waitForSelector("#keeps button");
    assert.match(
      readFileSync(join(folder, "keeps/0001.png"), "latin1"),
      /"ink": ?"#0000ff".*"seed": ?1\b/s,
    );

    await page.keyboard.press("g");
    await becomes(() => page.locator("#grid img[src]").count(), 36);
    await page.locator("#grid button").nth(5).click();
    await says("#output", "7");
    await page.keyboard.press("Backspace");
    await says("#output", "2");
    await page.keyboard.press("c");
    await says("#toast", "Copied the command");
    await page.keyboard.press("e");
    await page.fill("#amount", "20");
    await page.keyboard.press("Enter");
    await eventually(async () =>
      assert.match(await page.textContent("#toast"), /^Exported art-2-\w+.png$/),
    );

    await studio.restart("art.lua", "--seed=77");
    await says("#output", "77");
  },
);

await finish();
