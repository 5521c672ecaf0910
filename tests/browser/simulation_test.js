// A simulation in the studio: it plays as it computes, and goes back to checkpoints.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { becomes, colorsOf, listen, sketch, suite, workersIn } from "./studio.js";
import { pixelsOf } from "./walk/truth.js";

const { test, finish } = await suite();
const bar = (ending = "") =>
  sketch(`local x, trails = 0, canvas:layer { fade = 0.001 }
canvas:simulate({ seconds = 4, fps = 25 }, function(_, _, n)
  print(n)
  trails:fill(craze.rect(x, 0, 1.5, 100), craze.random():pick { "red", "blue" })
  x = x + 1
  ${ending}
end)`);

await test("any frame is the one that render gives", { "art.lua": bar() }, async (studio) => {
  const { page, folder, craze } = studio;
  await page.close();
  // The page has had other seeds prepared, by workers with checkpoints of their own.
  const { board, until, want, close } = await listen(await studio.restart());
  for (const [frame, mostRun] of [
    [100, 100],
    [90, 8],
    [91, 1],
    [40, 8],
    [70, 30],
    [1, 1],
    [100, 99],
  ]) {
    const key = await want({ seed: "1" }, { fit: [50, 50], frame });
    await until(() => board.get("test/picture")?.key === key);
    const { png, printed } = board.get("test/picture");
    assert.ok(printed.split("\n").length - 1 <= mostRun, `frame ${frame} ran ${printed}`);
    execFileSync(craze, ["render", "art.lua", `--frames=${frame}`, "--pixels=50", "-o", "it.png"], {
      cwd: folder,
    });
    assert.deepEqual(
      pixelsOf(Buffer.from(png, "base64")),
      pixelsOf(readFileSync(join(folder, "it.png"))),
    );
  }
  assert.ok(workersIn(folder).length < 24, `${workersIn(folder).length} processes`);
  await close();
});

await test("it plays, keeps a frame, and follows a save", { "art.lua": bar() }, async (studio) => {
  const { page, colorAt, shows, save } = studio;
  await page.keyboard.press(" ");
  await shows("#ffffff", 0.9);
  await becomes(async () => (await colorAt(0.3)) !== "#ffffff", true);
  await page.keyboard.press(" ");
  await page.fill("#scrubber", "50");
  await page.keyboard.press("s");
  const inked = async () =>
    (
      await colorsOf(page, "#keeps img", [
        [0.45, 0.5],
        [0.55, 0.5],
      ])
    )
      .flat()
      .map((color) => color !== "#ffffff");
  await becomes(inked, [true, false]);
  save("art.lua", bar('if n == 30 then error "late" end'));
  await page.waitForSelector("#error-message:has-text('late')");
  await page.fill("#scrubber", "29");
  await page.waitForSelector("#error", { state: "hidden" });
  await shows("#ffffff", 0.35);
});

await test("an endless frame can be left", { "art.lua": bar() }, async ({ page, save, shows }) => {
  save("art.lua", bar("while n == 60 do end"));
  await page.click("#stop");
  await page.fill("#scrubber", "10");
  await shows("#ffffff", 0.2);
});

await finish();
