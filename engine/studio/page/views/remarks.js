// Errors, warnings and print findings, each under its line of code.
import { act, onChange, state } from "../app.js";
import { goTo } from "../state/editor.js";
import { answerOf, checkOf } from "../state/results.js";
import { sourceName } from "../state/source.js";
import { make, part, update } from "./dom.js";
import { buffers } from "./editor.js";

/** @typedef {import("../state/types.js").Result["problems"]} Remarks */

/**
 * Remarks stay until newer ones are known, so that the lines do not jump at each save.
 * @param {() => Remarks | undefined} latest
 */
function follow(latest) {
  /** @type {CodeMirror.LineWidget[]} */
  let widgets = [];
  let shown = "";
  onChange(() => {
    const remarks = latest();
    const isTyping = [...state.documents].some(([name, { text }]) => text !== state.texts[name]);
    const key = JSON.stringify([state.revision, remarks]);
    if (!remarks || isTyping || key === shown) return;
    shown = key;
    for (const widget of widgets) widget.clear();
    widgets = remarks.flatMap(({ type, file, line = 0, message }) => {
      const buffer = buffers.get(sourceName(state, file) ?? "");
      const words = message.replace(/^(warning: )?.*?:\d+: /, "");
      const element = make("p", { className: `remark ${type}`, title: words }, words);
      return buffer && line
        ? buffer.addLineWidget(Math.min(line, buffer.lineCount()) - 1, element)
        : [];
    });
  });
}

follow(() => answerOf(state)?.problems.filter(({ type }) => ["error", "warning"].includes(type)));
follow(() => {
  const check = checkOf(state);
  return check && (check.findings ?? []).map((finding) => ({ ...finding, type: "finding" }));
});

// The error may be in another tab, out of sight or at no line, so it also stands under the code.
onChange(() => {
  const answer = answerOf(state);
  if (!answer) return;
  const error = answer.problems.findLast(({ type }) => type === "error");
  update(part("fault"), { hidden: !error, textContent: error?.message ?? "" });
  update(part("printed"), { textContent: answer.printed.trimEnd() });
  part("fault").onclick = () => act(goTo, error ?? {});
});
