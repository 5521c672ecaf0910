// Kept variations: the strip under the picture, and a view of their own.
import { ask, picture, post } from "./api.js";
import { button, make, part, toast } from "./dom.js";
import { openExport } from "./export.js";
import { confirmedSettings } from "./render.js";
import { changes, state, update } from "./state.js";

/**
 * @typedef {import("./api.js").Value} Value
 * @typedef {object} Keep
 * @property {string} name
 * @property {{ seed: string, reseeds: Record<string, string> }} seeds
 * @property {Record<string, Value>} params
 * @property {Record<string, Value>} [traits]
 * @property {{ frame: number }} [moment]
 * @property {{ sha256: string }} script
 * @property {Record<string, string>} files
 * @property {Record<string, string>} fonts
 * @property {Record<string, string>} [libraries]
 * @property {string} digest
 */

/** @type {Keep[]} */
let all = [];
/** @type {string[]} The names of up to two, to be shown side by side. */
let compared = [];
/** @type {import("./state.js").Settings | undefined} What the notice speaks of. */
let noticed;

/** @param {Keep} kept */
const numberOf = ({ name }) => parseInt(name, 10);

/** @param {Record<string, Value>} values */
const asText = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));

/** @param {Keep} kept */
function openAsKept(kept) {
  showKeeps(false);
  state.frame = kept.moment?.frame ?? 0;
  update({ ...kept.seeds, set: asText(kept.params), kept: kept.name }, true);
}

/**
 * @param {Keep} kept
 * @param {import("./api.js").Info} today
 */
function differences(kept, today) {
  const changed = (/** @type {"files" | "fonts" | "libraries"} */ kind) =>
    Object.keys({ ...kept[kind], ...today[kind] })
      .filter((name) => kept[kind] && kept[kind]?.[name] !== today[kind][name])
      .filter((name) => kind !== "libraries" || kept.libraries?.[name])
      .map((name) => `${name} has changed`);
  const lost = Object.keys(kept.params).filter(
    (name) => !today.controls.some((one) => one.name === name && one.given),
  );
  return [
    ...(kept.script.sha256 === today.script.sha256 ? [] : ["the script has changed"]),
    ...changed("files"),
    ...changed("fonts"),
    ...changed("libraries"),
    ...lost.map((name) => `${name} no longer applies`),
  ];
}

/**
 * Only the values that differ from the script's own stay set, so that later edits to the rest show.
 * @param {Keep} kept
 */
async function openOnScript(kept) {
  showKeeps(false);
  state.frame = kept.moment?.frame ?? 0;
  const set = asText({ ...kept.traits, ...kept.params });
  update({ ...kept.seeds, set, kept: undefined }, true);
  const opened = state.settings;
  const { outcome, info } = await picture("keep", opened, { frame: state.frame, digests: true });
  if (outcome !== "done" || state.settings !== opened) return;
  const changed = info.controls.filter(
    (one) => one.given && String(one.value) !== String(one.default),
  );
  update({ set: Object.fromEntries(changed.map(({ name }) => [name, set[name]])) });
  if (info.digest === kept.digest) return;
  const reasons = differences(kept, info).join(", ") || "craze or a library has changed";
  notify(
    `This differs from keep ${numberOf(kept)}: ${reasons}.`,
    button("Open as kept", () => openAsKept(kept)),
  );
}

/** @param {(Node | string)[]} contents */
function notify(...contents) {
  noticed = state.settings;
  part("notice").replaceChildren(...contents);
  part("notice").hidden = !contents.length;
}

changes.addEventListener("settings", () => {
  const { kept } = state.settings;
  if (!kept) return state.settings === noticed || notify();
  const onScript = () => {
    const found = all.find(({ name }) => name === kept);
    return found ? openOnScript(found) : update({ kept: undefined }, true);
  };
  return notify(
    `Keep ${parseInt(kept, 10)}, from its own sources. Saves do not show.`,
    button("Use today's script", onScript),
  );
});

/** @param {Keep} kept */
async function discard(kept) {
  await post("discard", { name: kept.name });
  const undo = () =>
    post("discard", { name: kept.name, undo: true }).then(() => toast("It is back"));
  toast(`Deleted keep ${numberOf(kept)}`, button("Undo", undo));
}

/** @param {Keep} kept */
const imageOf = ({ name, seeds }) =>
  make("img", { src: `keeps/${name}`, alt: `Seed ${seeds.seed}`, loading: "lazy" });

/** @param {Keep} kept */
function cardFor(kept) {
  const isCompared = compared.includes(kept.name);
  const compare = () => {
    compared = isCompared
      ? compared.filter((name) => name !== kept.name)
      : [...compared, kept.name];
    show();
  };
  const quiet = { className: "quiet" };
  return make(
    "figure",
    {},
    make(
      "button",
      { title: "Open as it was kept", onclick: () => openAsKept(kept) },
      imageOf(kept),
    ),
    make("figcaption", {}, make("b", {}, `No. ${numberOf(kept)}`), ` seed ${kept.seeds.seed}`),
    make(
      "div",
      { className: "row" },
      button("Today's script", () => openOnScript(kept), quiet),
      button("Compare", compare, { ...quiet, ariaPressed: String(isCompared) }),
      button("Export", () => openExport([kept.name]), quiet),
      button("Delete", () => discard(kept), quiet),
    ),
  );
}

function show() {
  compared = compared.filter((name) => all.some((kept) => kept.name === name));
  const isPair = compared.length === 2;
  part("cards").className = isPair ? "pair" : "";
  part("cards").replaceChildren(
    ...all.filter(({ name }) => !isPair || compared.includes(name)).map(cardFor),
  );
  part("keep-count").textContent = all.length
    ? `${all.length} kept`
    : "Nothing is kept yet. S keeps the picture in hand.";
  part("export-all").hidden = part("keeps").hidden = all.length === 0;
  part("keeps").replaceChildren(
    ...all.toReversed().map((kept) =>
      make(
        "button",
        {
          title: `keeps/${kept.name}, seed ${kept.seeds.seed}`,
          onclick: () => openOnScript(kept),
        },
        imageOf(kept),
      ),
    ),
  );
}

/** @param {boolean} isShown */
export function showKeeps(isShown) {
  part("shelf").hidden = !isShown;
  part("show-keeps").ariaPressed = String(isShown);
}

let loads = 0;

export async function loadKeeps() {
  const mine = ++loads;
  const loaded = await ask("keeps");
  if (mine !== loads || JSON.stringify(loaded) === JSON.stringify(all)) return;
  all = loaded;
  show();
}

/** @type {Set<string>} The settings that are being kept. */
const underWay = new Set();

export async function keep() {
  toast("Keeping…");
  const settings = await confirmedSettings();
  const [key, known] = [JSON.stringify(settings), all.map(({ name }) => name)];
  if (underWay.has(key)) return;
  underWay.add(key);
  /** @type {Keep[]} */
  const now = await ask("keep", settings).finally(() => underWay.delete(key));
  const added = now.findLast(({ name }) => !known.includes(name));
  toast(added ? `Kept as keeps/${added.name}` : "This one is kept already");
}

part("export-all").onclick = () => openExport(all.map(({ name }) => name));
