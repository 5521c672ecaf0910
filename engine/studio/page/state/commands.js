// Keep, Export and Copy. Each takes the variation that is shown when it is given, with the revision
// of the sources, and waits for nothing.
import { typedOf } from "./documents.js";
import { changeOptions, flagsOf, holdsPages, inForce, isFilm, problemOf } from "./exporting.js";
import { tilesOf } from "./grid.js";
import { asKept, numberOf } from "./keeps.js";
import { answerOf, isCurrent } from "./results.js";
import { addressOf, entry } from "./variation.js";

/**
 * @import { State } from "./store.js"
 * @import { Options } from "./exporting.js"
 * @import { Info, Keep, Size, Task } from "./types.js"
 * @import { Variation } from "./variation.js"
 *
 * @typedef {object} Subject What a command is about.
 * @property {Variation} variation
 * @property {number} revision
 * @property {Record<string, string>} typed The texts that are newer than that revision's.
 * @property {string[]} settings The words that give `craze render` that variation.
 * @property {boolean} isKeep It is one, just as it was kept.
 * @property {Size} [size]
 * @property {number} frame The one to give to --frames for a still, or 0 for none.
 * @property {number} pages 0 unless it is a book.
 */

/**
 * @param {State} state
 * @param {string} text
 */
export function say(state, text) {
  state.toast = { text };
}

/**
 * A command line must leave out what the script does not take. A keep brings settings of its own,
 * which it must undo.
 * @param {Variation} variation
 * @param {Info | undefined} info
 * @param {boolean} isExact Whether that is of this very variation.
 * @param {Keep} [keep]
 */
function settingWords({ seed, reseeds, set, traits }, info, isExact, keep) {
  const streams = Object.keys({ ...keep?.seeds.reseeds, ...reseeds }).filter(
    (name) => !isExact || info?.streams.includes(name),
  );
  const values = (info?.controls ?? []).flatMap(({ name, trait, given, default: usual }) => {
    const text = isExact && !given ? undefined : (entry(set, name) ?? entry(traits, name));
    const value = text ?? (entry(keep?.params, name) === undefined ? undefined : usual);
    return trait === "recorded" || value === undefined ? [] : ["--set", `${name}=${value}`];
  });
  // Until the script has run, nothing is known to be left out.
  if (!info) values.push(...Object.entries(set).flatMap((pair) => ["--set", pair.join("=")]));
  return [
    "--seed",
    seed,
    ...streams.flatMap((name) => ["--reseed", `${name}=${entry(reseeds, name) ?? seed}`]),
    ...values,
  ];
}

/**
 * For a variation that has not run yet. A script may declare a control for some seeds only, so this
 * has those of every seed that has drawn since the last save.
 * @param {State} state
 */
function likelyInfo({ info, results }) {
  const drawn = [...results.values()].flatMap((one) => (one.png && one.info?.controls) || []);
  const byName = new Map([...(info?.controls ?? []), ...drawn].map((one) => [one.name, one]));
  return info && { ...info, controls: [...byName.values()] };
}

/**
 * Unless one is chosen, a film shows its last frame, which needs no flag, and a book its first page.
 * A frame that an edit has cut off counts as the last.
 * @param {Variation} variation
 * @param {Info | undefined} info
 */
function momentOf({ frame }, info) {
  const { frames = 0, pages } = info?.animation ?? {};
  const chosen = info ? Math.min(frame, frames) : frame;
  return { frame: chosen || (pages ? 1 : 0), pages: pages ? frames : 0 };
}

/**
 * @param {State} state
 * @param {Variation} variation
 * @returns {Subject}
 */
function subjectFor(state, variation) {
  const exact = [...state.results.values()].find(
    (one) => one.png && isCurrent(state, one, variation),
  )?.info;
  const keep = state.keeps.find(({ name }) => name === variation.kept);
  const isKeep = keep !== undefined && addressOf(asKept(keep)) === addressOf(variation);
  const info = exact ?? likelyInfo(state);
  const settings = isKeep ? [] : settingWords(variation, info, Boolean(exact), keep);
  return {
    variation,
    revision: state.revision,
    typed: typedOf(state),
    settings,
    isKeep,
    size: (exact ?? keep ?? state.info)?.size,
    ...(isKeep ? { frame: 0, pages: keep.moment?.pages ?? 0 } : momentOf(variation, info)),
  };
}

/**
 * In the grid it is the tile under the pointer. Says why, when there is none.
 * @param {State} state
 */
function subjectInHand(state) {
  const [unread] = Object.entries(state.unread).filter(([name]) =>
    state.info?.controls.some((one) => one.name === name),
  );
  const tile = tilesOf(state).find(({ index }) => index === state.grid.pointed);
  if (unread) return say(state, `Mend ${unread[0]} first. ${unread[1].problem}`);
  if (state.view === "keeps")
    return say(state, "Open a keep first, or go back to the picture with Esc.");
  if (state.view === "versions")
    return say(state, "Restore a version first, or go back to the picture with Esc.");
  if (state.view === "grid" && !tile) return say(state, "Point at a tile first.");
  if (!tile && answerOf(state)?.outcome === "rejected")
    return say(state, "The script rejects this seed.");
  return subjectFor(state, tile?.variation ?? state.variation);
}

/**
 * A revision means nothing to the server that is started next.
 * @param {State} state
 */
function isReachable(state) {
  if (!state.isConnected || !state.revision)
    say(state, "Nothing was saved, since the studio is not running.");
  return state.isConnected && state.revision > 0;
}

/**
 * FNV-1a.
 * @param {string} text
 */
const checksum = (text) =>
  (
    new TextEncoder()
      .encode(text)
      .reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0
  )
    .toString(16)
    .padStart(8, "0");

/** @param {State} state */
const scriptName = ({ studio }) => studio.script.replace(/^.*\/|\.lua$/g, "");

/** @param {string} name */
const safeName = (name) => name.replace(/[^\w.-]|^[-.]/g, "_");

/**
 * A seed that is a plain number or word speaks for itself. Anything more is told apart by a checksum.
 * @param {State} state
 * @param {Subject} subject
 * @param {number} frame
 */
function nameOf(state, { variation: { seed, kept }, settings, isKeep, pages }, frame) {
  const isPlain = isKeep || (settings.length === 2 && /^[\da-z]{1,40}$/.test(seed));
  const parts = [
    scriptName(state),
    kept && `keep-${kept.replace(".png", "")}`,
    !isKeep && seed.slice(0, 40),
    frame && `${pages ? "page" : "frame"}-${frame}`,
    !isPlain && checksum(JSON.stringify(settings)),
  ];
  return safeName(parts.filter(Boolean).join("-"));
}

/**
 * What the server is to run for each subject, and the command line that gives the same file.
 * @param {State} state
 * @param {Subject[]} subjects
 * @param {Options} options
 */
export const rendersOf = (state, subjects, options) =>
  subjects.map((subject, i) => {
    const [{ variation, isKeep, pages }, { length }, { studio }] = [subject, subjects, state];
    const isWhole = isFilm(options) || (pages > 0 && holdsPages(options));
    const frame = isWhole ? 0 : subject.frame;
    const number = String(i + 1).padStart(String(length).length, "0");
    const name =
      length > 1
        ? safeName(`${scriptName(state)}-${number}-of-${length}`)
        : nameOf(state, subject, frame);
    const output = `${name}${inForce(options).plates ? "-{layer}" : ""}.${options.format}`;
    const flags = [
      ...(frame ? [`--frames=${frame}`] : []),
      ...(isWhole && pages && variation.kept ? [`--frames=1..${pages}`] : []),
      ...(length > 1 ? [`--edition=${i + 1}/${length}`] : []),
      ...flagsOf(options).flags,
    ];
    const source = variation.kept ? `${studio.folder}/keeps/${variation.kept}` : studio.script;
    const words = [source, ...subject.settings, ...flags, ...studio.limits, "-o", output];
    const quoted = words.map((word) =>
      /^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`,
    );
    const render = isKeep ? { keep: variation.kept, flags, output } : { variation, flags, output };
    return { name, render, command: `craze render ${quoted.join(" ")}` };
  });

/** @param {State} state */
export function keep(state) {
  const subject = isReachable(state) && subjectInHand(state);
  if (!subject) return;
  const { variation, revision, typed, frame } = subject;
  if (subject.isKeep) return say(state, `Kept already, as keeps/${variation.kept}`);
  const flags = ["--pixels=1200", ...(frame ? [`--frames=${frame}`] : [])];
  const renders = [{ variation, flags, output: "draft.png" }];
  state.orders.push({
    route: "keep",
    body: { page: state.page, revision, typed, name: `seed ${variation.seed}`, renders },
  });
}

/** @param {State} state */
export function copyCommand(state) {
  const subject = subjectInHand(state);
  if (subject)
    state.orders.push({ copy: rendersOf(state, [subject], state.exportOptions)[0].command });
}

/**
 * @param {State} state
 * @param {Subject[]} subjects
 */
function openDialog(state, subjects) {
  state.dialog = { subjects, options: state.exportOptions };
  changeOptions(state, state.exportOptions);
  state.orders.push({
    route: "profiles",
    body: {},
    then: (now, profiles) => void (now.studio = { ...now.studio, profiles }),
  });
}

/**
 * By default those that have been chosen, or else all of this script's.
 * @param {State} state
 */
export function exportKeeps(state, names = state.chosen) {
  const keeps = state.keeps.filter(({ name, isOurs }) =>
    names.length ? names.includes(name) : isOurs,
  );
  const ordered = keeps.toSorted((one, other) => numberOf(one) - numberOf(other));
  if (keeps.length)
    openDialog(
      state,
      ordered.map((one) => subjectFor(state, asKept(one))),
    );
}

/** @param {State} state */
export function openExport(state) {
  if (state.view === "keeps") return exportKeeps(state);
  const subject = subjectInHand(state);
  if (subject) openDialog(state, [subject]);
}

/** @param {State} state */
export function runExport(state) {
  if (!state.dialog || problemOf(state, state.dialog.options) || !isReachable(state)) return;
  const { subjects, options } = state.dialog;
  const renders = rendersOf(state, subjects, options);
  const name = subjects.length > 1 ? safeName(`${scriptName(state)}-edition`) : renders[0].name;
  const body = {
    page: state.page,
    revision: subjects[0].revision,
    typed: subjects[0].typed,
    name,
    renders: renders.map(({ render }) => render),
  };
  state.orders.push({ route: "export", body });
  Object.assign(state, { exportOptions: options, dialog: undefined });
}

/**
 * Stops a task, or forgets one that has ended.
 * @param {State} state
 * @param {Task} task
 */
export function dismissTask(state, { id }) {
  state.orders.push({ route: "dismiss", body: { id } });
}

/**
 * @param {State} state
 * @param {Task} task
 */
export function saveExport(state, task) {
  state.orders.push({ download: task });
}

/**
 * The page that ordered a task tells how it ended, and saves its file.
 * @param {State} state
 * @param {Task[]} tasks
 */
export function takeTasks(state, tasks) {
  for (const task of tasks) {
    const isNews = !state.tasks.some(({ id, state }) => id === task.id && state === task.state);
    if (!isNews || task.page !== state.page) continue;
    if (task.state === "failed") say(state, `Nothing was saved. ${task.said}`);
    if (task.state === "done" && !task.isKeep) saveExport(state, task);
    if (task.state === "done" && task.isKeep) {
      say(state, task.said ?? "");
      dismissTask(state, task);
    }
  }
  state.tasks = tasks;
}
