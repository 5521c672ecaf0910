// The address bar shows the variation, so reloading and bookmarks work. The way back lies in the
// state. The browser has just one entry behind this one, so that its own Back can ask for that.
import { act, onChange, state } from "./app.js";
import { post, urlOf } from "./server.js";
import { goBack, open } from "./state/history.js";
import { addressOf, FIRST, variationAt } from "./state/variation.js";

let timer = 0;
let written = "";

function write() {
  timer = 0;
  const address = addressOf(state.variation);
  if (state.past.length && history.state !== "ahead") history.pushState("ahead", "");
  history.replaceState(history.state, "", (written = urlOf(address)));
  sessionStorage.setItem("way back", JSON.stringify({ past: state.past, tuned: state.tuned }));
  if (!state.isHidden) post("remember", { variation: address }).catch(() => {});
}

// Browsers refuse a burst of changes to the history, as a dragged slider would make.
onChange(() => {
  if (written !== urlOf(addressOf(state.variation))) timer ||= window.setTimeout(write, 150);
});

addEventListener("popstate", (event) => {
  written = "";
  if (event.state) act(goBack);
  else act(open, variationAt(location.hash));
  history.replaceState(event.state ?? "ahead", "");
  write();
});

/** Starts from the variation in the address bar, or else from the server's. */
export function startFromAddress() {
  const { given, address } = state.studio;
  const variation = location.hash
    ? variationAt(location.hash)
    : given
      ? { ...given, frame: 0 }
      : address
        ? variationAt(address)
        : FIRST;
  const wayBack = history.state ? JSON.parse(sessionStorage.getItem("way back") ?? "{}") : {};
  act(function start(now) {
    Object.assign(now, wayBack, { variation });
  });
  history.replaceState(history.state ?? "first", "");
}
