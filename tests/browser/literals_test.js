// How the editor rewrites source. None of this needs a browser.
import assert from "node:assert/strict";
import { nudged, numberAt, withDefault } from "../../engine/studio/page/state/literals.js";

// The cursor is at the bar.
for (const [marked, steps, wanted] of [
  ["x = 0.2|5", 3, "x = 0.28"],
  ["x = |1", -3, "x = -2"],
  ["f(-|2, 1)", 5, "f(3, 1)"],
  ["a-|1", -3, "a- -2"],
  ["a - |1", 0.1, "a - 1.1"],
  ["return -.|5", 5, "return 0.0"],
  ["n = 3|e6", 1, "n = 4e6"],
  ["0x|0f", 1, "0x10"],
  ['"a"..|7', 1, '"a"..8'],
  ["x|2 = y", 1, undefined],
  ['"A|3" -- 4', 1, undefined],
]) {
  const line = marked.replace("|", "");
  const number = numberAt(line, marked.indexOf("|"));
  const after =
    number && line.slice(0, number.from) + nudged(number, steps) + line.slice(number.to);
  assert.equal(after, wanted);
  console.log(`ok - ${steps} steps on ${marked}`);
}

for (const [literal, type, value, wanted] of [
  ["-1.5, { min = -2 }", "number", 3, "3, { min = -2 }"],
  ["true", "boolean", false, "false"],
  ["'a, b'", "string", 'say "\\"\n', '"say \\"\\\\\\"\\u{a}"'],
  ['craze.color "red"', "color", "#00ff00", 'craze.color "#00ff00"'],
  ['craze.color("red")', "color", "#00ff00", 'craze.color("#00ff00")'],
  ["{ 1, 2 }", "point", [3, -4], "{ 3, -4 }"],
  ["craze.vec(1, 2)", "point", "3,4", "craze.vec(3, 4)"],
  ["2 * 3", "number", 1, undefined],
  ["canvas.center", "point", [1, 2], undefined],
  ['"word"', "string", "#123456", undefined],
]) {
  const source = (inside) =>
    `-- craze.param("it", 0)\nparam("other", 1) craze.param("it", ${inside})`;
  assert.equal(withDefault(source(literal), { name: "it", type, value }), wanted && source(wanted));
  console.log(`ok - a default of ${literal}`);
}
