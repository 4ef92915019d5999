// The start page's side cards: devices, FTP and weight, and the latest activities.

import { activityTitle } from "../activity/words.js";
import {
  deviceFault,
  deviceIcon,
  deviceName,
  followDevices,
  radioNotice,
  readingsText,
  stateBadge,
} from "../devices/device.js";
import { isErgPiece, resultFacts } from "../erg/words.js";
import { api } from "../lib/api.js";
import { hasMachine, words } from "../lib/areas.js";
import { athleteChanges, currentAthlete, refreshAthletes } from "../lib/athlete.js";
import { formDialog } from "../lib/dialog.js";
import { fill, fillOnChange, h } from "../lib/dom.js";
import {
  formatDate,
  formatDuration,
  formatMass,
  formatNumber,
  isKnown,
  units,
} from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, field, stat } from "../lib/ui.js";

/**
 * @param {HTMLElement} radio Gets the notice for when there is no Bluetooth.
 * @param {AbortSignal} signal
 */
export async function devicesCard(radio, signal) {
  // Taps pass through the rows to the link, since the rows are drawn again as numbers change.
  const list = h("div", { class: "list home-devices" });
  await followDevices((view) => {
    fillOnChange(radio, [view.problem, view.is_demo], () => radioNotice(view));
    const devices = view.devices.filter(({ in_use, kinds }) => in_use && (hasMachine() || kinds.includes("heart-rate") || kinds.includes("reflex")));
    const details = devices.map((device) => deviceFault(device) || readingsText(device.readings));
    const facts = [
      devices.map(({ name, state, kinds }) => [name, state, kinds]),
      details,
      view.is_scanning,
    ];
    const none = view.is_scanning
      ? `Looking for devices. ${words().wake}`
      : "None is connected. Open this to search.";
    fillOnChange(list, facts, () => [
      devices.map((device, index) => {
        const text = h(
          "div",
          { class: "grow" },
          h("h3", null, deviceName(device)),
          h("small", null, details[index]),
        );
        return h("div", null, icon(deviceIcon(device)), text, stateBadge(device));
      }),
      devices.length === 0 && h("p", { class: "muted" }, none),
    ]);
  }, signal);
  return h(
    "a",
    { class: "card home-card", href: "#/devices" },
    h("div", { class: "spread" }, h("h2", null, "Devices"), icon("next")),
    list,
  );
}

/** @param {AbortSignal} signal */
export function athleteCard(signal) {
  const element = h("section", { class: "card stack" });
  function draw() {
    const { ftp_w, mass_kg } = currentAthlete();
    const edit = button(
      "Set FTP",
      editLimits,
      ftp_w ? { icon: "edit", iconOnly: true } : { kind: "primary" },
    );
    fill(
      element,
      h(
        "div",
        { class: "spread" },
        stat("FTP", formatNumber(ftp_w, 0, "W")),
        stat("Weight", formatMass(mass_kg)),
        edit,
      ),
      !ftp_w && h("small", null, "Workouts scale to your FTP, and assume 200 W until you set it."),
    );
  }
  athleteChanges.addEventListener("update", draw, { signal });
  draw();
  return element;
}

function editLimits() {
  const { id, ftp_w, mass_kg } = currentAthlete();
  const { unit, factor } = units().mass;
  const shownMass = isKnown(mass_kg) ? +(mass_kg * factor).toFixed(1) : undefined;
  const ftp = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 20,
    max: 2000,
    step: "any",
    required: true,
    value: ftp_w,
  });
  const mass = h("input", {
    type: "number",
    inputmode: "decimal",
    min: 0,
    step: "any",
    value: shownMass,
  });
  const fields = [
    field(
      "FTP (W)",
      ftp,
      "The power that you can hold for about an hour. If you don't know it, ride the ramp test.",
    ),
    field(`Weight (${unit})`, mass, "It sets your speed on hills."),
  ];
  return formDialog("FTP and weight", fields, async () => {
    // Each value that is sent becomes a dated entry, so send only those that changed.
    const changes = {
      ftp_w: +ftp.value === ftp_w ? undefined : +ftp.value,
      mass_kg: !mass.value || +mass.value === shownMass ? undefined : +mass.value / factor,
    };
    await api.patch("/api/athletes/{id}", changes, { id });
    await refreshAthletes();
  });
}

export async function recentCard() {
  const { activities } = await api.get("/api/activities", { limit: 3 });
  const rows = activities.map((activity) => {
    const { id, day, moving_s, average_power_w } = activity;
    const parts = [
      formatDate(day),
      ...(isErgPiece(activity)
        ? resultFacts(activity).slice(0, 2)
        : [formatDuration(moving_s), isKnown(average_power_w) && formatNumber(average_power_w, 0, "W")]),
    ];
    const text = h(
      "div",
      { class: "grow" },
      h("h3", { class: "truncate" }, activityTitle(activity)),
      h("small", null, parts.filter(Boolean).join(" · ")),
    );
    return h("a", { href: `#/activities/${id}` }, text, icon("next"));
  });
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "card home-card" },
      h("h2", null, "Latest"),
      h("div", { class: "list" }, rows),
    )
  );
}
