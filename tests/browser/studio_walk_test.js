// A seeded random walk through the real page and server. WALK_SEED and WALK_STEPS choose another.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { becomes, eventually, statusOf, suite, workersIn } from "./studio.js";
import { checkTexts } from "./walk/editing.js";
import { saveScript, STEPS } from "./walk/steps.js";
import { digestOf, moduleAt, pixelsOf, scriptAt, truthIn } from "./walk/truth.js";
import { witness } from "./walk/witness.js";

const COUNT = Number(process.env.WALK_STEPS ?? (process.env.CRAZE_FULL ? 5000 : 120));
const BETWEEN_CHECKS = 40;
let dice = Number(process.env.WALK_SEED ?? 1);
const roll = (sides) => (dice = (dice * 48271) % 2147483647) % sides;
const DECK = STEPS.flatMap((step) => Array(step[0]).fill(step));

async function startWalk(studio) {
  const { context, folder, craze } = studio;
  const walk = {
    ...studio,
    roll,
    version: 0,
    tabs: [],
    told: [],
    downloads: [],
    kept: new Set(),
    counts: {},
    comments: 0,
    written: new Set(),
  };
  walk.truth = truthIn(`${folder}-truth`, craze);
  await context.exposeFunction("tell", (news) => void walk.told.push(news));
  await context.addInitScript(witness);
  await studio.page.close();
  walk.switchTab = async () => {
    if (walk.tabs.length > 1 && !roll(3)) {
      await walk.tabs.splice(roll(2), 1)[0].close();
      walk.hasLostExports = true;
    } else if (walk.tabs.length < 2) {
      const tab = await context.newPage();
      await tab.setViewportSize({ width: 1300, height: 700 });
      tab.on("pageerror", (error) => walk.told.push({ fault: error.stack }));
      tab.on("download", (download) =>
        walk.downloads.push(download.path().then(readFileSync, () => undefined)),
      );
      await tab.goto(walk.address);
      await tab.waitForFunction(() => window.isWitnessing);
      walk.tabs.push(tab);
    }
    walk.page = walk.tabs[roll(walk.tabs.length)];
  };
  walk.restart = async () => {
    walk.address = await studio.restart();
    walk.hasLostExports = true;
  };
  await walk.switchTab();
  return walk;
}

async function checkPicture(walk, tab) {
  const texts = Object.fromEntries(
    ["art.lua", "height.lua"].map((name) => [name, readFileSync(join(walk.folder, name), "utf8")]),
  );
  for (const key of ["Escape", "Escape"]) await tab.keyboard.press(key);
  await eventually(async () => {
    await tab.waitForURL((url) => url.href.startsWith(walk.address));
    await tab.waitForSelector("body.idle");
    const [controls, source, side, error] = await tab.$eval("#picture", (image) => [
      window.controls(),
      image.src,
      image.naturalWidth,
      document.getElementById("error-message").textContent,
    ]);
    const fresh = walk.truth.render(controls, texts, side || 8);
    if (!fresh) return assert.match(error, new RegExp(`rejects seed ${controls.seed}:`));
    const shown = Buffer.from(source.split(",")[1], "base64");
    assert.ok(
      !error && pixelsOf(shown).equals(pixelsOf(fresh)),
      `the picture is not ${JSON.stringify(controls)}: ${error}`,
    );
  });
}

async function checkCommands(walk) {
  await walk.page.waitForSelector("#tasks :text('Cancel')", { state: "detached" });
  const wanted = { keep: [], export: [], copy: [] };
  for (const { fault, kind, shown, texts, command } of walk.told.splice(0)) {
    assert.ok(shown, fault ?? `a ${kind} was given with nothing shown`);
    const digest = digestOf(walk.truth.render(shown, texts));
    const note = `${command} is not ${JSON.stringify(shown)}`;
    if (kind === "copy") assert.equal(digestOf(walk.truth.run(command, texts)), digest, note);
    if (digest) wanted[kind].push(digest);
    if (digest) walk.counts[kind] = (walk.counts[kind] ?? 0) + 1;
  }
  for (const digest of wanted.keep) walk.kept.add(digest);
  const keeps = join(walk.folder, "keeps");
  const names = () =>
    existsSync(keeps) ? readdirSync(keeps).filter((name) => name.endsWith(".png")) : [];
  await becomes(
    () => new Set(names().map((name) => digestOf(readFileSync(join(keeps, name))))),
    walk.kept,
  );
  // An export ends with its studio, and is saved only by the tab that asked for it.
  if (!walk.hasLostExports) await becomes(() => walk.downloads.length, wanted.export.length);
  for (const png of await Promise.all(walk.downloads.splice(0)))
    if (png)
      assert.ok(
        wanted.export.includes(digestOf(png)),
        "an export is of a variation that was not shown",
      );
  walk.hasLostExports = false;
}

async function checkAll(walk) {
  saveScript(walk);
  await checkTexts(walk);
  for (const tab of walk.tabs) await checkPicture(walk, tab);
  await checkCommands(walk);
  await becomes(() => workersIn(walk.folder).filter((pid) => statusOf(pid)?.isRunning), []);
}

const { test, finish } = await suite();
let folder;

await test(
  `${COUNT} random steps never keep, export, copy or show the wrong picture, or lose text`,
  { "art.lua": scriptAt(0), "height.lua": moduleAt(1) },
  async (studio) => {
    const walk = await startWalk(studio);
    const taken = [];
    folder = studio.folder;
    try {
      while (taken.length < COUNT) {
        const [, name, take] = DECK[roll(DECK.length)];
        taken.push(name);
        await take(walk);
        if (taken.length % BETWEEN_CHECKS === 0 || taken.length === COUNT) await checkAll(walk);
      }
    } catch (error) {
      console.log(`# at step ${taken.length}, after: ${taken.slice(-BETWEEN_CHECKS).join(" ")}`);
      throw error;
    }
    console.log(`# checked ${JSON.stringify(walk.counts)}`);
    assert.ok(
      walk.counts.keep && walk.counts.copy,
      "the walk gave too few commands to show anything",
    );
  },
  "--timeout=1",
);
await finish();
await becomes(() => workersIn(folder), []);
console.log("ok - no worker outlives the studio");
