// A run that reuses earlier results gives what a fresh run gives, after any edits.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { listen, saveByRename, serve } from "./studio.js";
import { pixelsOf } from "./walk/truth.js";

const [craze, folder] = [resolve(process.env.CRAZE), resolve(process.env.SCRATCH)];
const save = (name, text) => saveByRename(join(folder, name), text);
const FONTS = ["Inter:bold", "Inter:thin"].map((name) =>
  String(spawnSync("fc-match", ["-f", "%{file}", name]).stdout),
);

let dice = 1;
const roll = (sides) => (dice = (dice * 48271) % 2147483647) % sides;

// Each @ is a digit that an edit may change.
const TEMPLATE = `local craze = require "craze"
local canvas = craze.canvas { size = { 8@, 60 }, margin = 3, background = "white" }
local ink = craze.ramp { "#@23", craze.palette("inks.hex")[1] }
local hills = craze.noise { scale = 2@ }:translate(@, 0)
local cracks = craze.crack.mud { size = craze.param("size", 20) + @, budget = 1@00 }
canvas:fill(cracks.shards:offset(-0.@), ink(cracks.shards.area))
local land = hills:region(0.4@, 1):intersect(craze.svg("a.svg"))
local maze = craze.maze { within = land:union(craze.circle({ 40, 30 }, 9)), cell = 4.@ }
canvas:stroke(maze.walls:outline(hills * 0.@ + 0.1), ink(hills))
local word = craze.text("Ra", { font = "a.otf", size = 2@, at = { 9, 40 } })
canvas:fill(word:offset(0.@), "red")
canvas:layer({ blur = 0.@, opacity = 0.@ }):fill(craze.rect(9, 5@, 30, 4), ink(hills), { opacity = 0.50@ })
canvas:fill(craze.text("a", { font = "Missing @" }), "red")
local turn = @
local walk = craze.crack.walk { count = 2, steps = 9, decide = function() return { turn = turn } end }
canvas:fill(walk.gaps:warp(function(p) return p + { @, 0 } end):offset(0.2), "blue")
local dots = craze.dots(craze.scatter { spacing = 6.@ }, require "radius")
canvas:fill(dots, "black", { opacity = craze.random("a", @):column(dots) })
print(#cracks.shards, #maze.cells, word:offset(1).area:sum(), hills:sample { @, 9 }, #dots)`;

const digits = [...TEMPLATE.matchAll(/@/g)].map(() => 1);
const settings = { seed: "1", reseeds: {}, set: {} };
function saveScript(ending = "") {
  let at = 0;
  save("art.lua", `${TEMPLATE.replace(/@/g, () => digits[at++])}\n${ending}`);
}
const SAVES = [
  () => save("inks.hex", `${roll(10)}0ff00\n000000\n`),
  () => save("radius.lua", `return 0.${1 + roll(9)}`),
  () =>
    save(
      "a.svg",
      `<svg viewBox="0 0 9 9"><rect width="${5 + roll(4)}" height="9"/>${roll(2) ? "<text>a</text>" : ""}</svg>`,
    ),
  () => save("a.otf", readFileSync(FONTS[roll(2)])),
  ...Array(5).fill(() => {
    digits[roll(digits.length)] = 1 + roll(3);
    saveScript();
  }),
];
copyFileSync(FONTS[0], join(folder, "a.otf"));
for (const each of SAVES) each();

const { address, stop } = await serve(craze, folder, "art.lua");
const { board, until, want, close } = await listen(address);
const FIT = 200;
async function saved(edit) {
  await until(() => board.has("sources"));
  const { revision } = board.get("sources");
  edit();
  await until(() => board.get("sources").revision > revision);
}
async function run() {
  const key = await want(settings, { checks: true, fit: [FIT, FIT] });
  await until(
    () =>
      board.get("test/picture")?.key === key &&
      board.get("test/picture").revision === board.get("sources").revision,
  );
  return board.get("test/picture");
}

function runFresh() {
  const flags = [
    ["--set", settings.set],
    ["--reseed", settings.reseeds],
  ].flatMap(([flag, all]) => Object.entries(all).map((pair) => `${flag}=${pair.join("=")}`));
  return spawnSync(
    craze,
    ["render", "art.lua", "--seed", settings.seed, ...flags, `--pixels=${FIT}`, "-o", "fresh.png"],
    {
      cwd: folder,
      encoding: "utf8",
    },
  );
}

try {
  await run();
  for (let step = 0; step < (process.env.CRAZE_FULL ? 400 : 50); step++) {
    const kind = roll(8);
    if (kind === 0) settings.seed = String(roll(3));
    else if (kind === 1) settings.set.size = String(18 + roll(3));
    else if (kind === 2) settings.reseeds.crack = String(roll(2));
    else await saved(SAVES[roll(SAVES.length)]);
    if (kind === 3) {
      await saved(() => saveScript(roll(2) ? "while true do end" : "typo()"));
      want(settings, {});
      await new Promise((resolve) => setTimeout(resolve, roll(60)));
      await saved(saveScript);
    }
    const [reused, fresh] = [await run(), runFresh()];
    const said = reused.problems.map(({ message }) => message).join("\n");
    const png = readFileSync(join(folder, "fresh.png"));
    assert.equal(reused.outcome, "done", said);
    assert.ok(png.includes(reused.info.digest), `the digest at step ${step}`);
    assert.ok(
      pixelsOf(png).equals(pixelsOf(Buffer.from(reused.png, "base64"))),
      `the pixels at step ${step}`,
    );
    assert.ok(fresh.stdout === reused.printed && reused.printed, `step ${step}`);
    assert.equal(said, fresh.stderr.trim().replace(/^craze: /gm, ""), `step ${step}`);
  }
  console.log("ok - every reused run has a fresh run's digest, pixels, output and warnings");
} finally {
  await close();
  await stop();
}
