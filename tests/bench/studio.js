// Times the studio against the command line, and watches the server's memory.
// Usage: node tests/bench/studio.js PATH_TO_CRAZE
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { launch, saveByRename, serve, settled, sketch } from "../browser/studio.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const craze = resolve(process.argv[2]);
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
  execFileSync(craze, [...words, "-o", "out.png"], { cwd: folder, stdio: "pipe" });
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

async function inStudio(browser, script, flags, body) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(noteDecodes);
  const { address, stop } = await serve(craze, folder, script, ...flags);
  try {
    await page.goto(address);
    await settled(page);
    await body(page);
  } finally {
    await page.close().finally(stop);
  }
}

async function timeSaves(page, script) {
  const source = readFileSync(join(folder, script), "utf8");
  const save = () => saveByRename(join(folder, script), `${source}-- ${Date.now()}\n`);
  await timeDecodes(page, save, 1); // An animation's scrubber has taken its room by now.
  const side = await longSide(page, "#picture");
  const [studio, command] = await best(
    () => timeDecodes(page, save, 1, side),
    () => timeCommand("render", script, `--pixels=${side}`),
  );
  const target = `1.5x a render at ${side} px (${command.toFixed(0)} ms) + 80 ms`;
  report(`save to picture, ${script}`, studio, 1.5 * command + 80, "ms", target);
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
    () => timeCommand("sheet", "starter.lua", "--seed=1..36", "--jobs=2", `--pixels=${6 * side}`),
    () => timeCommand("render", "starter.lua", "--jobs=1", `--pixels=${side}`),
  );
  for (const [name, time] of [
    ["the studio's grid of 36", grid],
    ["a sheet of 36", sheet],
  ])
    report(name, time, 25 * one, "ms", `25x one thumbnail at ${side} px (${one.toFixed(0)} ms)`);
}

async function watchMemory() {
  const save = (number) => saveByRename(join(folder, "tiny.lua"), sketch(`print(${number})`));
  save(0);
  const { address, pid, stop } = await serve(craze, folder, "tiny.lua");
  const kilobytes = () =>
    Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1]);
  try {
    const events = (await fetch(`${address}events`)).body
      .pipeThrough(new TextDecoderStream())
      .getReader();
    async function nextEvent() {
      while (!(await events.read()).value.includes("data:")) continue;
    }
    await nextEvent();
    let early;
    for (let number = 1; number <= 2000; number++) {
      save(number);
      await nextEvent();
      const body = JSON.stringify({ lane: "main", view: { fit: [64, 64] } });
      const reply = await (await fetch(`${address}picture`, { method: "POST", body })).text();
      const { outcome, printed } = JSON.parse(reply.split("\n")[0]);
      if (outcome !== "done" || printed !== `${number}\n`)
        throw new Error(`reload ${number} gave ${reply.split("\n")[0]}`);
      if (number === 200) early = kilobytes();
    }
    report(
      "the server after 2,000 reloads",
      kilobytes(),
      early + 1024,
      "kB",
      `1 MB more than after 200 (${early} kB)`,
    );
    await events.cancel();
  } finally {
    await stop();
  }
}

const browser = await launch();
try {
  cpSync(new URL("classics", examples), folder, { recursive: true });
  for (const script of readdirSync(folder).filter((name) => name.endsWith(".lua")))
    await inStudio(browser, script, [], (page) => timeSaves(page, script));
  cpSync(new URL("starter.lua", examples), join(folder, "starter.lua"));
  await inStudio(browser, "starter.lua", ["--jobs=2"], timeGrids);
  await watchMemory();
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
