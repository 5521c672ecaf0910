// The keeps and exports that are under way, whichever page ordered them.
import { act, onChange, state } from "../app.js";
import { dismissTask, saveExport } from "../state/commands.js";
import { button, listIn, make, part, update } from "./dom.js";

/** @import { Task } from "../state/types.js" */

/** @param {Task} task */
const wordsFor = ({ state, isKeep, name }) =>
  ({
    waiting: `Waiting to ${isKeep ? "keep" : "export"} ${name}`,
    running: `${isKeep ? "Keeping" : "Exporting"} ${name}`,
    done: name,
    failed: `Could not ${isKeep ? "keep" : "export"} ${name}`,
  })[state];

const showTasks = listIn(
  part("tasks"),
  (/** @type {Task} */ { id }) => String(id),
  (task) => {
    const [label, said, bar] = [make("span"), make("pre"), make("progress", { max: 100 })];
    const save = button("Save", () => act(saveExport, task), { className: "quiet" });
    const end = button("", () => act(dismissTask, task), { className: "quiet" });
    /** @param {Task} latest */
    const paint = (latest) => {
      const { state, percent } = (task = latest);
      update(label, { textContent: wordsFor(task) });
      update(said, { textContent: state === "failed" ? (task.said ?? "") : "" });
      bar.hidden = state !== "running";
      if (percent) bar.value = percent;
      save.hidden = state !== "done";
      update(end, { textContent: state === "done" || state === "failed" ? "Dismiss" : "Cancel" });
    };
    return [make("li", { className: "row" }, make("div", {}, label, said, bar), save, end), paint];
  },
);

onChange(() => showTasks(state.tasks.filter((task) => !(task.isKeep && task.state === "done"))));
