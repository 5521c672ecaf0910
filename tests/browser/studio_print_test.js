// The studio's print check and soft proof.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { becomes, eventually, sketch, suite } from "./studio.js";

const { test, finish } = await suite();
const CMYK = "/usr/share/color/icc/ghostscript/default_cmyk.icc";
const FILES = {
  "art.lua": sketch(`canvas:fill(canvas.page, "#0000ff")
canvas:stroke(craze.rect(10, 10, 20, 20), "black", { width = 0.05 })
canvas:fill(craze.text("Edge", { size = 8, at = { 1, 90 } }), "black")`),
};

const run = ({ craze, folder }, ...words) =>
  spawnSync(craze, words, { cwd: folder, encoding: "utf8" }).stdout;
const listed = ({ page }) => page.locator("#findings li").allTextContents();

async function listsAsCheck(studio, count, ...flags) {
  const findings = run(studio, "check", "art.lua", ...flags)
    .trim()
    .split("\n");
  assert.equal(findings.length, count);
  await becomes(() => listed(studio), findings);
}

await test("the studio lists what check finds, until it is mended", FILES, async (studio) => {
  await listsAsCheck(studio, 3);
  await studio.shows("#0000ff");
  studio.save("art.lua", sketch(`canvas:fill(craze.rect(10, 10, 80, 80), "#ff0000")`));
  await studio.shows("#ff0000");
  await becomes(() => listed(studio), []);
  await studio.page.waitForSelector("#clean");
  studio.save("art.lua", sketch("while true do end"));
  await studio.page.waitForSelector("#clean", { state: "hidden" });
  await studio.says("#checking", "Checking…");
});

await test(
  "a proof shows the printed colour, and adds the findings about colours",
  FILES,
  async (studio) => {
    await listsAsCheck(studio, 4, "--proof", CMYK);
    run(studio, "render", "art.lua", "--pixels=100", "--proof", CMYK, "-o", "proof.png");
    const input = readFileSync(join(studio.folder, "proof.png"));
    const { stdout } = spawnSync("sh", ["-c", "pngtopam | pamcut 50 50 1 1"], { input });
    const printed = `#${stdout.subarray(-3).toString("hex")}`;
    assert.notEqual(printed, "#0000ff");
    await studio.shows(printed);
  },
  `--proof=${CMYK}`,
);

const LAYERED = sketch(
  `for i, ink in ipairs { "red", "blue" } do
  canvas:layer({ name = ink }):fill(craze.rect(20 * i, 9, 9, 60), ink)
end`,
  "bleed = 3",
).replace("100, 100", "140, 100");

await test(
  "an export has the size that the dialog gives, and its command's bytes",
  { "art.lua": LAYERED },
  async (studio) => {
    const { page, folder, craze } = studio;
    const env = { ...process.env, PATH: `${dirname(craze)}:${process.env.PATH}` };
    const sh = (line) =>
      execFileSync("sh", ["-c", line], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
    for (const fields of [
      { amount: "72,5" },
      { paper: "A5", "crop-marks": true },
      { paper: "9x12cm", format: "jpg", quality: "40" },
      { format: "png", paper: "", "crop-marks": false, plates: true },
      { format: "pdf", plates: false, profile: CMYK },
      { tile: "A6" },
      { format: "svg", plot: true, hatch: "2" },
    ]) {
      await page.keyboard.press("e");
      for (const [id, value] of Object.entries(fields)) {
        const field = page.locator(`#${id}`);
        if (typeof value === "boolean") await field.setChecked(value);
        else
          await (["format", "profile"].includes(id)
            ? field.selectOption(value)
            : field.fill(value));
      }
      const [, ...pixels] = await eventually(async () =>
        (await page.textContent("#finished")).match(/mm(?:, (\d+) × (\d+) px)?/).slice(),
      );
      const command = await page.textContent("#command");
      await page.focus("#paper");
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.keyboard.press("Enter"),
      ]);
      const name = download.suggestedFilename();
      await download.saveAs(join(folder, "got", name));
      sh(command);
      if (fields.plates)
        sh(
          `cd got && unzip -q ${name} && cmp art-1-red.png ../art-1-red.png && cmp art-1-blue.png ../art-1-blue.png`,
        );
      else sh(`cmp got/${name} ${name}`);
      if (/png|jpg/.test(name))
        assert.ok(sh(`anytopnm ${name} | pamfile`).includes(pixels.join(" by ")), command);
      if (fields.amount) assert.match(command, /--dpi=72.5 /);
    }

    await page.keyboard.press("e");
    await page.fill("#paper", "A99");
    await eventually(async () => assert.match(await page.textContent("#finished"), /unknown size/));
    await page.click("#close-export");
    await page.keyboard.press("c");
    await eventually(async () =>
      assert.match(
        await page.evaluate(() => navigator.clipboard.readText()),
        /lua --seed 1 --hatch=2 --plot -o/,
      ),
    );
    studio.save("art.lua", sketch(""));
    await studio.says("#status", "100 × 100 mm");
    await page.keyboard.press("e");
    await page.selectOption("#format", "pdf");
    assert.match(await page.textContent("#finished"), /has no bleed/);
  },
);

await finish();
