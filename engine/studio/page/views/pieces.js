// The choice of a piece to start from, while the script does not exist.
import { act, onChange, state } from "../app.js";
import { post } from "../server.js";
import { scriptOf, startFrom } from "../state/editor.js";
import { isUnwritten } from "../state/wants.js";
import { make, part } from "./dom.js";

let isListed = false;

async function list() {
  isListed = true;
  /** @type {{ name?: string, about: string }[]} */
  const pieces = await post("pieces", {});
  pieces.splice(1, 0, { about: "Nothing at all." });
  part("new-name").textContent = scriptOf(state.studio);
  part("pieces").replaceChildren(
    ...pieces.map(({ name, about }) =>
      make(
        "button",
        { onclick: () => act(startFrom, name) },
        make("b", {}, name ?? "empty"),
        about,
      ),
    ),
  );
}

onChange(() => {
  part("start").hidden = !isUnwritten(state);
  if (isUnwritten(state) && !isListed) list().catch(() => (isListed = false));
});
