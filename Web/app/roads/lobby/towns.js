// Picks a town from the list, and shows how its download goes.

import { api } from "../../lib/api.js";
import { openDialog } from "../../lib/dialog.js";
import { fill, fillOnChange, h, setText } from "../../lib/dom.js";
import { formatDistance, formatNumber, sentence } from "../../lib/format.js";
import { showError } from "../../lib/toast.js";
import { button, field, notice } from "../../lib/ui.js";

const path = "/api/towns/download";
/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
/** @param {number} bytes */
const megabytes = (bytes) => formatNumber(bytes / 2 ** 20, 1);

/**
 * @param {(cityId: number) => Promise<unknown>} onAdded
 * @param {() => void} chooseFile Asks for a map file instead.
 * @param {AbortSignal} signal
 */
export function townFetcher(onAdded, chooseFile, signal) {
  const progress = h("div", { class: "road-messages" });
  const [bar, amount] = [h("progress", { "aria-label": "Download" }), h("small")];
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** @param {string} id */
  async function fetchTown(id) {
    await follow(await api.post(path, { town_id: id }));
  }

  async function cancel() {
    clearTimeout(timer);
    await api.delete(path);
    await follow({});
  }

  const poll = () => api.get(path).then(follow).catch(showError);

  /** @param {{ download?: Api.TownDownload }} state */
  async function follow({ download }) {
    clearTimeout(timer);
    if (signal.aborted) return;
    fillOnChange(progress, [download?.town, download?.stage], () => download && describe(download));
    if (!download) return;
    if (download.stage === "done" || download.stage === "failed") {
      if (download.city_id !== undefined) await onAdded(download.city_id);
      return api.delete(path);
    }
    const { received_bytes: received, total_bytes: total } = download;
    if (total) bar.value = received / total;
    else bar.removeAttribute("value");
    setText(amount, received ? `${megabytes(received)}${total ? ` of ${megabytes(total)}` : ""} MB` : "");
    timer = setTimeout(poll, 400);
  }

  /** @param {Api.TownDownload} download */
  function describe({ town, stage, problem }) {
    const retry = button("Try again", () => fetchTown(town.id));
    if (stage === "failed") return notice("error", `${town.name} could not be fetched. ${sentence(problem)}`, retry);
    if (stage === "done") return problem ? notice("warning", `${town.name} is ready, but without its hills. ${sentence(problem)}`, retry) : notice("info", `${town.name} is ready to ride.`);
    const doing = stage === "building" ? `Building ${town.name}…` : `Fetching the ${stage} of ${town.name}…`;
    return h("section", { class: "card spread lobby-download" }, h("div", { class: "grow" }, h("div", { class: "spread" }, h("b", { role: "status" }, doing), amount), bar), button("Cancel", cancel));
  }

  poll();
  return { button: button("Ride your town", () => chooseTown(fetchTown, chooseFile), { icon: "download" }), progress };
}

/**
 * @param {(id: string) => Promise<unknown>} onPick
 * @param {() => void} chooseFile
 */
async function chooseTown(onPick, chooseFile) {
  const { towns, streets_host: streets, terrain_host: terrain, side_m: side } = await api.get("/api/towns");
  const input = h("input", { type: "search", autocomplete: "off" });
  const list = h("div", { class: "lobby-towns" });
  towns.sort((a, b) => a.name.localeCompare(b.name));

  function show() {
    const words = plain(input.value.trim());
    const found = towns.filter(({ id, name }) => plain(`${name} ${id}`).includes(words));
    const buttons = found.map(({ id, name }) => button(name, () => onPick(id).then(() => dialog.close()), { kind: "quiet" }));
    fill(list, found.length > 0 ? buttons : h("p", { class: "muted" }, "That town is not in the list. You can still import a map of it: see below."));
  }

  function pickFile() {
    dialog.close();
    chooseFile();
  }

  /** @type {(text: string, href: string) => HTMLElement} */
  const link = (text, href) => h("a", { href, target: "_blank", rel: "noopener" }, text);
  const dialog = openDialog(
    "Ride your town",
    field("Town", input, `Picking one makes this computer fetch its streets from ${streets} and its terrain from ${terrain}. The central ${formatDistance(side)} square is kept.`),
    list,
    h("small", null, "For any other place, export it from ", link("openstreetmap.org", "https://www.openstreetmap.org/export"), " or ", link("extract.bbbike.org", "https://extract.bbbike.org/"), " (as PBF)."),
    button("Choose a map file", pickFile, { icon: "upload" }),
  );
  input.addEventListener("input", show);
  show();
  input.focus();
}
