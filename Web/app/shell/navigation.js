// The side rail of a wide screen, which is a bottom bar on a phone, and the athlete switch.

import { leadingArea, trains, words } from "../lib/areas.js";
import { allAthletes, athleteChanges, chooseAthlete, currentAthlete } from "../lib/athlete.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h, noteFocus } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { pages } from "./pages.js";
import { currentAddress } from "./router.js";

/** The pages that a phone's bar shows beside More. */
const roomInBar = 4;
/** The athletes that a phone's top bar shows without scrolling. */
const roomForAthletes = 4;

/**
 * The current athlete's pages. The start page is named for their main area, whose own pages are main ones.
 * @param {string} section The page that is open, which is listed even if its area is hidden.
 */
function ownPages(section) {
  const leading = leadingArea();
  const own = [...pages].filter(([key, page]) => key === section || !page.areas || trains(...page.areas));
  const main = own.filter(([, page]) => page.isMain || page.areas?.join() === leading.id).slice(0, roomInBar);
  return own.map(([key, page]) => ({
    ...page,
    key,
    isMain: main.some(([other]) => other === key),
    ...(key === "" && { title: words().start, icon: leading.id === "game" ? page.icon : leading.icon }),
  }));
}

/** @param {(page: import("./pages.js").Page) => unknown} isWanted */
function links(isWanted) {
  const { key: here } = currentAddress();
  const section = pages.get(here)?.under ?? here;
  return ownPages(section).map((page) => {
    const attributes = {
      href: `#/${page.key}`,
      class: page.isMain ? "main" : "minor",
      "aria-current": page.key === section ? "page" : undefined,
    };
    return (
      page.icon &&
      Boolean(isWanted(page)) &&
      h("a", attributes, icon(page.icon), h("span", null, page.title))
    );
  });
}

export function navigation() {
  const nav = h("nav", { class: "navigation", "aria-label": "Pages" });
  const showMore = () => {
    const menu = h(
      "nav",
      { class: "menu", onclick: () => dialog.close() },
      links((page) => !page.isMain),
    );
    const dialog = openDialog("More", menu);
  };
  const more = h(
    "button",
    { class: "more", onclick: showMore },
    icon("more"),
    h("span", null, "More"),
  );
  const draw = () =>
    fill(
      nav,
      links(() => true),
      more,
    );
  addEventListener("hashchange", draw);
  athleteChanges.addEventListener("update", draw);
  return draw();
}

export function brand() {
  return h(
    "a",
    { class: "brand", href: "#/", "aria-label": "Watthouse" },
    h("img", { src: "icon.svg", alt: "" }),
    h("span", null, "Watthouse"),
  );
}

/**
 * One letter, or two where another athlete's name has the same first.
 * @param {string} name
 */
function initials(name) {
  const first = (/** @type {string} */ text) => [...text][0]?.toUpperCase() ?? "";
  const namesakes = allAthletes().filter((athlete) => first(athlete.name) === first(name));
  if (namesakes.length < 2) return first(name);
  const [, surname] = name.split(/\s+/);
  return first(name) + (surname ? first(surname) : ([...name][1] ?? ""));
}

/** Everyone, unless a gym's boxers would crowd the household out. */
function household() {
  const isAtHome = (/** @type {Api.AthleteListItem} */ { id, is_default, areas }) =>
    is_default || id === currentAthlete().id || areas?.join() !== "boxing";
  return allAthletes().length > roomForAthletes ? allAthletes().filter(isAtHome) : allAthletes();
}

/** The household side by side, so that a switch is one tap. Those who don't fit scroll. */
export function athleteSwitch() {
  const group = h("div", { class: "athlete-switch", role: "group", "aria-label": "Athlete" });
  athleteChanges.addEventListener("update", () => {
    const chips = household().map((athlete) => {
      const isCurrent = athlete.id === currentAthlete().id;
      const onclick = () => (isCurrent ? location.assign("#/athletes") : chooseAthlete(athlete.id));
      const attributes = {
        "aria-pressed": isCurrent,
        "aria-label": athlete.name,
        title: athlete.name,
        onclick,
      };
      return h("button", attributes, h("i", null, initials(athlete.name)), h("span", null, athlete.name));
    });
    const restoreFocus = noteFocus(group);
    const others = allAthletes().length - chips.length;
    const label = counted(others, "other athlete");
    const more = { "aria-label": label, title: label, onclick: () => location.assign("#/athletes") };
    fill(group, chips, others > 0 && h("button", more, h("i", { class: "others" }, `+${others}`)));
    restoreFocus();
    const chosen = chips.find((chip) => chip.getAttribute("aria-pressed") === "true");
    group.scrollLeft = (chosen?.offsetLeft ?? 0) - group.clientWidth / 3;
  });
  return group;
}
