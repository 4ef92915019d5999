// The result of an FTP test, and the offer to adopt it.

import { api } from "../lib/api.js";
import { thresholdName, words } from "../lib/areas.js";
import { refreshAthletes } from "../lib/athlete.js";
import { h } from "../lib/dom.js";
import { formatChange, formatNumber, isKnown } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { redrawPage } from "../lib/page.js";
import { capitalised } from "../lib/sports.js";
import { toast } from "../lib/toast.js";
import { button, stat } from "../lib/ui.js";

const tests = {
  ramp: { name: "ramp test", method: "75% of your best minute" },
  twenty_minutes: { name: "twenty-minute test", method: "95% of your best twenty minutes" },
};

/** @param {Api.ActivityDetails} activity */
export function testCard({ id, test, ftp_w: before, origin }) {
  if (!test) return false;
  const { name, method } = tests[test.kind];
  const watts = formatNumber(test.ftp_w, 0, "W");
  const accept = async () => {
    await api.post("/api/activities/{id}/accept-ftp", {}, { id });
    await refreshAthletes();
    toast(`Your ${thresholdName()} is now ${watts}. Earlier activities are judged as before.`);
    await redrawPage();
  };
  const notes = [
    isKnown(before) && `${formatChange(test.ftp_w - before, 0, "W")} on the ${formatNumber(before, 0, "W")} that you rode it with.`,
    `It is ${method}.`,
    (origin === "demo" || origin === "replay") && `A ${origin} ${words().session} cannot change your ${thresholdName()}.`,
  ];
  const offer = test.is_accepted
    ? h("span", { class: "badge good" }, icon("check"), "Accepted")
    : test.can_accept && button(`Use ${watts} as my ${thresholdName()}`, accept, { kind: "primary" });
  return h(
    "section",
    { class: "card row test-result", "aria-label": "Test result" },
    h("div", { class: "stats large" }, stat(`${capitalised(thresholdName())} from this ${name}`, watts, notes.filter(Boolean).join(" "))),
    offer,
  );
}
