// The running page: its state, and `act`, through which everything changes that.
import { post, urlOf } from "./server.js";
import { dismissTask, say } from "./state/commands.js";
import { dispatch, newState } from "./state/store.js";
import { make } from "./views/dom.js";

/** Views read it. The server's first answer is needed before there is any. */
export const state = newState(Math.random().toString(36).slice(2), await post("start", {}));

/** @type {(() => void)[]} */
const views = [];

/**
 * @param {() => void} view Brings some part of the world into line with the state.
 */
export function onChange(view) {
  views.push(view);
}

/** @param {import("./state/types.js").Task} task */
async function download(task) {
  const response = await fetch(urlOf(`exports/${task.id}`));
  if (!response.ok) throw new Error(`${task.name} is no longer there`);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: task.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  act(say, `Exported ${task.name}`);
  act(dismissTask, task);
}

/**
 * It begins before the key or the click has been handled, as Safari's clipboard demands.
 * @param {import("./state/store.js").Order} order
 */
async function carryOut(order) {
  try {
    if ("download" in order) await download(order.download);
    else if ("copy" in order)
      await navigator.clipboard.writeText(order.copy).then(() => act(say, "Copied the command"));
    else await post(order.route, order.body).then((reply) => order.then && act(order.then, reply));
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    act("otherwise" in order && order.otherwise ? order.otherwise : say, message);
  }
}

let isShowingSoon = false;

/**
 * @template {unknown[]} A
 * @param {(state: import("./state/store.js").State, ...rest: A) => void} action
 * @param {A} rest
 */
export function act(action, ...rest) {
  dispatch(state, action, ...rest);
  for (const order of state.orders.splice(0)) carryOut(order);
  // Not at once, since a view that removes a focused field causes an action of its own.
  if (!isShowingSoon)
    queueMicrotask(() => {
      isShowingSoon = false;
      for (const view of views) view();
    });
  isShowingSoon = true;
}
