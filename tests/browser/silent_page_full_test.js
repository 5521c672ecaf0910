// The server tells a page that has crashed from one that is only at rest. That takes it 90 seconds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { becomes, sketch, suite, workersIn } from "./studio.js";

const { test, finish } = await suite();

await test(
  "a silent page's worker ends, and an open page's stays",
  { "art.lua": sketch("") },
  async ({ address, folder, pid }) => {
    const workers = () =>
      workersIn(folder, pid).filter(
        (one) => !readFileSync(`/proc/${one}/cmdline`).includes("--spare"),
      );
    await sleep(5000);
    const own = workers();
    const wants = [{ slot: "picture", key: "1", variation: { seed: "1" }, view: { fit: [9, 9] } }];
    const body = JSON.stringify({ page: "silent", number: 1, wants });
    await fetch(`${address}want`, { method: "POST", body });
    await sleep(80000);
    assert.ok(workers().length > own.length);
    await becomes(workers, own);
  },
);

await finish();
