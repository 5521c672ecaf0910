// Hunting through seeds in the studio, keeping and exporting them, and whom the server answers.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { becomes, colorsOf, eventually, settled, sketch, suite } from "./studio.js";

const { test, finish } = await suite();

// Each half takes its colour from its own stream. The output says what was drawn.
const HALVES = sketch(`local drawn = { craze.seed }
for i, name in ipairs { "left", "right" } do
  drawn[i + 1] = string.format("#%06x", craze.random(name):int(0, 0xffffff))
  canvas:fill(craze.rect(50 * i - 50, 0, 50, 100), drawn[i + 1])
end
local note = craze.param("note", "plain")
canvas:fill(craze.rect(0, 0, #note, 5), "black")
print(table.concat(drawn, " "), note)`);
const FILES = { "art.lua": HALVES };
const SIDES = [
  [0.25, 0.5],
  [0.75, 0.5],
];

const halves = async (page) => (await colorsOf(page, "#picture", SIDES))[0];
const run = ({ craze, folder }, ...words) =>
  execFileSync(craze, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

// The two colours, as the command line draws them.
function truth(studio, seed, ...flags) {
  const said = spawnSync(studio.craze, ["info", "art.lua", "--seed", String(seed), ...flags], {
    cwd: studio.folder,
    encoding: "utf8",
  });
  return (said.stdout + said.stderr).match(/(#\w{6}) (#\w{6})\t/).slice(1);
}

async function isAt(studio, seed, ...flags) {
  await becomes(() => studio.page.inputValue("#seed"), String(seed));
  await becomes(() => halves(studio.page), truth(studio, seed, ...flags));
}

async function setNote(page, text) {
  await page.fill("[aria-label=note]", text);
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  await eventually(async () => assert.ok((await page.textContent("#output")).endsWith(text)));
}

const filledGrid = (page) =>
  eventually(async () => {
    const tiles = await colorsOf(page, "#grid img", SIDES);
    assert.equal(tiles.filter(([left]) => left !== "none").length, 36);
    return tiles;
  });
const kinds = (tiles, side) => new Set(tiles.map((tile) => tile[side])).size;

await test(
  "arrows step through seeds, R picks one, and Back returns",
  FILES,
  async (studio) => {
    const { page } = studio;
    await isAt(studio, 7);
    for (const [key, seed] of [
      ["ArrowRight", 8],
      ["ArrowUp", 9],
      ["ArrowLeft", 8],
    ]) {
      await page.keyboard.press(key);
      await isAt(studio, seed);
    }
    await page.evaluate(() => (Math.random = () => 0.5));
    await page.keyboard.press("r");
    await isAt(studio, 500000);
    await page.keyboard.press("Backspace");
    await isAt(studio, 8);
    await page.waitForURL(/seed=8/);
    await page.goBack();
    await isAt(studio, 9);
    await page.reload();
    await isAt(studio, 9);
  },
  "--seed=7",
);

await test("tuned values come back with Backspace after a reload", FILES, async ({ page }) => {
  await page.keyboard.press("ArrowRight");
  await page.fill("#controls [type=text]", "tuned");
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  await page.waitForURL(/note=tuned/);
  await page.reload();
  await settled(page);
  await page.keyboard.press("Backspace");
  await page.waitForURL(/seed=1&set.note=tuned/);
});

await test("the grid fills with 36 seeds, and a click opens one", FILES, async (studio) => {
  const { page } = studio;
  await page.keyboard.press("g");
  const tiles = await filledGrid(page);
  assert.deepEqual([kinds(tiles, 0), kinds(tiles, 1)], [36, 36]);
  assert.deepEqual(tiles[22], truth(studio, 23));
  await page.locator("#grid button").nth(22).click();
  await isAt(studio, 23);
  assert.ok(await page.isHidden("#grid"));
});

await test("a stream locks and rolls by itself, in the grid too", FILES, async (studio) => {
  const { page } = studio;
  const [left] = truth(studio, 1);
  await page.getByLabel("Lock left").click();
  await page.keyboard.press("ArrowRight");
  const locked = [left, truth(studio, 2)[1]];
  await becomes(() => halves(page), locked);
  await page.reload();
  await becomes(() => halves(page), locked);
  assert.equal(await page.getByLabel("Lock left").getAttribute("aria-pressed"), "true");

  await page.keyboard.press("g");
  let tiles = await filledGrid(page);
  assert.deepEqual([tiles[0][0], kinds(tiles, 0), kinds(tiles, 1)], [left, 1, 36]);
  await page.keyboard.press("Escape");
  await page.getByLabel("Lock left").click();
  await isAt(studio, 2);

  await page.getByLabel("Grid of left").click();
  tiles = await filledGrid(page);
  assert.deepEqual([tiles[0][1], kinds(tiles, 0), kinds(tiles, 1)], [locked[1], 36, 1]);
  await page.locator("#grid button").nth(5).click();
  await isAt(studio, 2, "--reseed=left=7");

  await page.evaluate(() => (Math.random = () => 0.5));
  await page.getByLabel("Roll right").click();
  await isAt(studio, 2, "--reseed=left=7", "--reseed=right=500000");
});

await test(
  "keeps never overwrite, restore their settings, and render again",
  FILES,
  async (studio) => {
    const { page, folder, save } = studio;
    const read = (name) => readFileSync(join(folder, name));
    async function keep(count) {
      await page.keyboard.press("s");
      await becomes(() => page.locator("#keeps button").count(), count);
    }
    await page.getByLabel("Lock left").click();
    await page.keyboard.press("ArrowRight");
    await setNote(page, "the first");
    await keep(1);
    const first = read("keeps/0001.png");
    assert.equal(String(read("keeps/0001.lua")), HALVES);

    save("keeps/0002.png", "not a picture");
    save("keeps/0003.lua", "-- not a keep");
    await page.getByLabel("Lock left").click();
    await page.keyboard.press("ArrowRight");
    await setNote(page, "the second");
    await keep(2);
    assert.ok(read("keeps/0001.png").equals(first));
    assert.equal(String(read("keeps/0002.png")), "not a picture");
    assert.equal(String(read("keeps/0003.lua")), "-- not a keep");
    assert.ok(existsSync(join(folder, "keeps/0004.png")));

    await page.reload();
    await isAt(studio, 3);
    await page.click("#keeps [title^='keeps/0001.png']");
    await isAt(studio, 2, "--reseed=left=1");
    await becomes(() => page.inputValue("[aria-label=note]"), "the first");
    await becomes(async () => (await colorsOf(page, "#keeps img", SIDES))[1], await halves(page));

    const settings = ["--seed=2", "--reseed=left=1", "--set=note=the first"];
    run(studio, "render", "art.lua", ...settings, "--pixels=64", "-o", "wanted.png");
    save("art.lua", `error "long gone"`);
    rmSync(join(folder, "keeps/0001.lua"));
    run(studio, "render", "keeps/0001.png", "--pixels=64", "-o", "again.png");
    const pixels = (png) =>
      png.subarray(
        png.indexOf("IDAT"),
        png.indexOf("IDAT") + 4 + png.readUInt32BE(png.indexOf("IDAT") - 4),
      );
    assert.deepEqual(pixels(read("again.png")), pixels(read("wanted.png")));
  },
);

await test("an export has the same bytes as its copied command gives", FILES, async (studio) => {
  const { page, folder, craze } = studio;
  const note = `it's "a  b" $HOME $(echo c) \`echo d\` \\ ; é {seed}`;
  await page.getByLabel("Lock left").click();
  await page.keyboard.press("ArrowRight");
  await setNote(page, note);
  for (const [format, magic] of [
    ["png", "PNG"],
    ["pdf", "PDF"],
  ]) {
    await page.keyboard.press("e");
    await page.waitForSelector("#export[open]");
    await page.selectOption("#format", format);
    await page.selectOption("#unit", "pixels");
    await page.fill("#amount", "321");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.click("#run-export"),
    ]);
    const exported = readFileSync(await download.path());
    assert.equal(exported.toString("latin1", 1, 4), magic);
    if (format === "png") assert.equal(exported.readUInt32BE(16), 321);

    await page.click("#copy");
    const command = await eventually(async () => {
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      assert.ok(copied.startsWith("craze render ") && copied.endsWith(format), copied);
      return copied;
    });
    const env = { ...process.env, PATH: `${dirname(craze)}:${process.env.PATH}` };
    const said = execFileSync("sh", ["-c", `${command} 2>&1`], { cwd: folder, env });
    assert.ok(said.includes(note), `the script was given another note: ${said}`);
    assert.ok(readFileSync(join(folder, download.suggestedFilename())).equals(exported), command);
  }
});

await test("the keeps of every recipe format open", FILES, async (studio) => {
  const { page, folder } = studio;
  const stored = new URL("../frozen/pictures/format-1-keep.png", import.meta.url);
  cpSync(stored, join(folder, "keeps/0001.png"));
  await page.reload();
  await page.waitForSelector("#keeps button");
  await page.keyboard.press("k");
  await page.click("#cards img");
  await becomes(() => page.inputValue("[aria-label=note]"), "from the release");
  await settled(page);
  await becomes(() => halves(page), (await colorsOf(page, "#keeps img", SIDES))[0]);
});

// The path goes as it is written, with its dots.
const ask = (address, path, headers = {}, method = "GET") =>
  new Promise((resolve, reject) => {
    const { hostname, port } = new URL(address);
    request({ hostname, port, path, headers, method, agent: false }, (response) => {
      response.resume();
      resolve(response.statusCode);
    })
      .on("error", reject)
      .end(method === "POST" ? "{}" : undefined);
  });

await test("the server answers only its own page, on 127.0.0.1", FILES, async (studio) => {
  const { address, folder, page, save } = studio;
  const { port, origin, pathname: root } = new URL(address);
  const nearly = root.replace(/.\/$/, (end) => (end === "0/" ? "1/" : "0/"));
  for (const [route, method] of [
    ["", "GET"],
    ["main.js", "GET"],
    ["start", "POST"],
  ]) {
    const status = (prefix, headers) => ask(address, prefix + route, headers, method);
    assert.equal(await status(root, { Origin: origin }), 200);
    for (const prefix of ["/", nearly, `${root.slice(0, -2)}/`])
      assert.equal(await status(prefix), 403, prefix);
    for (const Host of [`other.invalid:${port}`, `127.0.0.1:${port}.invalid`, "127.0.0.1"])
      assert.equal(await status(root, { Host }), 403, Host);
    for (const Origin of ["http://other.invalid", "null", "http://127.0.0.1", `${origin}0`])
      assert.equal(await status(root, { Origin }), 403, Origin);
  }

  await page.keyboard.press("s");
  await page.waitForSelector("#keeps button");
  save("7.png", readFileSync(join(folder, "keeps/0001.png")));
  symlinkSync("../7.png", join(folder, "keeps/0002.png"));
  assert.equal(await ask(address, `${root}keeps/0001.png`), 200);
  for (const path of [
    "art.lua",
    "7.png",
    "../art.lua",
    "../page/main.js",
    "keeps/../art.lua",
    "keeps/../7.png",
    "keeps/%2e%2e%2f7.png",
    "keeps/0001.lua",
    "keeps/0002.png",
    `keeps/${folder}/7.png`,
  ])
    assert.equal(await ask(address, root + path), 404, path);

  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  const listening = ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter(existsSync)
    .flatMap((table) => readFileSync(table, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === "0A" && local.endsWith(`:${hex}`));
  assert.deepEqual(
    listening.map(([, local]) => local),
    [`0100007F:${hex}`],
  );
});

await finish();
