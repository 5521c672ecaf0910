// An export's options: which a format takes, the flags that they make, and the size that results.
import { readNumber } from "./values.js";
import { entry } from "./variation.js";

/**
 * @import { State } from "./store.js"
 * @typedef {typeof FIRST_OPTIONS} Options As the dialog's fields hold them. A ticked box holds "on".
 *
 * @typedef {object} Dialog
 * @property {import("./commands.js").Subject[]} subjects Several are a numbered edition.
 * @property {Options} options
 */

export const FIRST_OPTIONS = {
  format: "png",
  amount: "",
  unit: "dpi",
  paper: "",
  marks: "",
  profile: "",
  quality: "",
  deep: "",
  plates: "",
  plot: "",
  hatch: "",
  tile: "",
};

const FILMS = ["apng", "gif", "mp4", "webp"];

/** @param {Options} options */
export const isFilm = ({ format }) => FILMS.includes(format);

/** @param {Options} options */
export const holdsPages = ({ format, plates }) => format === "pdf" && !plates;

/**
 * The options that the format takes, less those that another option rules out.
 * @param {Options} options
 * @returns {Record<keyof Options, boolean>}
 */
export function offered(options) {
  const { format } = options;
  const isPlot = format === "dxf" || (format === "svg" && Boolean(options.plot));
  const isTiled = format === "pdf" && Boolean(options.tile);
  const plates = !isFilm(options) && !isPlot;
  const isPlated = plates && Boolean(options.plates);
  const profile = ["pdf", "tif"].includes(format) && !isPlated;
  const isCmyk = profile && Boolean(options.profile);
  return {
    format: true,
    amount: !isPlot,
    unit: !isPlot,
    paper: true,
    marks: !isFilm(options) && !isPlot && !isTiled,
    profile,
    quality:
      format === "jpg" || (["pdf", "svg"].includes(format) && !isPlot && !isCmyk && !isPlated),
    deep: ["png", "tif"].includes(format) && !isCmyk,
    plates,
    plot: format === "svg",
    hatch: isPlot,
    tile: format === "pdf",
  };
}

/**
 * With those that are not offered left empty.
 * @param {Options} options
 */
export const inForce = (options) =>
  /** @type {Options} */ (
    Object.fromEntries(
      Object.entries(offered(options)).map(([name, is]) => [
        name,
        is ? options[/** @type {keyof Options} */ (name)].trim() : "",
      ]),
    )
  );

/**
 * @param {Options} typed
 * @returns {{ flags: string[], problem?: string }}
 */
export function flagsOf(typed) {
  const options = inForce(typed);
  /** @type {string[]} */
  const flags = [];
  /** @type {[keyof Options, string, number, number, boolean][]} With the flag, the range, and whether it is whole. */
  const numbers = [
    ["amount", `--${options.unit}`, 1, 500000, options.unit === "pixels"],
    ["quality", "--quality", 1, 100, true],
    ["hatch", "--hatch", 0.05, 1000, false],
  ];
  for (const [name, flag, low, high, isWhole] of numbers.filter(([name]) => options[name])) {
    const { number, problem } = readNumber(options[name]);
    if (number === undefined) return { flags, problem };
    if (number < low || number > high || (isWhole && number % 1))
      return {
        flags,
        problem: `${flag.slice(2)} takes a ${isWhole ? "whole " : ""}number from ${low} to ${high}.`,
      };
    flags.push(`${flag}=${number}`);
  }
  for (const name of /** @type {const} */ (["paper", "profile", "tile"]))
    if (options[name]) flags.push(`--${name}=${options[name]}`);
  for (const name of /** @type {const} */ (["marks", "plates", "plot"]))
    if (options[name]) flags.push(`--${name}`);
  if (options.deep) flags.push("--depth=16");
  return { flags };
}

/**
 * @param {State} state
 * @param {Options} options
 */
export function problemOf({ papers }, options) {
  const { paper, tile } = inForce(options);
  return (
    flagsOf(options).problem ??
    [paper, tile].map((name) => entry(papers, name)).find((size) => typeof size === "string")
  );
}

/**
 * The trim and the whole file, in millimetres, and the file in pixels. This follows
 * printing_on_paper, scene_with_marks and picture_measure in the engine.
 * @param {State} state
 * @param {import("./types.js").Size} size
 * @param {Options} typed
 */
export function finishedSize({ papers }, size, typed) {
  const options = inForce(typed);
  const paper = entry(papers, options.paper);
  if (options.paper && typeof paper !== "object") return undefined;
  const millimetres = (/** @type {boolean} */ inPixels) => (inPixels ? 25.4 / 96 : 1);
  const inPixels = typeof paper === "object" ? paper.in_pixels : size.unit === "px";
  const { width, height } = typeof paper === "object" ? paper : size;
  const turns = /^[a-z]/i.test(options.paper) && size.width > size.height;
  const trim = (turns ? [height, width] : [width, height]).map(
    (side) => side * millimetres(inPixels),
  );
  const bleed = size.bleed * millimetres(size.unit === "px");
  const rim = options.marks ? Math.max(bleed, 2) + 7 : bleed;
  const sheet = trim.map((side) => side + 2 * rim);
  const usual = inPixels ? { dpi: 96 } : isFilm(options) ? { pixels: 1080 } : { dpi: 300 };
  const { dpi, pixels = 0 } = /** @type {{ dpi?: number, pixels?: number }} */ (
    options.amount ? { [options.unit]: readNumber(options.amount).number } : usual
  );
  const scale = dpi ? dpi / 25.4 : pixels / Math.max(...sheet);
  return {
    trim,
    sheet,
    bleed,
    inPixels,
    pixels: sheet.map((side) => Math.max(1, Math.round(side * scale))),
  };
}

/**
 * @param {State} state
 * @param {Options} options
 */
export function changeOptions(state, options) {
  if (!state.dialog) return;
  state.dialog = { ...state.dialog, options };
  /** @type {(name: string) => import("./store.js").Reaction} */
  const note = (name) => (now, size) => void (now.papers = { ...now.papers, [name]: size });
  for (const size of [inForce(options).paper, inForce(options).tile])
    if (size && entry(state.papers, size) === undefined)
      state.orders.push({
        route: "paper",
        body: { size },
        then: note(size),
        otherwise: note(size),
      });
}

/** @param {State} state */
export function closeDialog(state) {
  state.dialog = undefined;
}
