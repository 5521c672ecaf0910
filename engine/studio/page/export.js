// Exporting, and the command line that does the same.
import { post } from "./api.js";
import { find, make, part, toast } from "./dom.js";
import { commandSettings } from "./state.js";

const FILMS = ["apng", "gif", "mp4", "webp"];
const dialog = find("export", HTMLDialogElement);
const progress = find("progress", HTMLProgressElement);
const button = find("run-export", HTMLButtonElement);

function request() {
  const format = find("format", HTMLSelectElement).value;
  const settings = commandSettings();
  return {
    ...settings,
    format,
    frame: FILMS.includes(format) ? undefined : settings.frame,
    [find("unit", HTMLSelectElement).value]: find("amount", HTMLInputElement).value || undefined,
  };
}

/** @returns {Promise<{ command: string, name: string }>} */
async function showCommand() {
  const answer = await (await post("command", request())).json();
  part("command").textContent = answer.command;
  return answer;
}

export async function copyCommand() {
  await navigator.clipboard.writeText((await showCommand()).command);
  toast("Copied the command");
}

export async function openExport() {
  part("export-error").textContent = "";
  await showCommand();
  dialog.showModal();
}

async function runExport() {
  progress.removeAttribute("value");
  [progress.hidden, button.disabled, part("export-error").textContent] = [false, true, ""];
  const timer = setInterval(async () => {
    const { percent } = await (await post("progress")).json();
    if (percent) progress.value = percent;
  }, 200);
  try {
    const { name } = await showCommand();
    const href = URL.createObjectURL(await (await post("export", request())).blob());
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    toast(`Exported ${name}`);
  } catch (error) {
    part("export-error").textContent = /** @type {Error} */ (error).message;
  }
  clearInterval(timer);
  [progress.hidden, button.disabled] = [true, false];
}

dialog.oninput = showCommand;
dialog.onclose = () => button.disabled && post("progress", { stop: true });
button.onclick = runExport;
