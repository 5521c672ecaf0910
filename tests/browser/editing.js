// What the editor's tests share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { becomes, settled, suite, textIn } from "./studio.js";

// As `suite`, in a window that is wide enough for the editor.
export async function editorSuite() {
  const { test, finish } = await suite(1, "chromium", { width: 1440, height: 900 });
  const inEditor = (body) => async (studio) => {
    const { page, folder } = studio;
    const code = (run, argument) =>
      page.evaluate(
        `(${run})(document.querySelector(".CodeMirror").CodeMirror, ${JSON.stringify(argument)})`,
      );
    const onDisk = (name = "art.lua") => readFileSync(join(folder, name), "utf8");
    // The middle of the first character of `words`, on the screen.
    const placeOf = (words) =>
      code((cm, wanted) => {
        const at = cm.posFromIndex(cm.getValue().indexOf(wanted));
        const { left, right, top, bottom } = cm.charCoords(at, "window");
        return [(left + right) / 2, (top + bottom) / 2];
      }, words);
    const select = (words) =>
      code((cm, wanted) => {
        const at = cm.getValue().indexOf(wanted);
        cm.focus();
        cm.setSelection(cm.posFromIndex(at), cm.posFromIndex(at + wanted.length));
      }, words);
    async function replace(words, text) {
      await select(words);
      await page.keyboard.type(text);
    }
    const holds = (words, name) => becomes(() => onDisk(name).includes(words), true);
    const edits = (words) => becomes(async () => (await textIn(page)).includes(words), true);
    await settled(page);
    return body({ ...studio, code, onDisk, placeOf, select, replace, holds, edits });
  };
  return {
    test: (name, files, body, ...flags) => test(name, files, inEditor(body), ...flags),
    finish,
  };
}
