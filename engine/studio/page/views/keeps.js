// Kept variations: the strip under the picture, and a view of their own.
import { act, onChange, state } from "../app.js";
import { urlOf } from "../server.js";
import { exportKeeps } from "../state/commands.js";
import {
  deleteKeep,
  differencesOf,
  endComparing,
  forgetDeleted,
  numberOf,
  openAsKept,
  openOnScript,
  restoreKeep,
  toggleKeep,
  useTodaysScript,
} from "../state/keeps.js";
import { button, listIn, make, part, update } from "./dom.js";

/** @import { Keep } from "../state/types.js" */

const QUIET = { className: "quiet" };

/** @type {(keeps: Keep[], keep: Keep) => boolean} */
const holds = (keeps, keep) => keeps.some(({ name }) => name === keep.name);

/** @param {Keep} keep */
const imageOf = ({ name, seeds }) =>
  make("img", { src: urlOf(`keeps/${name}`), alt: `Seed ${seeds.seed}`, loading: "lazy" });

/**
 * A deleted keep holds its place, so that no other moves under the pointer.
 * @param {Keep} keep
 * @returns {[HTMLElement, () => void]}
 */
function deletedCard(keep) {
  const undo = button("Undo", () => act(restoreKeep, keep), QUIET);
  const card = make(
    "figure",
    { className: "deleted" },
    make("p", {}, `No. ${numberOf(keep)} is deleted`),
    make(
      "div",
      { className: "row" },
      undo,
      button("Hide", () => act(forgetDeleted, keep), QUIET),
    ),
  );
  return [card, () => (undo.disabled = holds(state.keeps, keep))];
}

/**
 * @param {Keep} keep
 * @returns {[HTMLElement, () => void]}
 */
function cardFor(keep) {
  const { name } = keep;
  const compare = button("Compare", () => act(toggleKeep, "compared", name), QUIET);
  const chosen = make("input", {
    type: "checkbox",
    ariaLabel: `Choose ${numberOf(keep)}`,
    oninput: () => act(toggleKeep, "chosen", name),
  });
  const card = make(
    "figure",
    {},
    make(
      "button",
      { title: "Open as it was kept", onclick: () => act(openAsKept, keep) },
      imageOf(keep),
    ),
    make(
      "label",
      { className: "row" },
      chosen,
      make("b", {}, `No. ${numberOf(keep)}`),
      ` seed ${keep.seeds.seed}${keep.isOurs ? "" : ` of ${keep.script.name}`}`,
    ),
    make(
      "div",
      { className: "row" },
      button("Today's script", () => act(openOnScript, keep), QUIET),
      compare,
      button("Export", () => act(exportKeeps, [name]), QUIET),
      button("Delete", () => act(deleteKeep, keep), QUIET),
    ),
  );
  const paint = () => {
    compare.ariaPressed = String(state.compared.includes(name));
    chosen.checked = state.chosen.includes(name);
  };
  return [card, paint];
}

/** @param {Keep} keep */
const keyOf = (keep) => `${urlOf(keep.name)} ${holds(state.deleted, keep)}`;

const showCards = listIn(part("cards"), keyOf, (keep) =>
  (holds(state.deleted, keep) ? deletedCard : cardFor)(keep),
);
const showStrip = listIn(part("keeps"), keyOf, (keep) => [
  make(
    "button",
    {
      title: `keeps/${keep.name}, seed ${keep.seeds.seed}`,
      onclick: () => act(openOnScript, keep),
    },
    imageOf(keep),
  ),
]);

function showShelf() {
  const { keeps, deleted, compared, chosen } = state;
  const isPair = compared.length === 2;
  const all = [...keeps, ...deleted.filter((keep) => !holds(keeps, keep))];
  all.sort(
    (one, other) => Number(other.isOurs) - Number(one.isOurs) || numberOf(one) - numberOf(other),
  );
  showCards(all.filter(({ name }) => !isPair || compared.includes(name)));
  part("cards").className = isPair ? "pair" : "";
  part("show-all").hidden = !isPair;
  update(part("keep-count"), {
    textContent: keeps.length
      ? `${keeps.length} kept`
      : "Nothing is kept yet. S keeps the picture in hand.",
  });
  update(part("export-all"), {
    hidden: !chosen.length && !keeps.some(({ isOurs }) => isOurs),
    textContent: chosen.length ? `Export the ${chosen.length} chosen…` : "Export all…",
  });
}

function showNotice() {
  const [
    {
      variation: { kept },
      opened,
    },
    differences,
  ] = [state, differencesOf(state)];
  const text = kept
    ? `Keep ${numberOf({ name: kept })}, from its own sources. Saves do not show.`
    : differences && opened && `This differs from keep ${numberOf(opened.keep)}: ${differences}.`;
  part("notice").hidden = !text || state.view === "keeps";
  update(part("notice-text"), { textContent: text ?? "" });
  update(part("notice-button"), { textContent: kept ? "Use today's script" : "Open as kept" });
}

onChange(() => {
  const ours = state.keeps.filter(({ isOurs }) => isOurs);
  part("keeps").hidden = !ours.length;
  showStrip(ours.toReversed());
  part("shelf").hidden = state.view !== "keeps";
  if (state.view === "keeps") showShelf();
  showNotice();
});

part("notice-button").onclick = () =>
  state.variation.kept ? act(useTodaysScript) : state.opened && act(openAsKept, state.opened.keep);
part("export-all").onclick = () => act(exportKeeps);
part("show-all").onclick = () => act(endComparing);
