// Starts the studio on a script, and opens it in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const launch = () =>
  chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--disable-gpu", "--disable-quic"],
  });

export async function serve(craze, folder, script, ...flags) {
  const server = spawn(craze, ["live", script, "--no-open", ...flags], {
    cwd: folder,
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
  page.waitForFunction(
    () => !document.body.matches(".busy") && document.getElementById("picture").naturalWidth > 0,
  );
