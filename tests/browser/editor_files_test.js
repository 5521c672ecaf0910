// The editor loses no work, and writes only its own files.
import assert from "node:assert/strict";
import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { editorSuite } from "./editing.js";
import { becomes, sketch, textIn } from "./studio.js";

const { test, finish } = await editorSuite();
const RED = sketch(`-- a\ncanvas:fill(canvas.page, "red")\n-- z`);

for (const [name, style] of Object.entries({
  "Windows line ends and a byte-order mark": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "old Macintosh line ends": (text) => text.replaceAll("\n", "\r"),
}))
  await test(`a save keeps ${name}`, { "art.lua": style(RED) }, async ({ replace, onDisk }) => {
    await replace("-- a", "-- é\n-- b");
    await becomes(onDisk, style(RED.replace("-- a", "-- é\n-- b")));
  });

await test("a save keeps the mode and the links", { "art.lua": RED }, async (studio) => {
  const { folder, replace, holds, onDisk } = studio;
  const [script, real] = [join(folder, "art.lua"), join(folder, "real.lua")];
  renameSync(script, real);
  symlinkSync("real.lua", script);
  chmodSync(real, 0o640);
  const { ino } = statSync(real);
  await replace("red", "blue");
  await holds("blue", "real.lua");
  assert.notEqual(statSync(real).ino, ino, "a new file takes the old one's place at once");
  linkSync(real, join(folder, "twin.lua"));
  for (const [from, to] of [
    ["blue", "darkgreen"],
    ["darkgreen", "tan"],
  ]) {
    await replace(from, to);
    await becomes(() => onDisk("twin.lua"), RED.replace("red", to));
  }
  assert.ok(lstatSync(script).isSymbolicLink());
  assert.equal(statSync(real).mode & 0o777, 0o640);
});

await test("a change on disk appears, with the cursor kept", { "art.lua": RED }, async (studio) => {
  const { page, select, save, edits, onDisk } = studio;
  await select("red");
  await page.keyboard.press("ArrowLeft");
  const outside = RED.replace("-- a", "-- above\n-- more").replace("-- z", "-- below");
  save("art.lua", outside);
  await edits("-- below");
  await page.keyboard.type("dark");
  await becomes(onDisk, outside.replace("red", "darkred"));
});

for (const [choice, wanted] of [
  ["#keep-mine", "blue"],
  ["#take-theirs", "lime"],
])
  await test(`when both changed it asks: ${choice}`, { "art.lua": RED }, async (studio) => {
    const { page, replace, save, onDisk, edits } = studio;
    const theirs = RED.replace("red", "lime");
    // The outside save lands while the page's is on its way.
    await page.route("**/save", (route) => (save("art.lua", theirs), route.continue()), {
      times: 1,
    });
    await replace("red", "blue");
    await page.waitForSelector("#conflict");
    assert.match(await page.textContent("#theirs mark"), /lime/);
    await page.reload();
    await page.waitForSelector("#conflict");
    await edits("blue");
    assert.equal(onDisk(), theirs);
    await page.click(choice);
    await edits(wanted);
    await becomes(onDisk, RED.replace("red", wanted));
    assert.ok(await page.isHidden("#conflict"));
  });

const limit = (pid, bytes) => execFileSync("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]);

for (const [name, spoil, mend, reason] of [
  [
    "the file is read-only",
    ({ folder }) => chmodSync(join(folder, "art.lua"), 0o444),
    ({ folder }) => chmodSync(join(folder, "art.lua"), 0o644),
    /read-only/,
  ],
  [
    "there is no room",
    ({ pid }) => limit(pid, 20),
    ({ pid }) => limit(pid, "unlimited"),
    /free some space/,
  ],
])
  await test(`text survives a reload while ${name}`, { "art.lua": RED }, async (studio) => {
    const { page, replace, onDisk, edits, holds, folder } = studio;
    await page.waitForSelector("body.idle");
    spoil(studio);
    await replace("red", "blue");
    await page.waitForSelector("#unsaved");
    await page.reload();
    await edits("blue");
    await page.waitForSelector("#tabs .unsaved");
    await page.waitForSelector("#unsaved");
    assert.match(await page.textContent("#unsaved"), reason);
    assert.equal(onDisk(), RED);
    mend(studio);
    await holds("blue");
    await page.waitForSelector("#unsaved", { state: "hidden" });
    assert.deepEqual(readdirSync(folder).sort(), [".state", "art.lua"]);
  });

await test(
  "text typed while the server is down is saved later",
  { "art.lua": RED },
  async (studio) => {
    const { page, replace, stop, restart, holds, shows } = studio;
    await stop();
    await replace("red", "blue");
    await page.waitForSelector("#unsaved");
    await restart();
    await shows("#0000ff");
    await stop();
    await replace("blue", "lime");
    await page.reload().catch(() => {});
    const address = await restart();
    await becomes(() => page.goto(address).then(() => true), true);
    await holds("lime");
    assert.equal(await textIn(page), RED.replace("red", "lime"));
  },
);

await test(
  "a module is saved after a restart, though no run has reached it",
  { "art.lua": `${RED}require "ink"`, "ink.lua": "return 'red'" },
  async ({ page, replace, save, stop, restart, holds }) => {
    await page.click("#tabs :text('ink.lua')");
    await stop();
    save("art.lua", "if then");
    await replace("red", "blue");
    await page.waitForSelector("#unsaved");
    await restart();
    await holds("blue", "ink.lua");
  },
);

await test(
  "only the script and its modules are read or written",
  { "art.lua": RED },
  async (studio) => {
    const { page, folder, save, restart, shows } = studio;
    mkdirSync(join(folder, "work"));
    const others = ["outside.lua", "work/unused.lua", "work/table.csv"];
    for (const name of others) save(name, name.endsWith("csv") ? "a\n1\n" : "return 1");
    symlinkSync("../outside.lua", join(folder, "work/linked.lua"));
    writeFileSync(join(folder, "work/art.lua"), `${RED}require "linked" craze.data "table.csv"`);
    const address = await restart("work/art.lua", `--allow=${folder}`);
    await page.goto(address);
    await shows("#ff0000");
    assert.deepEqual(await page.locator("#tabs button").allTextContents(), ["art.lua"]);
    const post = (url, name, headers) =>
      new Promise((resolve) =>
        request(url, { method: "POST", headers }, (answer) =>
          resolve(answer.resume().statusCode),
        ).end(JSON.stringify({ name, text: "changed", base: "return 1" })),
      );
    const names = [
      "../outside.lua",
      join(folder, "outside.lua"),
      "linked.lua",
      "unused.lua",
      "table.csv",
      "new.lua",
      "",
    ];
    for (const name of names) assert.equal(await post(`${address}save`, name), 403, name);
    assert.equal(await post(`${address}save`, "art.lua"), 200);
    assert.equal(await post(new URL("/save", address), "art.lua"), 403);
    for (const headers of [{ Origin: "http://example.test" }, { Host: "example.test" }])
      assert.equal(await post(`${address}save`, "art.lua", headers), 403);
    assert.equal((await fetch(`${address}versions/..%2f..%2f..%2foutside.lua`)).status, 404);
    for (const name of [...others, "work/art.lua"])
      assert.notEqual(readFileSync(join(folder, name), "utf8"), "changed");
  },
);

await finish();
