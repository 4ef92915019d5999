// The workout editor: a picture to drag and a text to type, which change the same workout.

import { api } from "../lib/api.js";
import { fill, h, loadStyle } from "../lib/dom.js";
import { preference, setPreference } from "../lib/preferences.js";
import { toast } from "../lib/toast.js";
import { button, card, field, notice, pageHeader } from "../lib/ui.js";
import { startRide } from "../start/start.js";
import { showExport, startLabel, statsOf } from "./details.js";
import { Draft } from "./draft.js";
import { createGraph } from "./graph.js";
import { createBlockButtons, createStepTools } from "./step-tools.js";
import { createTextPane, syntaxGuide } from "./text-pane.js";

/** @typedef {{ name: string, text: string }} Version */

/**
 * @param {HTMLElement} root
 * @param {{ id?: string }} params
 * @param {AbortSignal} signal
 */
export async function render(root, { id }, signal) {
  const [stored] = await Promise.all([id ? api.get("/api/workouts/{id}", { id }) : undefined, loadStyle("workouts/workouts.css")]);
  /** Where saving goes. A new workout and a copy get theirs when they are first saved. */
  let savedId = stored?.built_in ? undefined : id;
  /** @type {Version} */
  let saved = { name: stored?.built_in ? `${stored.name} (copy)` : stored?.name ?? "", text: (stored?.text ?? "").replace(/\r\n?/g, "\n") };
  // Changes that are not saved stay in this browser, so that leaving the page loses nothing.
  let key = `workout-draft-${id ?? "new"}`;
  const left = preference(key, /** @type {Version | null} */ (null));
  const draft = new Draft((left ?? saved).text);
  const name = h("input", { value: (left ?? saved).name, maxlength: 200, placeholder: "Workout", oninput: keep });

  function keep() {
    const isChanged = name.value !== saved.name || draft.text !== saved.text;
    setPreference(key, isChanged ? { name: name.value, text: draft.text } : null);
  }

  function discard() {
    name.value = saved.name;
    draft.change({ text: saved.text, line: 0 });
    fill(restored);
  }

  /** @returns {Promise<string>} The workout's id. */
  async function save() {
    await draft.settled;
    if (draft.problem) throw new Error(draft.problem.error);
    const version = { name: name.value, text: draft.text };
    const answer = await (savedId ? api.put("/api/workouts/{id}", version, { id: savedId }) : api.post("/api/workouts", version));
    adopt(answer.id, version);
    return answer.id;
  }

  /**
   * @param {string} newId
   * @param {Version} version What has been saved.
   */
  function adopt(newId, version) {
    setPreference(key, null);
    [savedId, saved, key] = [newId, version, `workout-draft-${newId}`];
    keep();
    fill(restored);
    if (!signal.aborted) history.replaceState(null, "", `#/editor/${newId}`);
  }

  const restored = h("div", null, left && notice("info", "These changes from last time are not saved.", button("Discard them", discard)));
  const undo = button("Undo", () => draft.undo(), { icon: "undo", iconOnly: true });
  const redo = button("Redo", () => draft.redo(), { icon: "redo", iconOnly: true });
  const stats = h("div", { class: "grow" });
  const tools = createStepTools(draft);
  const graph = createGraph(draft, signal, tools.show);
  const hint = h("p", { class: "muted workout-hint" }, "Add a block, or type the steps below.");
  graph.append(hint);

  draft.addEventListener("change", () => {
    undo.toggleAttribute("disabled", draft.past.length === 0);
    redo.toggleAttribute("disabled", draft.future.length === 0);
    hint.hidden = Boolean(draft.preview);
    fill(stats, statsOf(draft.preview ?? {}));
    keep();
  });

  /** @param {KeyboardEvent} event */
  function onShortcut(event) {
    const letter = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.target === name || !["z", "y"].includes(letter)) return;
    event.preventDefault();
    if (letter === "y" || event.shiftKey) draft.redo();
    else draft.undo();
  }
  document.addEventListener("keydown", onShortcut, { signal });

  const text = createTextPane(draft);
  await draft.settled;
  fill(
    root,
    pageHeader(
      savedId ? "Edit workout" : "New workout",
      button("Export", async () => showExport(await save())),
      button(startLabel(), async () => startRide({ workout_id: await save() }), { icon: "play" }),
      button("Save", () => save().then(() => toast("The workout is saved.")), { kind: "primary" }),
    ),
    restored,
    h("section", { class: "card stack" }, h("div", { class: "row" }, stats, undo, redo), graph, tools.element),
    h(
      "div",
      { class: "columns", style: { "--column": "430px" } },
      h("section", { class: "card stack" }, createBlockButtons(draft), text, field("Name", name)),
      card("How to write it", syntaxGuide(), h("small", null, "In the picture, drag a block up or down for its power and sideways to move it. The lower handle sets its length.")),
    ),
  );
}
