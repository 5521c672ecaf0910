// Small helpers for the page. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets only what differs, so that a selection, a caret or an animation is left alone.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Partial<T>} properties
 */
export function update(element, properties) {
  for (const [name, value] of Object.entries(properties))
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
}

/** @type {WeakMap<HTMLImageElement, string>} */
const showing = new WeakMap();

/**
 * The picture before stays until this one has loaded.
 * @param {HTMLImageElement} image
 * @param {string} [png] In base64.
 */
export function showPng(image, png) {
  if (showing.get(image) === (png ?? "")) return;
  showing.set(image, png ?? "");
  if (png) image.src = `data:image/png;base64,${png}`;
  else image.removeAttribute("src");
}

/**
 * Keeps a parent's children in line with a list. An item's element lasts as long as its key, and is
 * moved only if it must be, so that a click or a drag on it goes on.
 * @template T
 * @param {HTMLElement} parent
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => [HTMLElement, ((item: T) => void)?]} build Gives the element, and what updates it.
 * @returns {(items: T[]) => void}
 */
export function listIn(parent, keyOf, build) {
  /** @type {Map<string, ReturnType<typeof build>>} */
  let rows = new Map();
  return (items) => {
    const known = rows;
    rows = new Map(items.map((item) => [keyOf(item), known.get(keyOf(item)) ?? build(item)]));
    for (const [key, [element]] of known) if (!rows.has(key)) element.remove();
    [...rows.values()].forEach(([element], i) => {
      if (parent.children[i] !== element) parent.insertBefore(element, parent.children[i] ?? null);
    });
    for (const item of items) rows.get(keyOf(item))?.[1]?.(item);
  };
}

/**
 * @param {HTMLElement} element
 * @param {(event: PointerEvent, last: PointerEvent) => void} onMove
 */
export function onDrag(element, onMove) {
  element.onpointerdown = (last) => {
    last.stopPropagation();
    element.setPointerCapture(last.pointerId);
    element.onpointermove = (event) => {
      onMove(event, last);
      last = event;
    };
  };
  element.onlostpointercapture = () => (element.onpointermove = null);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} more
 */
export const button = (label, onclick, more = {}) => make("button", { onclick, ...more }, label);

/** @param {string} path */
export const fileName = (path) => path.split("/").at(-1);

/** @type {WeakMap<HTMLElement, string>} */
const compared = new WeakMap();

/**
 * Shows a text, with the lines marked that the other lacks, and scrolls to the first of those.
 * @param {HTMLElement} element
 * @param {string} text
 * @param {string} other
 */
export function showDifference(element, text, other) {
  if (compared.get(element) === `${text}\0${other}`) return;
  compared.set(element, `${text}\0${other}`);
  const known = new Set(other.split("\n"));
  element.replaceChildren(
    ...text.split("\n").map((line) => make(known.has(line) ? "span" : "mark", {}, `${line}\n`)),
  );
  element.querySelector("mark")?.scrollIntoView({ block: "center" });
}
