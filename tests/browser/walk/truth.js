// The walk's script, and what the command line makes of it.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sketch } from "../studio.js";

// The loop makes each run long enough for the next step to overtake it.
export const scriptAt = (version, ending = "") =>
  sketch(`local hue = craze.trait("hue", { choices = { "red", "blue", "green" } })
if craze.seed % 4 == ${version % 4} then craze.reject "one in four" end
local height = require "height"
local size = craze.param("size", 20, { min = 5, max = 40 })
for _ = 1, 3e6 do end
canvas:fill(craze.circle(canvas.center, size + 9 * craze.random("wobble"):float()), hue)
canvas:fill(craze.rect(5, 5, ${version % 90}, height), "black")
canvas:fill(craze.text(tostring(craze.seed), { size = 9, at = { 5, 95 } }), "black")
${ending}`);

// Lines are added to the module from both sides. Its first has the number that is scrubbed.
export const moduleAt = (height) => `local height = ${height}\nreturn 1 + height % 20\n`;

export function truthIn(folder, craze) {
  mkdirSync(folder);
  const env = { ...process.env, PATH: `${dirname(craze)}:${process.env.PATH}` };

  // The picture that a command line writes from these sources, or undefined if it fails.
  function run(command, texts) {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
    const line = command.replace(/ -o \S+$/, " -o made.png");
    return spawnSync("sh", ["-c", line], { cwd: folder, env }).status
      ? undefined
      : readFileSync(join(folder, "made.png"));
  }

  function render({ seed, set, reseeds }, texts, pixels = 8) {
    const flags = Object.entries({ set, reseed: reseeds }).flatMap(([flag, table]) =>
      Object.entries(table).map(([name, value]) => `--${flag} ${name}=${value}`),
    );
    return run(
      `craze render art.lua --seed ${seed} ${flags.join(" ")} --timeout 1 --pixels ${pixels} -o it`,
      texts,
    );
  }
  return { run, render };
}

// A PNG's recipe is plain JSON.
export const digestOf = (png) => png?.toString("latin1").match(/"digest": ?"(\w+)"/)[1];

// From its first data to its end, which leaves out the recipe.
export const pixelsOf = (png) => png.subarray(png.indexOf("IDAT"));
