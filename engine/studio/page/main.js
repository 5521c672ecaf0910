// Starts the views, and keeps the server told of what the page wants.
import { startFromAddress } from "./address.js";
import { act, onChange, state } from "./app.js";
import "./drafts.js";
import { findAgain, follow, post, urlOf } from "./server.js";
import { note, rejoin, takeNews } from "./state/page.js";
import { addressOf } from "./state/variation.js";
import { wantsOf } from "./state/wants.js";
import "./views/controls.js";
import "./views/editor.js";
import "./views/export.js";
import "./views/grid.js";
import "./views/hints.js";
import "./views/keeps.js";
import "./views/keys.js";
import "./views/marks.js";
import "./views/pieces.js";
import "./views/player.js";
import "./views/remarks.js";
import "./views/scrubbing.js";
import "./views/stage.js";
import "./views/status.js";
import "./views/streams.js";
import "./views/tasks.js";
import "./views/versions.js";

let joined = urlOf(""); // It tells one start of the server from the next.
let told = "";
let number = 0;
let isTelling = false;

// One request is out at a time, and says all that is wanted by then.
async function tellWants() {
  const wanting = { page: state.page, wants: wantsOf(state), is_dragging: state.isDragging };
  const text = JSON.stringify([state.revision, wanting]);
  if (isTelling || text === told || !state.isConnected) return;
  [isTelling, told] = [true, text];
  await post("want", { ...wanting, number: ++number }).catch(() => {});
  isTelling = false;
  tellWants();
}

function tellAgain() {
  told = "";
  tellWants();
}

async function reconnect() {
  act(note, { isConnected: false });
  await findAgain(state.studio.key);
  if (urlOf("") === joined) act(note, { isConnected: true });
  else {
    /** @type {import("./state/types.js").Start | undefined} */
    const studio = await post("start", {}).catch(() => undefined);
    if (!studio) return reconnect();
    if (studio.version !== state.studio.version)
      return location.replace(urlOf(addressOf(state.variation)));
    joined = urlOf("");
    act(rejoin, studio);
  }
  return connect();
}

// Asking again has the server repeat what another page's stream has carried already.
function connect() {
  follow({
    onNews: (name, value) => act(takeNews, name, value),
    onConnected: tellAgain,
    onLost: reconnect,
  });
  post("start", {}).then(tellAgain, () => {});
}

onChange(tellWants);
addEventListener("pagehide", () => post("want", { page: state.page }).catch(() => {}));
addEventListener("pageshow", tellAgain);
setInterval(tellAgain, 20000); // The server takes a page that stays silent for closed.
document.addEventListener("visibilitychange", () => act(note, { isHidden: document.hidden }));
startFromAddress();
connect();
