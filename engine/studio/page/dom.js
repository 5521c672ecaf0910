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
 * Shows a picture once it is decoded, and lets go of the one before.
 * @param {HTMLImageElement} image
 * @param {Blob} png
 */
export async function showPicture(image, png) {
  const earlier = image.src;
  image.src = URL.createObjectURL(png);
  await image.decode().catch(() => {}); // A newer picture has taken its place.
  if (earlier) URL.revokeObjectURL(earlier);
}

let toastTimer = 0;

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} more
 */
export const button = (label, onclick, more = {}) => make("button", { onclick, ...more }, label);

/**
 * @param {string} message
 * @param {HTMLButtonElement} [offer]
 */
export function toast(message, offer) {
  part("toast").replaceChildren(message, offer ?? "");
  part("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(
    () => (part("toast").hidden = true),
    offer ? 15000 : 1500 + 40 * message.length,
  );
}

/** @param {string} path */
export const fileName = (path) => path.split("/").at(-1);
