// Starts the studio on a script, and opens it in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import playwright from "playwright-core";

// The system's own Firefox is driven over WebDriver BiDi.
export const launch = (name = "chromium") =>
  name === "firefox"
    ? playwright._bidiFirefox.launch({
        channel: "moz-firefox",
        executablePath: "/usr/bin/firefox-esr",
      })
    : playwright.chromium.launch({
        executablePath: "/usr/bin/chromium",
        args: ["--disable-gpu", "--disable-quic"],
      });

export async function serve(craze, folder, script, ...flags) {
  const server = spawn(craze, ["live", script, "--no-open", ...flags], {
    cwd: folder,
    env: { ...process.env, XDG_STATE_HOME: join(folder, ".state") },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let said = "";
  server.stderr.on("data", (text) => (said += text));
  const ended = once(server, "exit");
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  if (typeof address !== "string") throw new Error(`the studio did not start: ${said}`);
  async function stop() {
    server.kill("SIGTERM");
    const [status] = await ended;
    if (status !== 0) throw new Error(`the studio ended with status ${status}: ${said}`);
  }
  return { address, pid: server.pid, stop };
}

// As many editors do.
export function saveByRename(path, text) {
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}

export const settled = (page) =>
  page.waitForFunction(() => {
    const picture = document.getElementById("picture");
    return !document.body.matches(".busy") && picture.complete && picture.naturalWidth > 0;
  });

// A process's folder and its processor time, unless it has ended.
export function statusOf(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return {
      folder: readlinkSync(`/proc/${pid}/cwd`),
      ticks: Number(fields[11]),
      isRunning: fields[0] === "R",
    };
  } catch {
    return undefined;
  }
}

// They are known by the server's folder, since a worker can outlive its parent.
export const workersIn = (folder, serverPid) =>
  readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid !== serverPid && statusOf(pid)?.folder === folder);

// The server's board as a page would follow it, with `want` for that page's requests.
export async function listen(address) {
  const reader = (await fetch(`${address}events`)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  const board = new Map();
  let [unread, number] = ["", 0];
  async function until(isThere) {
    while (!isThere(board)) {
      const lines = (unread + (await reader.read()).value).split("\n");
      unread = lines.pop();
      for (const line of lines.filter((one) => one.startsWith("data: "))) {
        const { name, value } = JSON.parse(line.slice("data: ".length));
        board.set(name, value);
      }
    }
  }
  let body;
  const post = () => fetch(`${address}want`, { method: "POST", body });
  const heartbeat = setInterval(() => post().catch(() => {}), 20000).unref();
  async function want(variation, view) {
    const key = String(++number);
    const wants = [{ slot: "picture", key, variation, view }];
    body = JSON.stringify({ page: "test", number, wants });
    await post();
    return key;
  }
  return { board, until, want, close: () => (clearInterval(heartbeat), reader.cancel()) };
}

// A grid's workers give way to all other work, so under the sanitizers they get little time.
const PATIENCE_MS = Number(
  process.env.PATIENCE_MS ?? (process.env.CRAZE_SANITIZED ? 300000 : 60000),
);

// Tries until `check` stops throwing, and gives what it returned.
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const becomes = (read, wanted) =>
  eventually(async () => assert.deepEqual(await read(), wanted));

// Each image's colours as "#rrggbb", at points given in fractions of its size.
export const colorsOf = (page, selector, points) =>
  page.$$eval(
    selector,
    (images, points) =>
      images.map((image) => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        return points.map(([u, v]) => {
          if (!image.complete || !image.naturalWidth) return "none";
          pen.reset();
          pen.drawImage(
            image,
            -Math.floor(u * image.naturalWidth),
            -Math.floor(v * image.naturalHeight),
          );
          const [r, g, b] = pen.getImageData(0, 0, 1, 1).data;
          return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, "0")}`;
        });
      }),
    points,
  );

export const textIn = (page) =>
  page.$eval(".CodeMirror", (element) => element.CodeMirror.getValue());

// A script with a white canvas of 100 mm a side. The body starts on line 3.
export const sketch = (body, options = "") =>
  `local craze = require "craze"
local canvas = craze.canvas { size = { 100, 100 }, background = "white", ${options} }
${body}\n`;

// Gives `test(name, files, body, ...flags)`, which runs `body` on a fresh studio showing art.lua.
export async function suite(
  deviceScaleFactor = 1,
  browserName = "chromium",
  viewport = { width: 900, height: 700 },
) {
  const craze = resolve(process.env.CRAZE);
  const browser = await launch(browserName);
  const context = await browser.newContext({
    viewport,
    deviceScaleFactor,
    permissions: browserName === "chromium" ? ["clipboard-read", "clipboard-write"] : [],
  });
  context.setDefaultTimeout(PATIENCE_MS);

  async function run(files, body, flags) {
    const folder = mkdtempSync(join(resolve(process.env.SCRATCH), "studio-"));
    const save = (name, text) => saveByRename(join(folder, name), text);
    for (const [name, text] of Object.entries(files)) save(name, text);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const colorAt = async (u = 0.5, v = 0.5) => (await colorsOf(page, "#picture", [[u, v]]))[0][0];
    const shows = (color, u, v) => becomes(() => colorAt(u, v), color);
    const says = (selector, text) => becomes(() => page.textContent(selector), text);
    let server = await serve(craze, folder, "art.lua", ...flags);
    const { address, pid } = server;
    const stop = () => server.stop();
    const restart = async (script = "art.lua", ...more) => {
      await stop();
      server = await serve(craze, folder, script, ...flags, ...more);
      return server.address;
    };
    try {
      await page.goto(address);
      await settled(page);
      await body({
        page,
        folder,
        address,
        pid,
        craze,
        save,
        colorAt,
        shows,
        says,
        stop,
        restart,
        context,
      });
      assert.deepEqual(errors, []);
    } finally {
      await page.evaluate(() => localStorage.clear()).catch(() => {});
      await Promise.all(context.pages().map((each) => each.close())).finally(() => server.stop());
    }
  }

  async function test(name, files, body, ...flags) {
    if (!name.includes(process.env.ONLY_TEST ?? "")) return;
    try {
      await run(files, body, flags);
      console.log(`ok - ${name}`);
    } catch (error) {
      console.log(`not ok - ${name}\n${String(error.stack).replace(/^/gm, "  ")}`);
    }
  }
  return { test, finish: () => browser.close() };
}
