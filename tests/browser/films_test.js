// Films play in Chromium for their true length, and show the frames that were drawn.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { launch } from "./studio.js";

const [craze, folder] = [resolve(process.env.CRAZE), resolve(process.env.SCRATCH)];
const FORMATS = ["apng", "gif", "webp"];

// The disc stops half way, so the last frames are all the same.
writeFileSync(
  join(folder, "film.lua"),
  `local craze = require "craze"
local canvas = craze.canvas { size = "97x49px", background = craze.param("paper", true) and "#c83214" or nil }
local frames, fps = craze.param("frames", 8), craze.param("fps", 10.0)
canvas:animate({ seconds = frames / fps, fps = fps }, function(target, t)
  target:fill(craze.circle({ 12 + 140 * math.min(t, 0.5), 24 }, 10), "#2060c0")
end)`,
);

const render = (flags, outputs) =>
  execFileSync(
    craze,
    ["render", "film.lua", ...flags, ...outputs.flatMap((name) => ["-o", name])],
    {
      cwd: folder,
    },
  );

const browser = await launch();
const page = await browser.newPage();
// ImageDecoder needs a secure context. No request leaves the browser.
await page.route("**/*", (route) => {
  const name = new URL(route.request().url()).pathname.slice(1);
  return route.fulfill(
    name ? { path: join(folder, name) } : { contentType: "text/html", body: "" },
  );
});
await page.goto("http://localhost/");

// Each frame's delay in milliseconds, and if asked its premultiplied pixels.
const decode = (name, wantsPixels) =>
  page.evaluate(
    async ([name, wantsPixels]) => {
      const data = await (await fetch(name)).arrayBuffer();
      const type = `image/${name.split(".").pop().replace("apng", "png")}`;
      const decoder = new ImageDecoder({ data, type });
      await decoder.tracks.ready;
      const frames = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const pen = new OffscreenCanvas(97, 49).getContext("2d");
        pen.drawImage(image, 0, 0);
        const bytes = wantsPixels ? [...pen.getImageData(0, 0, 97, 49).data] : [];
        const pixels = bytes.map((level, i) =>
          i % 4 === 3 ? level : (level * bytes[i | 3]) / 255,
        );
        frames.push({ delay: image.duration / 1000, pixels });
        image.close();
      }
      return frames;
    },
    [name, wantsPixels],
  );

// The greatest mean difference in any channel of any block of 7 x 7 pixels.
function difference(a, b) {
  const sums = new Float64Array(14 * 7 * 4);
  a.forEach((level, i) => {
    const [x, y] = [(i >> 2) % 97, Math.floor((i >> 2) / 97)];
    sums[(Math.floor(y / 7) * 14 + Math.floor(x / 7)) * 4 + (i % 4)] += (level - b[i]) / 49;
  });
  return Math.max(...sums.map(Math.abs));
}

const films = FORMATS.map((format) => `a.${format}`);
const TESTS = {
  async "a film plays for its true length, at any rate"() {
    let dice = 7;
    const roll = (sides) => (dice = (dice * 48271) % 2147483647) % sides;
    const cases = [
      [120, 120],
      [60, 30],
      [100, 20],
      [1000, 50],
      [29.97, 7],
      [0.5, 2],
    ];
    for (let i = 0; i < 4; i++) cases.push([1 + roll(2000) / 10, 10 + roll(20)]);
    for (const [fps, count] of cases) {
      render(["--set", `fps=${fps}`, "--set", `frames=${count}`], films);
      for (const name of films) {
        const delays = (await decode(name, false)).map((frame) => frame.delay);
        const note = `${count} frames at ${fps} in ${name}: ${delays}`;
        const length = delays.reduce((sum, delay) => sum + delay);
        const tick = name === "a.gif" ? 10 : 1;
        assert.ok(Math.abs(length - (1000 * count) / fps) <= tick / 2 + 1e-9, note);
        assert.ok(Math.min(...delays) > 10, note);
        assert.ok(Math.max(...delays) - Math.min(...delays) <= tick, note);
        if (fps <= (name === "a.gif" ? 50 : 90)) assert.equal(delays.length, count, note);
      }
    }
  },

  async "each frame shows what was drawn, with no trail, on paper or without"() {
    for (const paper of [true, false]) {
      render(["--set", `paper=${paper}`], [...films, "{frame}.png"]);
      for (const name of films) {
        const frames = await decode(name, true);
        assert.equal(frames.length, 8);
        for (const [i, frame] of frames.entries()) {
          const [still] = await decode(`000${i + 1}.png`, true);
          const gap = difference(frame.pixels, still.pixels);
          assert.ok(gap <= (name === "a.apng" ? 0 : 12), `${name}, frame ${i + 1}: ${gap}`);
        }
      }
    }
  },
};

for (const [name, test] of Object.entries(TESTS)) {
  try {
    await test();
    console.log(`ok - ${name}`);
  } catch (error) {
    console.log(`not ok - ${name}\n# ${error.message}`);
    process.exitCode = 1;
  }
}
await browser.close();
