// Choosing many added workouts, and deleting them at once.

import { api } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { h, setText } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { button } from "../lib/ui.js";

const largestPage = 200;

/**
 * @param {HTMLElement} list Holds the cards, whose boxes show while it has the class `selecting`.
 * @param {() => import("./filters.js").Query} query What the list shows.
 * @param {() => unknown} onDeleted
 */
export function workoutSelection(list, query, onDeleted) {
  /** @type {Set<string>} */
  const ids = new Set();
  const count = h("b", { class: "grow", role: "status" });
  const remove = button("Delete", removeChosen, { kind: "danger", icon: "trash" });
  const bar = h("div", { class: "card row workout-selection", hidden: true }, count, button("Select all", chooseAll), remove, button("Cancel", () => show(false)));

  function draw() {
    setText(count, `${ids.size} selected`);
    remove.toggleAttribute("disabled", ids.size === 0);
    for (const box of list.querySelectorAll("input")) box.checked = ids.has(box.value);
  }

  /** @param {boolean} isOn */
  function show(isOn) {
    ids.clear();
    bar.hidden = !isOn;
    list.classList.toggle("selecting", isOn);
    draw();
  }

  async function chooseAll() {
    for (let offset = 0, total = 1; offset < total; offset += largestPage) {
      const page = await api.get("/api/workouts", { ...query(), built_in: false, offset, limit: largestPage });
      for (const { id } of page.workouts) ids.add(id);
      total = page.total;
    }
    draw();
  }

  async function removeChosen() {
    const many = counted(ids.size, "workout");
    if (!(await confirmDialog(`Delete ${many}?`, "What you did with them stays in the history.", "Delete"))) return;
    await api.post("/api/workouts/delete", { ids: [...ids] });
    show(false);
    toast(`Deleted ${many}.`);
    await onDeleted();
  }

  return {
    bar,
    button: button("Select", () => show(bar.hidden), { icon: "check" }),
    /** What is no longer in view must not be deleted unseen. */
    clear: () => show(!bar.hidden),
    /** @param {Api.WorkoutCard} workout */
    boxFor({ id, name }) {
      const box = h("input", { type: "checkbox", value: id, checked: ids.has(id), "aria-label": `Select ${name}` });
      box.addEventListener("change", () => {
        if (box.checked) ids.add(id);
        else ids.delete(id);
        draw();
      });
      return h("label", { class: "workout-box" }, box);
    },
  };
}
