// The studio while a script is edited and looked at: saves, errors, controls, zoom and playing.
import assert from "node:assert/strict";
import {
  becomes,
  colorsOf,
  eventually,
  settled,
  sketch,
  statusOf,
  suite,
  workersIn,
} from "./studio.js";

const { test, finish } = await suite();
const [RED, GREEN, BLUE, BLACK, WHITE] = ["#ff0000", "#00ff00", "#0000ff", "#000000", "#ffffff"];
const plain = (color, more = "") => sketch(`canvas:fill(canvas.page, "${color}")\n${more}`);
const near = (got, wanted, slack) =>
  assert.ok(
    wanted.every((value, i) => Math.abs(got[i] - value) <= slack),
    `${got} is not near ${wanted}`,
  );

await test(
  "saving the script, a module or a data file by rename renders again",
  { "art.lua": plain(RED), "ink.lua": `return "${GREEN}"`, "inks.hex": "0000ff\n000000\n" },
  async ({ save, shows }) => {
    await shows(RED);
    save(
      "art.lua",
      sketch(`canvas:fill(canvas.page, (require "ink"))
      canvas:fill(craze.rect(0, 0, 20, 20), craze.palette("inks.hex")[1])`),
    );
    await shows(GREEN);
    await shows(BLUE, 0.1, 0.1);
    for (const [first, second] of [
      [BLACK, RED],
      [BLUE, GREEN],
    ]) {
      save("ink.lua", `return "${first}"`);
      await shows(first);
      save("inks.hex", `${second.slice(1)}\n000000\n`);
      await shows(second, 0.1, 0.1);
    }
  },
);

await test(
  "an error shows its message and line over the last picture, until it is mended",
  { "art.lua": plain(RED), "ink.lua": "local unused\nreturn = 1\n" },
  async ({ page, save, shows, says, colorAt }) => {
    assert.ok(await page.isHidden("#error"));
    save("art.lua", plain(GREEN, `error("out of ink")`));
    await says("#error-line", `4  error("out of ink")`);
    assert.match(await page.textContent("#error-message"), /art\.lua:4: out of ink/);
    await settled(page);
    assert.ok((await page.isVisible("#error")) && (await page.isVisible("#picture")));
    assert.equal(await colorAt(), RED);
    await page.waitForSelector("#sheet.stale");

    save("art.lua", sketch(`canvas:fill(canvas.page, (require "ink"))`));
    await says("#error-line", "2  return = 1");
    save("ink.lua", `return "${BLUE}"`);
    await shows(BLUE);
    assert.ok(await page.isHidden("#error"));
  },
);

await test(
  "the next save cancels an endless loop, at the top level or in a frame",
  { "art.lua": plain(RED) },
  async ({ page, folder, pid, save, shows }) => {
    for (const [loop, color] of [
      ["while true do end", GREEN],
      ["canvas:animate({ seconds = 1 }, function() while true do end end)", BLUE],
    ]) {
      save("art.lua", plain(BLACK, loop));
      const looping = await eventually(() => {
        const found = workersIn(folder, pid).find((worker) => statusOf(worker)?.ticks >= 30);
        return found ?? assert.fail("nothing is looping");
      });
      save("art.lua", plain(color));
      await shows(color);
      await settled(page);
      assert.ok(await page.isHidden("#error"));
      await becomes(() => statusOf(looping), undefined);
    }
  },
  "--timeout=3600",
);

await test(
  "print shows the latest run's output, even when it fails",
  { "art.lua": plain(RED, `print("one", 2) print "three"`) },
  async ({ page, save, says }) => {
    await says("#output", "one\t2\nthree");
    assert.ok(await page.isVisible("#output"));
    save("art.lua", plain(RED, `print "so far" error "no"`));
    await says("#output", "so far");
  },
);

const CONTROLLED = `
local function band(i, color) canvas:fill(craze.rect(20 * i, 0, 20, 20), color) end
band(0, craze.rgb(craze.param("level", 0, { min = 0, max = 255 }) / 255, 0, 0))
band(1, craze.param("lit", false) and "lime" or "black")
band(2, craze.param("word", "black"))
band(3, craze.param("pick", "black", { choices = { "black", "blue" } }))
band(4, craze.param("ink", "#000000"))
canvas:fill(craze.circle(craze.param("spot", { 30, 50 }), 3), "black")`;

await test(
  "each control changes the picture, and its value survives an edit and a reload",
  { "art.lua": sketch(CONTROLLED) },
  async ({ page, save, shows }) => {
    const control = (name, kind = "") => page.locator(`#controls [aria-label=${name}]${kind}`);
    const type = async (input, text) => {
      await input.fill(text);
      await input.press("Enter");
    };
    const points = [0.1, 0.3, 0.5, 0.7, 0.9]
      .map((u) => [u, 0.1])
      .concat([
        [0.3, 0.5],
        [0.7, 0.8],
      ]);
    const look = async () => (await colorsOf(page, "#picture", points))[0];
    const usual = [...Array(6).fill(BLACK), WHITE];
    assert.deepEqual(await look(), usual);

    await control("level", "[type=range]").press("End");
    await shows(RED, 0.1, 0.1);
    await type(control("level", "[type=text]"), "128");
    await control("lit").check();
    await type(control("word"), "yellow");
    await control("pick").selectOption("blue");
    await control("ink").fill("#123456");
    const sheet = await page.locator("#sheet").boundingBox();
    await page.hover(".handle");
    await page.mouse.down();
    await page.mouse.move(sheet.x + 0.7 * sheet.width, sheet.y + 0.8 * sheet.height, { steps: 4 });
    await page.mouse.up();
    const changed = ["#800000", GREEN, "#ffff00", BLUE, "#123456", WHITE, BLACK];
    await becomes(look, changed);

    save(
      "art.lua",
      plain(
        WHITE,
        `canvas:fill(craze.rect(0, 90, 10, 10), craze.param("new", "red"))${CONTROLLED}`,
      ),
    );
    await shows(RED, 0.05, 0.95);
    assert.deepEqual(await look(), changed);

    await eventually(() => {
      const spot = new URLSearchParams(new URL(page.url()).hash).get("set.spot");
      near(spot.split(","), [70, 80], 0.5);
    });
    await page.reload();
    await becomes(look, changed);
    assert.equal(await control("level", "[type=range]").inputValue(), "128");
    assert.equal(await control("pick").inputValue(), "blue");
    assert.ok(await control("lit").isChecked());
    await page.click("#reset");
    await becomes(look, usual);
  },
);

const HTML = `<img id=planted src=data:, onerror=alert(1)>&amp;`;

await test(
  "HTML in parameters, streams, output and errors stays text",
  {
    "art.lua": sketch(`local html = "${HTML}"
      craze.param("word", html, { doc = html })
      craze.param("pick", html, { choices = { html, "other" } })
      craze.random(html):float()
      print(html)`),
  },
  async ({ page, save, says }) => {
    for (const place of ["#output", "#controls option", "#streams span"]) await says(place, HTML);
    assert.equal(await page.inputValue("#controls input"), HTML);
    assert.equal(await page.getAttribute("#controls .control", "title"), HTML);
    save("art.lua", sketch(`error "${HTML}"`));
    await says("#error-line", `3  error "${HTML}"`);
    assert.ok((await page.textContent("#error-message")).includes(HTML));
    assert.equal(await page.locator("#planted").count(), 0);
  },
);

await test(
  "zoom and pan render the visible part at true resolution",
  // The stripes are far thinner than a pixel of the whole picture.
  {
    "art.lua": sketch(`canvas:fill(craze.rect(50, 0, 0.02, 100), "red")
      canvas:fill(craze.rect(50.02, 0, 0.02, 100), "blue")`),
  },
  async ({ page }) => {
    const stage = await page.locator("#stage").boundingBox();
    const stripe = (0.02 * 256 * (await page.locator("#sheet").boundingBox()).width) / 100;
    const stripesFrom = (x) => {
      const points = [-0.5, 0.5, 1.5, 2.5].map((at) => [(x + at * stripe) / stage.width, 0.5]);
      return becomes(() => colorsOf(page, "#detail:visible", points), [[WHITE, RED, BLUE, WHITE]]);
    };
    for (let i = 0; i < 8; i++) await page.keyboard.press("+");
    await stripesFrom(stage.width / 2);
    const pixels = await page.$eval("#detail", (image) => [
      image.naturalWidth,
      image.naturalHeight,
    ]);
    near(pixels, [stage.width, stage.height], 1);
    near(Object.values(await page.locator("#detail").boundingBox()), Object.values(stage), 2);

    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(150, 300);
    await page.mouse.up();
    await stripesFrom(stage.width / 2 - 150);
  },
);

await test(
  "guides lie on the bleed, the trim and the margin",
  { "art.lua": sketch("", "bleed = 10, margin = { 5, 10, 15, 20 }") },
  async ({ page }) => {
    assert.ok(await page.isHidden("#guide-trim"));
    await page.keyboard.press("t");
    const sheet = await page.locator("#picture").boundingBox();
    const boxes = { bleed: [-10, -10, 120, 120], trim: [0, 0, 100, 100], margin: [20, 5, 70, 80] };
    for (const [name, wanted] of Object.entries(boxes)) {
      const { x, y, width, height } = await page.locator(`#guide-${name}`).boundingBox();
      const mm = sheet.width / 120;
      near(
        [(x - sheet.x) / mm - 10, (y - sheet.y) / mm - 10, width / mm, height / mm],
        wanted,
        0.5,
      );
    }
    await page.click("#show-guides");
    assert.ok(await page.isHidden("#guide-trim"));
  },
);

await test(
  "an animation scrubs, keeps its frame in the address, plays in order and pauses",
  {
    "art.lua": sketch(`canvas:animate({ seconds = 0.5, fps = 8 }, function(target, _, n)
      target:fill(canvas.page, ({ "red", "lime", "blue", "black" })[n])
      print(n)
    end)`),
  },
  async ({ page, shows, says }) => {
    await shows(BLACK);
    await says("#frame", "4 / 4");
    await page.fill("#scrubber", "2");
    await shows(GREEN);
    await page.waitForURL(/frame=2/);
    await page.reload();
    await shows(GREEN);
    await says("#output", "2");
    await says("#frame", "2 / 4");

    const seen = await page.evaluateHandle(() => {
      const [seen, output] = [[], document.getElementById("output")];
      new MutationObserver(() => seen.push(output.textContent)).observe(output, {
        childList: true,
      });
      return seen;
    });
    await page.click("#play");
    await becomes(async () => (await seen.jsonValue()).join("").slice(0, 6), "341234");
    await page.click("#play");
    await says("#play", "Play");
    await settled(page);
    await shows([RED, GREEN, BLUE, BLACK][(await page.inputValue("#scrubber")) - 1]);
  },
);

await test(
  "a slow piece shows a coarse picture first",
  { "art.lua": plain(RED) },
  async ({ page, save }) => {
    const full = await page.$eval("#picture", (image) => image.naturalWidth);
    const widths = await page.evaluateHandle(() => {
      const [widths, image] = [[], document.getElementById("picture")];
      image.addEventListener("load", () => widths.push(image.naturalWidth));
      return widths;
    });
    save(
      "art.lua",
      sketch(`local field = craze.fractal.escape {
        formula = "z^2 + c", center = { 0.250005, 0 }, span = 1e-6, iterations = 2000 }
      canvas:fill(canvas.page, craze.ramp { "black", "white" }(field))`),
    );
    await becomes(async () => (await widths.jsonValue()).at(-1), full);
    assert.ok((await widths.jsonValue())[0] <= full / 2, "the first picture was the full one");
  },
  "--jobs=1",
);

await finish();
