// The history of the script: a thumbnail for each version that drew, and the chosen one's text.
import { act, onChange, state } from "../app.js";
import { urlOf } from "../server.js";
import { say } from "../state/commands.js";
import { lookAtVersion, restoreVersion } from "../state/editor.js";
import { listIn, make, part, showDifference, update } from "./dom.js";

/** @param {number} id */
async function lookAt(id) {
  const response = await fetch(urlOf(`versions/${id}.json`)).catch(() => undefined);
  if (response?.ok) act(lookAtVersion, id, await response.json());
  else act(say, "That version cannot be read while the studio is not running.");
}

/** @param {number} id */
function timeOf(id) {
  const isToday = new Date(id).toDateString() === new Date().toDateString();
  return new Date(id).toLocaleString([], {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: isToday ? "medium" : "short",
  });
}

const showThumbnails = listIn(part("thumbnails"), String, (/** @type {number} */ id) => {
  const image = make("img", { loading: "lazy", alt: "", src: urlOf(`versions/${id}.png`) });
  const tile = make("button", { onclick: () => lookAt(id) }, image, timeOf(id));
  return [tile, () => (tile.ariaCurrent = String(state.version?.id === id))];
});

onChange(() => {
  const { view, versions, version, documents } = state;
  part("history").hidden = view !== "versions";
  showThumbnails(view === "versions" ? versions.toReversed() : []);
  update(part("version-count"), {
    textContent: version
      ? `${timeOf(version.id)}. The marked lines are no longer in the script.`
      : `${versions.length} in the history. Choose one to read it.`,
  });
  part("restore").hidden = part("version").hidden = !version;
  if (!version || view !== "versions") return;
  const names = Object.keys(version.texts);
  /** @param {(name: string) => string | undefined} textOf */
  const joined = (textOf) =>
    names.map((name) => (names.length > 1 ? `-- ${name}\n` : "") + textOf(name)).join("\n");
  showDifference(
    part("version"),
    joined((name) => version.texts[name]),
    joined((name) => documents.get(name)?.text),
  );
});

part("restore").onclick = () => act(restoreVersion);
