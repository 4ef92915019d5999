// What the two drill editors share: finding the drill, and saving it.

import { api } from "../lib/api.js";
import { toast } from "../lib/toast.js";
import { button, pageHeader } from "../lib/ui.js";
import { askToStart } from "./start.js";

/** @param {string | undefined} id */
export async function loadDrill(id) {
  const { drills, built_in } = await api.get("/api/reflex/drills");
  const saved = drills.find((drill) => String(drill.id) === id);
  if (id && !saved) throw new Error("there is no such drill");
  return { saved, builtIn: built_in };
}

/**
 * @param {number | undefined} savedId
 * @param {() => import("./start.js").Drill} read It throws if the drill is not ready.
 */
export function editorHeader(savedId, read) {
  let id = savedId;
  function save() {
    const request = id ? api.put("/api/reflex/drills/{id}", read(), { id }) : api.post("/api/reflex/drills", read());
    return request.then((drill) => {
      id = drill.id;
      return drill;
    });
  }
  async function saveAndLeave() {
    toast(`Saved ${(await save()).name}`);
    location.hash = "#/reflex/drills";
  }
  return pageHeader(
    savedId ? "Edit drill" : "New drill",
    button("Save and run", async () => askToStart({ drill: await save() })),
    button("Save", saveAndLeave, { kind: "primary" }),
  );
}
