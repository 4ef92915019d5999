// The courier's purse, rank and medals, and the shop.

import { api } from "../../lib/api.js";
import { confirmDialog, openDialog } from "../../lib/dialog.js";
import { fill, h, noteFocus } from "../../lib/dom.js";
import { formatNumber } from "../../lib/format.js";
import { button, whileBusy } from "../../lib/ui.js";
import { portrait } from "./portrait.js";

const slots = { jersey: "Jerseys", bike: "Bikes", hat: "Hats", trail: "Trails" };

/** @param {number} count */
const coins = (count) => h("span", { class: "lobby-coins" }, h("i", { class: "road-coin", role: "img", "aria-label": "Coins" }), formatNumber(count));

/** @param {Api.Career} first */
export function careerCard(first) {
  const element = h("section", { class: "card stack lobby-career" });

  /** @param {Api.Career} career */
  function show(career) {
    const { rank } = career;
    const goal = rank.next_name ? `${formatNumber(rank.to_next)} more coins to ${rank.next_name}` : "The highest rank";
    const medals = /** @type {const} */ (["gold", "silver", "bronze"]).map((medal) => h("span", { class: `lobby-medal ${medal}` }, `${career[medal]} ${medal}`));
    fill(
      element,
      h("div", { class: "spread" }, h("div", null, h("small", null, "Your rank"), h("h2", null, rank.name)), h("b", { class: "lobby-purse" }, coins(career.purse))),
      portrait(career.look),
      h("div", null, h("progress", { value: rank.fraction, "aria-label": goal }), h("small", null, goal)),
      h("div", { class: "row" }, medals),
      button("Shop", () => openShop(career, show), { icon: "trophy" }),
    );
  }

  show(first);
  return element;
}

/**
 * @param {Api.Career} first
 * @param {(career: Api.Career) => void} onChange
 */
function openShop(first, onChange) {
  const shelves = h("div", { class: "stack" });

  /** @param {Api.Career} career */
  function show(career) {
    /** @param {Api.Career["shop"][number]} item */
    async function take(item) {
      if (!item.owned && !(await confirmDialog(`Buy “${item.name}”?`, `It costs ${formatNumber(item.price)} of your ${formatNumber(career.purse)} coins.`, "Buy", "primary"))) return;
      const changed = await api.post("/api/courier/items/{item}", {}, { item: item.id });
      show(changed);
      onChange(changed);
    }

    /** @param {Api.Career["shop"][number]} item */
    function tile(item) {
      const attributes = { type: "button", class: "lobby-item", "aria-pressed": item.worn, disabled: !item.owned && item.price > career.purse };
      const state = item.worn ? "Wearing" : item.owned ? "Wear" : coins(item.price);
      const element = h("button", attributes, portrait({ ...career.look, [item.slot]: item.value }), h("b", null, item.name), h("small", null, state));
      element.addEventListener("click", () => whileBusy(element, () => take(item)));
      return element;
    }

    const restoreFocus = noteFocus(shelves);
    fill(
      shelves,
      h("div", { class: "spread" }, h("p", { class: "muted" }, "It all shows on the road. None of it makes you faster."), h("b", { class: "lobby-purse" }, coins(career.purse))),
      Object.entries(slots).map(([slot, title]) => h("div", null, h("h3", null, title), h("div", { class: "lobby-shelf" }, career.shop.filter((item) => item.slot === slot).map(tile)))),
    );
    restoreFocus();
  }

  show(first);
  openDialog("Shop", shelves).classList.add("lobby-shop");
}
