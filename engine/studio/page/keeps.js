// The strip of kept variations.
import { post } from "./api.js";
import { make, part, toast } from "./dom.js";
import { commandSettings, state, update } from "./state.js";

/**
 * @typedef {object} Keep
 * @property {string} name
 * @property {{ seed: string, reseeds: Record<string, string> }} seeds
 * @property {Record<string, import("./api.js").Value>} params
 * @property {{ frame: number }} [moment]
 */

/** @param {Keep} kept */
function buttonFor({ name, seeds, params, moment }) {
  const restore = () => {
    state.frame = moment?.frame ?? 0;
    update(
      {
        ...seeds,
        set: Object.fromEntries(Object.entries(params).map(([key, value]) => [key, String(value)])),
      },
      true,
    );
  };
  return make(
    "button",
    { title: `keeps/${name}, seed ${seeds.seed}`, onclick: restore },
    make("img", { src: `keeps/${name}`, alt: `Seed ${seeds.seed}`, loading: "lazy" }),
  );
}

/** @param {Keep[]} all */
function show(all) {
  const strip = part("keeps");
  strip.replaceChildren(...all.toReversed().map(buttonFor));
  strip.hidden = all.length === 0;
}

export async function loadKeeps() {
  show(await (await post("keeps")).json());
}

export async function keep() {
  toast("Keeping…");
  /** @type {Keep[]} */
  const all = await (await post("keep", commandSettings())).json();
  show(all);
  toast(`Kept as keeps/${all.at(-1)?.name}`);
}
