// What the pages of routes and of cities have in common.

import { api } from "../lib/api.js";
import { confirmDialog, formDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { button, field, notice } from "../lib/ui.js";

/** @param {{ attribution?: string }} city */
export function credit({ attribution }) {
  const link = { class: "road-credit", href: "https://www.openstreetmap.org/copyright", target: "_blank", rel: "noopener" };
  return attribution && h("a", link, attribution);
}

/**
 * Buttons that rename and delete a route or a city.
 * @param {"/api/routes/{id}" | "/api/cities/{id}"} path
 * @param {{ id: number, name: string }} place
 * @param {string} loss What goes with it.
 * @param {() => unknown} onChange
 */
export function editButtons(path, { id, name }, loss, onChange) {
  async function rename() {
    const input = h("input", { value: name, required: true, maxlength: 200 });
    if (await formDialog("Rename", [field("Name", input)], () => api.patch(path, { name: input.value }, { id }))) await onChange();
  }
  async function remove() {
    if (!(await confirmDialog(`Delete “${name}”?`, `${loss} The rides stay in the history.`, "Delete"))) return;
    await api.delete(path, { id });
    await onChange();
  }
  return [
    button(`Rename ${name}`, rename, { kind: "quiet", icon: "edit", iconOnly: true }),
    button(`Delete ${name}`, remove, { kind: "quiet", icon: "trash", iconOnly: true }),
  ];
}

/** @param {string[]} squares */
function terrainSource(squares) {
  /** @type {(text: string, href: string) => HTMLElement} */
  const link = (text, href) => h("a", { href, target: "_blank", rel: "noopener" }, text);
  const source = link("Terrain Tiles", "https://registry.opendata.aws/terrain-tiles/");
  if (squares.length === 0) return [source, " has files for the whole world, in its skadi folder. If you choose the wrong one, you are told which to get."];
  const files = squares.map((name, index) => [index > 0 && ", ", link(`${name}.hgt.gz`, `https://s3.amazonaws.com/elevation-tiles-prod/skadi/${name.slice(0, 3)}/${name}.hgt.gz`)]);
  return ["Download ", files, " from ", source, squares.length > 1 ? ". Unpack them, and put them in one zip archive." : ", and choose it here."];
}

/**
 * A button that asks for a terrain file.
 * @param {string} label
 * @param {boolean} isQuiet For a place that has its heights already.
 * @param {(file: File) => Promise<unknown>} add
 * @param {string[]} [squares] Those that the place lies in, if they are known.
 */
export function terrainButton(label, isQuiet, add, squares = []) {
  function ask() {
    const input = h("input", { type: "file", class: "road-file", required: true });
    const hint = "An HGT file named for its corner: plain, gzipped, or up to six in a zip archive.";
    const fields = [h("p", null, terrainSource(squares)), field("Terrain file", input, hint)];
    return formDialog(label, fields, () => input.files && add(input.files[0]), { label: "Add" });
  }
  return button(label, ask, isQuiet ? { kind: "quiet", icon: "mountain", iconOnly: true } : { icon: "mountain" });
}

/**
 * Sends files that are chosen with its button, or dropped anywhere on the page.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} add
 * @param {AbortSignal} signal
 */
export function uploader(label, add, signal) {
  const input = h("input", { type: "file", multiple: true, hidden: true });
  const messages = h("div", { class: "stack road-messages" });

  /** @param {File[]} files */
  async function send(files) {
    fill(messages);
    for (const file of files) {
      const waiting = messages.appendChild(notice("info", `Reading ${file.name}…`));
      try {
        await add(file);
        waiting.remove();
      } catch (error) {
        waiting.replaceWith(notice("error", sentence(error)));
      }
    }
    input.value = "";
  }

  input.addEventListener("change", () => send([...(input.files ?? [])]));
  document.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  /** @param {DragEvent} event */
  const drop = (event) => {
    event.preventDefault();
    send([...(event.dataTransfer?.files ?? [])]);
  };
  document.addEventListener("drop", drop, { signal });
  const choose = () => input.click();
  return { controls: [button(label, choose, { icon: "upload" }), input], messages, choose };
}
