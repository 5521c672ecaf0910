// The list of completions, and the line of help under the code.
import { post } from "../server.js";
import { completions, helpAt } from "../state/completion.js";
import { make, part } from "./dom.js";
import { code } from "./editor.js";

/** @type {import("../state/glossary.js").Glossary | undefined} */
let glossary;

/** @param {import("../state/glossary.js").Member} [member] */
function showHelp(member) {
  const { name = "", detail = "", doc = "" } = member ?? {};
  part("hint").replaceChildren(make("b", {}, name), make("code", {}, detail), ` ${doc}`);
  part("hint").title = doc;
}

function followCursor() {
  if (glossary && !code.state.completionActive?.widget)
    showHelp(helpAt(glossary, code.getValue(), code.indexFromPos(code.getCursor())));
}

/** @param {boolean} isAsked */
function complete(isAsked) {
  function hint() {
    const to = code.getCursor();
    const before = code.getRange({ line: 0, ch: 0 }, to);
    const { typed = "", items = [] } = glossary ? completions(glossary, before, isAsked) : {};
    const list = items.map((item) => ({
      text: item.name + (item.ending ?? ""),
      render: (/** @type {HTMLElement} */ row) =>
        row.append(item.name, make("small", {}, item.detail)),
    }));
    const found = { list, from: { line: to.line, ch: to.ch - typed.length }, to };
    CodeMirror.on(found, "select", (/** @type {any} */ row) => showHelp(items[list.indexOf(row)]));
    return found;
  }
  code.showHint({ hint, completeSingle: false });
}

code.addKeyMap({ "Ctrl-Space": () => complete(true) });
code.on("inputRead", (_, { text, origin }) => {
  if (origin !== "paste" && /[\w.:"']$/.test(text.join())) complete(false);
});
code.on("cursorActivity", followCursor);
code.on("endCompletion", followCursor);
code.on("focus", async () => {
  glossary ??= await post("reference", {}).catch(() => undefined);
  followCursor();
});
