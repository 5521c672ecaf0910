// Times the studio in Chromium on the frozen series, against the last release, and watches its memory.
// Usage: node tests/bench/studio.js PATH_TO_CRAZE PATH_TO_THE_LAST_RELEASE [PART]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import {
  launch,
  listen,
  saveByRename,
  serve,
  settled,
  sketch,
  workersIn,
} from "../browser/studio.js";

const ROUNDS = Math.min(3, Number(process.env.ROUNDS ?? 3));
const [craze, release] = process.argv.slice(2, 4).map((path) => resolve(path));
const series = new URL("../frozen/series/", import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "craze-bench-"));
const save = (text) => saveByRename(join(folder, "art.lua"), text);
const sources = readdirSync(series)
  .filter((name) => name.endsWith(".lua"))
  .map((name) => readFileSync(new URL(name, series), "utf8"));

// Timings on a shared machine drift by a third, so less than that is no regression.
function report(name, ours, theirs) {
  const verdict = ours > 1.5 * theirs ? "  SLOWER" : "";
  const shown = (ms) => `${ms.toFixed(0).padStart(6)} ms`;
  console.log(
    `${name.padEnd(44)}${shown(ours)}, the last release${shown(theirs)}: ${(theirs / ours).toFixed(2)}x${verdict}`,
  );
  if (verdict) process.exitCode = 1;
}

// Every colour in the script moves by one or two levels, so the one that this seed uses does.
const recolored = (source, round) =>
  source.replace(
    /("#[0-9a-f]{5})([0-9a-f])/gi,
    (_, start, digit) => start + (parseInt(digit, 16) ^ (round + 1)).toString(16),
  );
const recaptioned = (source, round) =>
  source.replace(/craze\.text\((?![^]*craze\.text\()/, `$&"${round}" .. `);

// Runs in the page, and notes when each picture has loaded, with its width.
function noteLoads() {
  window.loads = [];
  document.addEventListener(
    "load",
    ({ target }) =>
      target.id === "picture" && window.loads.push({ at: Date.now(), width: target.naturalWidth }),
    true,
  );
}

// From an action to the first picture, and to the first at full size.
async function timeAction(page, act) {
  await page.waitForSelector("body:is(.idle, .prepared)", { timeout: 0 });
  const full = await page.$eval("#picture", (image) => ((window.loads = []), image.naturalWidth));
  const start = Date.now();
  await act();
  await page.waitForFunction((width) => window.loads.some((one) => one.width >= width), full);
  const loads = await page.evaluate(() => window.loads);
  return { first: loads[0].at - start, sharp: loads.find(({ width }) => width >= full).at - start };
}

async function inStudio(browser, program, body) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(() => localStorage.setItem("editor", "hidden"));
  await page.addInitScript(noteLoads);
  const { address, stop } = await serve(program, folder, "art.lua", "--seed=101");
  try {
    await page.goto(address);
    await settled(page);
    return await body(page);
  } finally {
    await page.close().finally(stop);
  }
}

async function timeEdits(page, source) {
  const times = {};
  const note = (name, { first, sharp }) =>
    (times[name] = {
      first: Math.min(first, times[name]?.first ?? first),
      sharp: Math.min(sharp, times[name]?.sharp ?? sharp),
    });
  for (let round = 0; round < ROUNDS; round++) {
    note("a colour edit", await timeAction(page, () => save(recolored(source, round))));
    note(
      "a caption edit",
      await timeAction(page, () => save(recaptioned(recolored(source, round), round))),
    );
  }
  await page.fill("#seed", "207");
  note("a seed that was not prepared", await timeAction(page, () => page.keyboard.press("Enter")));
  return times;
}

async function timeWatch(program, source) {
  const words = ["render", "art.lua", "--watch", "--seed=101", "--pixels=900", "-o", "art.png"];
  const watcher = spawn(program, words, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  const lines = createInterface(watcher.stderr)[Symbol.asyncIterator]();
  const rendered = async () => {
    while (!(await lines.next()).value.includes("waiting for the next save")) continue;
  };
  await rendered();
  const start = Date.now();
  save(recolored(source, 0));
  await rendered();
  const sharp = Date.now() - start;
  watcher.kill();
  await once(watcher, "exit");
  return { "render --watch, a colour edit": { sharp } };
}

async function timeSeries(browser) {
  const runs = [[], []];
  for (const source of sources)
    for (const [i, program] of [craze, release].entries()) {
      save(source);
      const inPage = await inStudio(browser, program, (page) => timeEdits(page, source));
      save(source);
      runs[i].push({ ...inPage, ...(await timeWatch(program, source)) });
    }
  const mean = (all, name, kind) =>
    all.reduce((total, times) => total + times[name][kind], 0) / all.length;
  for (const [name, kinds] of Object.entries(runs[0][0]))
    for (const kind of Object.keys(kinds))
      report(
        `${name}, ${kind === "first" ? "first sight" : "sharp"}`,
        mean(runs[0], name, kind),
        mean(runs[1], name, "sharp"),
      );
}

// Drags the starter's cell size to and fro, and counts the pictures. The peer is the same script
// and size through a worker alone, with a new value each time, as a drag gives.
async function timeScrubbing(browser) {
  const [SECONDS, starter] = [
    6,
    readFileSync("examples/starter.lua", "utf8").replace('"cell", 3,', '"cell", 3.000,'),
  ];
  save(starter);
  const { address, stop } = await serve(craze, folder, "art.lua", "--seed=101");
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(noteLoads);
  await page.goto(address);
  await page.waitForSelector("body.idle");
  const side = await page.$eval("#picture", (image) => ((window.loads = []), image.naturalHeight));
  const { x, y } = await page.locator(".cm-number:text-is('3.000')").boundingBox();
  await page.mouse.move(x + 4, y + 6);
  await page.mouse.down();
  for (const start = Date.now(); Date.now() < start + 1000 * SECONDS; await sleep(16))
    await page.mouse.move(x + 4 + (Date.now() - start) / 4, y + 6);
  const followed = await page.evaluate(() => window.loads.length);
  await page.close();
  const { board, until, want, close } = await listen(address);
  let alone = 0;
  for (const start = Date.now(); Date.now() < start + 1000 * SECONDS; alone++) {
    const set = { cell: String(3.0005 + alone / 500) };
    const key = await want({ seed: "101", set }, { fit: [side / 3, side / 3], draft: true });
    await until(() => board.get("test/picture")?.key === key);
  }
  await close().finally(stop);
  const [ours, theirs] = [followed, alone].map((count) => (count / SECONDS).toFixed(1));
  console.log(`a scrubbed number gives ${ours} pictures a second, the worker alone ${theirs}`);
}

async function watchMemory() {
  const tiny = (number) =>
    sketch(
      `print(${number}) canvas:stroke(craze.maze { cell = 5, seed = ${number} }.walls, "red") canvas:fill(craze.text "${number}", "red")`,
    );
  const kilobytes = () =>
    workersIn(folder).reduce(
      (sum, pid) =>
        sum + Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1] ?? 0),
      0,
    );
  save(tiny(0));
  const { address, stop } = await serve(craze, folder, "art.lua");
  const { board, until, want, close } = await listen(address);
  await want({ seed: "1" }, { fit: [64, 64] });
  const sizes = {};
  for (let number = 1; number <= 2000; number++) {
    save(tiny(number));
    await until(() => board.get("test/picture")?.printed === `${number}\n`);
    if (number % 200 === 0) sizes[number] = kilobytes();
  }
  await close().finally(stop);
  const grows = sizes[2000] > sizes[200] + 4096;
  console.log(
    `the studio holds ${sizes[200]} kB after 200 edits, and ${sizes[2000]} kB after 2,000${grows ? "  GROWS" : ""}`,
  );
  if (grows) process.exitCode = 1;
}

const browser = await launch();
try {
  for (const [name, part] of Object.entries({
    series: timeSeries,
    scrubbing: timeScrubbing,
    memory: watchMemory,
  }))
    if (name.includes(process.argv[4] ?? "")) await part(browser);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
