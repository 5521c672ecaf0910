// The server's routes.

/**
 * @typedef {number | string | boolean | number[]} Value
 * @typedef {object} Control
 * @property {string} name
 * @property {"number" | "boolean" | "string" | "color" | "point"} type
 * @property {Value} value
 * @property {Value} default
 * @property {boolean} [given] Whether the script took the page's value.
 * @property {"drawn" | "recorded"} [trait]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {Value[]} [choices]
 * @property {string} [doc]
 *
 * @typedef {object} Info
 * @property {Control[]} controls
 * @property {string[]} streams
 * @property {{ width: number, height: number, bleed: number, unit: string }} size
 * @property {number[]} inner
 * @property {{ frames: number, fps: number }} [animation]
 * @property {{ file: string, line: number, message: string, box?: number[] }[]} [findings]
 * @property {{ file: string, line: number }} [picked]
 * @property {string} [rejected] The reason.
 * @property {string} [digest]
 * @property {{ sha256: string }} script
 * @property {Record<string, string>} files
 * @property {Record<string, string>} fonts
 * @property {Record<string, string>} libraries
 *
 * @typedef {object} View
 * @property {number[]} [fit] The most pixels across and down. Without it, nothing is drawn.
 * @property {number[]} [point] Asks what was drawn at x and y, within a reach.
 * @property {boolean} [digests]
 * @property {number[]} [part] Of the page: left, top, right and bottom.
 * @property {number} [frame]
 * @property {number} [samples]
 * @property {boolean} [checks] Whether to look for what would go wrong in print.
 * @property {number} [patience] Milliseconds after which to give up as "slow".
 *
 * @typedef {object} Reply
 * @property {"done" | "failed" | "cancelled" | "slow" | "rejected" | "unwanted"} outcome
 * @property {string} errors
 * @property {string} warnings
 * @property {string} printed
 * @property {{ number: number, text: string }} [line]
 * @property {import("./state.js").Settings} settings What it was drawn with.
 * @property {Info} info
 * @property {Blob} png
 */

// Two open pages must not cancel each other's pictures.
const PAGE = Math.random().toString(36).slice(2);

/**
 * @param {string} route
 * @param {object} body
 */
export async function post(route, body = {}) {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("The studio has stopped. Run `craze live` again, and this page will go on.");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/**
 * A newer request in the same lane cancels this one.
 * @param {string} lane
 * @param {import("./state.js").Settings} settings
 * @param {View} view
 * @param {string[]} where As --where has them.
 * @returns {Promise<Reply>}
 */
export async function picture(lane, settings, view, where = []) {
  try {
    const response = await post("picture", {
      ...settings,
      lane: PAGE + lane,
      view,
      where,
      thumbnail: lane !== "main",
    });
    const bytes = new Uint8Array(await response.arrayBuffer());
    const first = bytes.indexOf(10);
    const second = bytes.indexOf(10, first + 1);
    /** @type {(from: number, to: number) => any} */
    const read = (from, to) => JSON.parse(new TextDecoder().decode(bytes.subarray(from, to)));
    const reply = read(0, first);
    if (second < 0) return { ...reply, settings };
    return {
      ...reply,
      settings,
      info: read(first, second),
      png: new Blob([bytes.subarray(second + 1)], { type: "image/png" }),
    };
  } catch (error) {
    return /** @type {Reply} */ ({
      outcome: "failed",
      settings,
      warnings: "",
      errors: /** @type {Error} */ (error).message,
      printed: "",
    });
  }
}

/**
 * @param {string} lane
 * @param {boolean} keeps Whether its worker stays, with what it can reuse.
 */
export const cancel = (lane, keeps) => post("cancel", { lane: PAGE + lane, keeps }).catch(() => {});

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export const ask = async (route, body) => (await post(route, body)).json();
