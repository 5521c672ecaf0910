// The manual's picture of the studio. Usage: node screenshot.js CRAZE EMPTY_FOLDER PICTURE
import { copyFileSync } from "node:fs";
import { launch, serve, settled } from "./studio.js";

const [craze, folder, path] = process.argv.slice(2);
copyFileSync("examples/starter.lua", `${folder}/art.lua`);
const browser = await launch();
const studio = await serve(craze, folder, "art.lua");
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });

for (const [count, palette] of ["adobe", "delft", "lagoon"].entries()) {
  await page.goto(`${studio.address}#seed=${[8, 3, 13][count]}&set.palette=${palette}`);
  await page.waitForTimeout(1000);
  await settled(page);
  await page.keyboard.press("s");
  await page.locator("#keeps button").nth(count).waitFor();
}
await page.locator("#toast").waitFor({ state: "hidden" });
await page.screenshot({ path, quality: 90 });
await browser.close();
await studio.stop();
