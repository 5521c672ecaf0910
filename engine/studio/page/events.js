// News from the server, and finding it again after a restart.
//
// A browser opens only six connections to one server, so one page listens and tells the others.
import { address } from "./state.js";

/** Sends "saved", "lists" and "stopped". */
export const news = new EventTarget();

const channel = new BroadcastChannel(location.pathname);

/** @param {string} type */
function tell(type) {
  channel.postMessage(type);
  news.dispatchEvent(new Event(type));
}

/** @param {() => void} onOpen */
function listen(onOpen) {
  const events = new EventSource("events");
  // The first message comes at once, and each later one is a save.
  events.onmessage = () => {
    events.onmessage = () => tell("saved");
    onOpen();
  };
  events.addEventListener("lists", () => tell("lists"));
  return new Promise((resolve) => {
    events.onerror = () => {
      events.close();
      tell("stopped");
      resolve(undefined);
    };
  });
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
 * See engine/studio/session.h.
 * @param {string} key
 */
async function resume(key) {
  try {
    const { nonce, sealed, proof } = await (await fetch("/resume")).json();
    const pad = await sign(key, nonce);
    const token = [...sealed]
      .map((digit, i) => (parseInt(digit, 16) ^ parseInt(pad[i], 16)).toString(16))
      .join("");
    if ((await sign(key, token)) === proof) {
      history.replaceState(null, "", `/${token}/${address()}`);
      return location.reload();
    }
  } catch {
    // It is not back yet.
  }
  setTimeout(resume, 500, key);
}

/**
 * Resolves once no save can be missed.
 * @param {string} key
 */
export function followServer(key) {
  channel.onmessage = ({ data }) => news.dispatchEvent(new Event(data));
  news.addEventListener("stopped", () => resume(key), { once: true });
  return new Promise((resolve) => {
    navigator.locks.request(location.pathname, { ifAvailable: true }, (lock) => {
      if (lock) return listen(() => resolve(undefined));
      resolve(undefined);
      // A save may fall between one listener and the next.
      navigator.locks.request(location.pathname, () => listen(() => tell("saved")));
    });
  });
}
