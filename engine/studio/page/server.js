// Talking to the server, and finding it again after a restart.
//
// A browser opens only six connections to one server, so one page listens to its events and passes
// them on to the others.

/**
 * @typedef {object} Listener
 * @property {(name: string, value: any) => void} onNews
 * @property {() => void} onConnected Also when another page takes over the listening.
 * @property {() => void} onLost
 */

let root = location.pathname;

/** @param {string} path */
export const urlOf = (path) => root + path;

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(route, body) {
  const text = JSON.stringify(body);
  // So that an order arrives even if the page is closed at once. Browsers allow that only a little.
  const keepalive = text.length < 8000;
  const response = await fetch(urlOf(route), { method: "POST", body: text, keepalive }).catch(
    () => {
      throw new Error("The studio has stopped. Run `craze live` again, and this page will go on.");
    },
  );
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * Follows the server's board until the connection is lost.
 * @param {Listener} listener
 */
export function follow({ onNews, onConnected, onLost }) {
  const [channel, leaving] = [new BroadcastChannel(root), new AbortController()];
  /** @type {Map<string, number>} A new connection repeats what may have been heard already. */
  const heard = new Map();
  /** @param {string} message */
  function hear(message) {
    if (message === "connected") return onConnected();
    if (message === "lost") {
      leaving.abort();
      channel.close();
      return onLost();
    }
    const { name, sequence, value } = JSON.parse(message);
    if (sequence <= (heard.get(name) ?? 0)) return;
    if (!name.includes("/")) heard.set(name, sequence);
    onNews(name, value);
  }
  /** @param {string} message */
  function tell(message) {
    channel.postMessage(message);
    hear(message);
  }
  channel.onmessage = ({ data }) => hear(data);
  const listen = () =>
    new Promise((resolve) => {
      const events = new EventSource(urlOf("events"));
      events.onopen = () => tell("connected");
      events.onmessage = ({ data }) => tell(data);
      events.onerror = () => {
        events.close();
        if (!leaving.signal.aborted) tell("lost");
        resolve(undefined);
      };
    });
  navigator.locks.request(root, { signal: leaving.signal }, listen).catch(() => {});
}

/**
 * @param {string} key
 * @param {string} text
 */
async function sign(key, text) {
  const bytes = new TextEncoder();
  const how = { name: "HMAC", hash: "SHA-256" };
  const secret = await crypto.subtle.importKey("raw", bytes.encode(key), how, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign(how, secret, bytes.encode(text)));
  return [...signature].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Resolves once the server is back, and its new token is in use. See engine/studio/session.h.
 * @param {string} key
 */
export async function findAgain(key) {
  for (;;) {
    try {
      const { nonce, sealed, proof } = await (await fetch("/resume")).json();
      const pad = await sign(key, nonce);
      const token = [...sealed]
        .map((digit, i) => (parseInt(digit, 16) ^ parseInt(pad[i], 16)).toString(16))
        .join("");
      if ((await sign(key, token)) === proof) return void (root = `/${token}/`);
    } catch {
      // It is not back yet.
    }
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
}
