// Times the studio against the command line, and watches the server's memory.
// Usage: node tests/bench/studio.js PATH_TO_CRAZE PATH_TO_THE_LAST_RELEASE [POSTER]
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { launch, saveByRename, serve, settled, sketch } from "../browser/studio.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const [craze, release] = process.argv.slice(2, 4).map((path) => resolve(path));
const posters = new URL("../frozen/posters/", import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "craze-bench-"));
const examples = new URL("../../examples/", import.meta.url);

function report(name, figure, limit, unit, target) {
  const met = figure <= limit;
  const shown = (value) => `${value.toFixed(0).padStart(6)} ${unit}`;
  console.log(
    `${name.padEnd(34)} ${shown(figure)}  at most ${shown(limit)}: ${target}${met ? "" : "  MISSED"}`,
  );
  if (!met) process.exitCode = 1;
}

function timeCommand(...words) {
  const start = performance.now();
  execFileSync(craze, words, { cwd: folder, stdio: "pipe" });
  return performance.now() - start;
}

// The best of each, over interleaved rounds.
async function best(...measures) {
  const least = measures.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, measure] of measures.entries()) least[i] = Math.min(least[i], await measure());
  return least;
}

// Runs in the page, and notes when each picture was decoded and its long side.
function noteDecodes() {
  const { decode } = HTMLImageElement.prototype;
  window.decoded = [];
  HTMLImageElement.prototype.decode = async function () {
    await decode.call(this);
    window.decoded.push({ at: Date.now(), side: Math.max(this.naturalWidth, this.naturalHeight) });
    window.onDecoded?.();
  };
}

// From `act` until `count` pictures with that long side, or any, are decoded.
async function timeDecodes(page, act, count, side) {
  await page.evaluate(() => (window.decoded = []));
  const start = Date.now();
  await act();
  const last = await page.evaluate(
    ([count, side]) =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("the pictures never came")), 60000);
        window.onDecoded = () => {
          const found = window.decoded.filter((one) => !side || one.side === side)[count - 1];
          if (found) resolve(found);
        };
        window.onDecoded();
      }),
    [count, side],
  );
  await settled(page);
  return last.at - start;
}

const longSide = (page, selector) =>
  page.$eval(selector, (image) => Math.max(image.naturalWidth, image.naturalHeight));

async function inStudio(browser, script, flags, body, program = craze) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(noteDecodes);
  const { address, stop } = await serve(program, folder, script, ...flags);
  try {
    await page.goto(address);
    await settled(page);
    return await body(page);
  } finally {
    await page.close().finally(stop);
  }
}

// Each save gives the script's last colour another value.
async function timeColorEdits(page, script) {
  const source = readFileSync(new URL(script, posters), "utf8");
  const last = [...source.matchAll(/"#[0-9a-f]{6}/gi)].at(-1);
  let edits = 0;
  const save = () =>
    saveByRename(
      join(folder, script),
      last
        ? `${source.slice(0, last.index + 6)}${10 + edits++}${source.slice(last.index + 8)}`
        : `${source}-- ${edits++}`,
    );
  await page.waitForTimeout(500);
  const side = await longSide(page, "#picture");
  const [time] = await best(async () => {
    await page.waitForTimeout(300);
    return timeDecodes(page, save, 1, side);
  });
  return { time, side };
}

// What drawing takes is a render less a run that draws nothing. What Lua takes is a run in which
// every result is reused.
async function timeParts(page, script, side) {
  let seed = 0;
  const timeLua = () =>
    page.evaluate(async (unused) => {
      const start = performance.now();
      await (
        await fetch("picture", {
          method: "POST",
          body: JSON.stringify({ lane: "timing", set: { unused }, view: {} }),
        })
      ).blob();
      return performance.now() - start;
    }, String(seed++));
  await timeLua();
  const [lua, whole, bare] = await best(
    timeLua,
    () => timeCommand("render", script, `--pixels=${side}`, "-o", "out.png"),
    () => timeCommand("info", script),
  );
  return { lua, draw: whole - bare };
}

async function timePosters(browser) {
  let [ours, theirs] = [0, 0];
  cpSync(posters, folder, { recursive: true });
  for (const script of readdirSync(posters).filter((name) =>
    name.endsWith(`${process.argv[4] ?? ""}.lua`),
  )) {
    await inStudio(browser, script, [], async (page) => {
      const { time, side } = await timeColorEdits(page, script);
      await page.waitForSelector("body.prepared", { timeout: 0 });
      const { lua, draw } = await timeParts(page, script, side);
      const target = `drawing (${draw.toFixed(0)} ms) + Lua (${lua.toFixed(0)} ms) + 100 ms`;
      report(`a colour edit, ${script}`, time, draw + lua + 100, "ms", target);
      ours += time;
    });
    theirs += (await inStudio(browser, script, [], (page) => timeColorEdits(page, script), release))
      .time;
  }
  report(
    "a colour edit, all posters",
    ours,
    theirs,
    "ms",
    `no slower than the release (${theirs} ms)`,
  );
}

async function timeSteps(page) {
  const [time] = await best(async () => {
    await page.waitForSelector("body.prepared");
    return timeDecodes(page, () => page.keyboard.press("ArrowRight"), 1);
  });
  report("the next seed after a pause", time, 60, "ms", "60 ms");
}

async function timeGrids(page) {
  let side;
  async function timeGrid() {
    const time = await timeDecodes(page, () => page.keyboard.press("g"), 36);
    side = await longSide(page, "#grid img");
    await page.keyboard.press("Escape");
    return time;
  }
  // A sheet of 36 has six columns, and gives each thumbnail a sixth of its pixels.
  const [grid, sheet, one] = await best(
    timeGrid,
    () =>
      timeCommand(
        "sheet",
        "starter.lua",
        "--seed=1..36",
        "--jobs=2",
        `--pixels=${6 * side}`,
        "-o",
        "out.png",
      ),
    () => timeCommand("render", "starter.lua", "--jobs=1", `--pixels=${side}`, "-o", "out.png"),
  );
  for (const [name, time] of [
    ["the studio's grid of 36", grid],
    ["a sheet of 36", sheet],
  ])
    report(name, time, 25 * one, "ms", `25x one thumbnail at ${side} px (${one.toFixed(0)} ms)`);
}

async function watchMemory() {
  const save = (number) =>
    saveByRename(
      join(folder, "tiny.lua"),
      sketch(
        `print(${number}) canvas:stroke(craze.maze { cell = 5, seed = ${number} }.walls, "red") canvas:fill(craze.text "${number}", "red")`,
      ),
    );
  save(0);
  const { address, pid, stop } = await serve(craze, folder, "tiny.lua");
  const read = (each, name) => readFileSync(`/proc/${each}/${name}`, "utf8");
  const childrenOf = (each) =>
    readdirSync(`/proc/${each}/task`).flatMap(
      (task) => read(each, `task/${task}/children`).match(/\d+/g) ?? [],
    );
  const kilobytes = (each = pid) =>
    childrenOf(each).reduce(
      (sum, child) => sum + kilobytes(child),
      Number(read(each, "status").match(/VmRSS:\s*(\d+)/)?.[1] ?? 0),
    );
  try {
    const events = (await fetch(`${address}events`)).body
      .pipeThrough(new TextDecoderStream())
      .getReader();
    // A quiet stream carries a remark every five seconds, so three of them mean a missed save.
    async function nextEvent(number) {
      for (let remarks = 0; remarks < 3; remarks++)
        if ((await events.read()).value.includes("data:")) return;
      throw new Error(`the studio never showed save ${number}`);
    }
    async function reload(number) {
      await nextEvent(number);
      const body = JSON.stringify({ lane: "main", view: { fit: [64, 64] } });
      const reply = await (await fetch(`${address}picture`, { method: "POST", body })).text();
      const { outcome, printed } = JSON.parse(reply.split("\n")[0]);
      // A rename changes the old file's time before it replaces it, so one save can give two
      // events, and the second is read here after the next save.
      if (printed === `${number - 1}\n`) return reload(number);
      if (outcome !== "done" || printed !== `${number}\n`)
        throw new Error(`reload ${number} gave ${reply.split("\n")[0]}`);
    }
    await nextEvent(0);
    let early;
    for (let number = 1; number <= 2000; number++) {
      save(number);
      await reload(number);
      if (number === 200) early = kilobytes();
    }
    report(
      "the studio after 2,000 edits",
      kilobytes(),
      early + 2048,
      "kB",
      `2 MB more than after 200 (${early} kB)`,
    );
    await events.cancel();
  } finally {
    await stop();
  }
}

const browser = await launch();
try {
  await timePosters(browser);
  cpSync(new URL("starter.lua", examples), join(folder, "starter.lua"));
  await inStudio(browser, "starter.lua", ["--jobs=2"], timeGrids);
  await inStudio(browser, "starter.lua", [], timeSteps);
  await watchMemory();
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
