// The manual's picture of the studio, and the README's film of it.
// Usage: node screenshot.js CRAZE EMPTY_FOLDER FOLDER_OF_PICTURES
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { launch, saveByRename, serve, settled } from "./studio.js";

const [craze, folder, pictures] = process.argv.slice(2);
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
await page.screenshot({ path: `${pictures}/studio.jpg`, quality: 90 });

const [, , , broken] = readFileSync("docs/tutorial.md", "utf8").split("```lua\n");
saveByRename(`${folder}/art.lua`, broken.split("```")[0]);
await page.setViewportSize({ width: 1000, height: 600 });
await page.$eval("#keeps", ({ style }) => void (style.display = "none"));
await page.goto(`${studio.address}#seed=3`);
const { x, y } = await page.locator(".cm-number:text-is('0.07')").boundingBox();
// A screenshot has no pointer, so one is drawn.
const pointer = await page.evaluateHandle(() => {
  const arrow = Object.assign(document.createElement("b"), { textContent: "↔" });
  arrow.style.cssText = "position: fixed; z-index: 9; font-size: 24px; pointer-events: none";
  return document.body.appendChild(arrow);
});
await page.mouse.move(x + 10, y + 8);
await page.mouse.down();
for (let frame = 0; frame < 24; frame++) {
  const across = x + 10 + 4 * Math.round(5 + 12 * Math.sin((frame * Math.PI) / 12));
  await page.mouse.move(across, y + 8);
  await pointer.evaluate(
    ({ style }, [left, top]) => void Object.assign(style, { left: `${left}px`, top: `${top}px` }),
    [across - 10, y + 4],
  );
  await page.waitForTimeout(200);
  await settled(page);
  await page.screenshot({ path: `${folder}/frame${frame}.png` });
}
const filter =
  "scale=800:-1:flags=lanczos,split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none";
const input = ["-y", "-v", "error", "-framerate", "10", "-i", `${folder}/frame%d.png`];
execFileSync("ffmpeg", [...input, "-vf", filter, `${pictures}/scrubbing.gif`]);
await browser.close();
await studio.stop();
