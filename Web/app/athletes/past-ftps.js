// The FTPs that imported files state, offered as the athlete's dated values.

import { api } from "../lib/api.js";
import { currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { counted, formatDate, formatNumber } from "../lib/format.js";
import { redrawPage } from "../lib/page.js";
import { option, setOption } from "../lib/options.js";
import { sportOf } from "../lib/sports.js";
import { toast } from "../lib/toast.js";
import { button, notice, toggle } from "../lib/ui.js";

/** @typedef {Api.PastFTP[]} Offers */

const fetchOffers = async () => (await api.get("/api/athletes/{id}/past-ftps", { id: currentAthlete().id })).offers;

/**
 * A notice that offers them, if there are any.
 * @param {() => unknown} [onAccepted]
 */
export async function pastFtpNotice(onAccepted) {
  const offers = await fetchOffers();
  return offers.length > 0 && offerNotice(offers, onAccepted);
}

/** The same for the pages whose figures depend on them, where it can be put away until another offer comes. */
export async function pastFtpReminder() {
  const offers = await fetchOffers();
  const key = "declined-ftps";
  const declined = option(key, /** @type {string[]} */ ([]));
  if (offers.every((offer) => declined.includes(offer.activity_id))) return false;
  const decline = () => {
    setOption(key, offers.map((offer) => offer.activity_id));
    element.remove();
  };
  const element = offerNotice(offers, redrawPage);
  element.append(button("Not now", decline));
  return element;
}

/**
 * @param {Offers} offers
 * @param {() => unknown} [onAccepted]
 */
function offerNotice(offers, onAccepted) {
  const text = `Your files name ${counted(offers.length, "past FTP")}. Older rides are judged more fairly by the FTP of their day.`;
  const review = async () => {
    if (!(await chooseOffers(offers))) return;
    element.remove();
    await onAccepted?.();
  };
  const element = notice("info", text, button("Review", review, { kind: "primary" }));
  return element;
}

/** @param {Offers} offers */
function chooseOffers(offers) {
  const { id } = currentAthlete();
  const chosen = new Set(offers.map((offer) => offer.activity_id));
  const switches = offers.map(({ activity_id: activity, day, sport, ftp_w: watts }) => {
    const label = `${formatNumber(watts, 0, "W")} from ${formatDate(day)}`;
    const onChange = (/** @type {boolean} */ isOn) => void (isOn ? chosen.add(activity) : chosen.delete(activity));
    return toggle(label, true, onChange, sport === "cycling" ? undefined : sportOf(sport).name);
  });
  const text = h("p", { class: "muted" }, "The device that recorded each ride was set to these. Leave out any that was wrong.");
  const accept = async () => {
    if (chosen.size === 0) throw new Error("choose at least one");
    await api.post("/api/athletes/{id}/past-ftps", { activity_ids: [...chosen] }, { id });
    await refreshAthletes();
    toast(`Added ${counted(chosen.size, "FTP")}.`);
  };
  return formDialog("Past FTPs", [text, h("div", null, switches)], accept, { label: "Use these" });
}
