// The studio's print check and soft proof.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { becomes, sketch, suite } from "./studio.js";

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

await finish();
