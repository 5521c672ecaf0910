// Runs in the page. It notes what the controls show at each command, from the DOM, and any change
// of seed that a save has caused.
export function witness() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  let [pointer, pressed, atInput] = [];

  let [saves, pause, resume] = [];

  window.pauseSaves = () => {
    pause = new Promise((resolve) => (resume = resolve));
    return saves;
  };
  window.resumeSaves = () => resume((pause = undefined));

  window.controls = () => ({
    seed: document.getElementById("seed").value,
    set: Object.fromEntries(
      all(".control.changed > :nth-child(3)").map((field) => [field.ariaLabel, field.value]),
    ),
    reseeds: Object.fromEntries(
      all("#streams p")
        .map((row) => [...row.children].map((one) => one.textContent))
        .filter(([, seed]) => seed),
    ),
  });

  // A tile's label is its seed, a stream with its seed, or some values.
  function subject() {
    const shown = window.controls();
    if (!document.getElementById("shelf").hidden) return undefined;
    if (document.getElementById("browser").hidden) return shown;
    const label =
      pointer && document.elementFromPoint(...pointer)?.closest("#grid button")?.textContent;
    for (const [name, value] of label
      ?.replace(" failed", "")
      .split(", ")
      .map((one) => one.split(" ")) ?? [])
      if (value === undefined) shown.seed = name;
      else shown[name === "wobble" ? "reseeds" : "set"][name] = value;
    return label && shown;
  }

  addEventListener("load", async () => {
    const { state, onChange } = await import(`${location.pathname}app.js`);
    let seed = state.variation.seed;
    for (const type of ["keydown", "pointerdown", "pointerup", "change"])
      addEventListener(type, () => (atInput = state.revision), true);
    onChange(() => {
      if (state.variation.seed !== seed && atInput !== undefined && atInput !== state.revision)
        window.tell({ fault: `a save changed the seed from ${seed} to ${state.variation.seed}` });
      seed = state.variation.seed;
    });
    addEventListener("pointermove", ({ clientX, clientY }) => (pointer = [clientX, clientY]), true);
    addEventListener(
      "keydown",
      (event) => {
        if (!["s", "e", "c"].includes(event.key)) return;
        // Until a run has read the module, the page has shown no version of it. Until one has
        // drawn, there are no controls.
        if (!state.texts["height.lua"] || !state.info) event.stopImmediatePropagation();
        const inEditor = [...state.documents]
          .filter(([, { theirs, problem }]) => theirs === undefined && !problem)
          .map(([name, { text }]) => [name, text]);
        const texts = { ...state.texts, ...Object.fromEntries(inEditor) };
        pressed = { shown: subject(), texts };
      },
      true,
    );
    const { fetch } = window;
    window.fetch = async (url, options) => {
      const [kind, about] = [url.split("/").at(-1), pressed];
      while (kind === "save" && pause) await pause;
      const request = fetch(url, options);
      if (kind === "save") saves = Promise.allSettled([saves, request]).then(() => {});
      const response = await request;
      if (["keep", "export"].includes(kind) && response.ok) await window.tell({ kind, ...about });
      return response;
    };
    navigator.clipboard.writeText = (command) => window.tell({ kind: "copy", command, ...pressed });
    window.isWitnessing = true;
  });
}
