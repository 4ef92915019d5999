import { cuesBetween } from "../../Web/app/course/cues.js";
import { gapWords, legClock, legTitle, parcelState, turnRole } from "../../Web/app/course/words.js";
import { table } from "./table.js";

const shift = ({ metres = 200, chosen = "a", way = "b", left = 100, purpose = "deliver", events = [], follows = false }) => ({
  kind: "courier",
  auto_follow: follows,
  leg: { purpose, left_s: left },
  events: events.map((kind, id) => ({ id, kind })),
  junction: {
    distance_m: metres,
    turns: Object.entries({ b: -90, a: 0, c: 80 }).map(([id, angle]) => ({ id, angle_deg: angle, selected: id === chosen, suggested: id === way })),
  },
});
const cues = (before, after) => cuesBetween(shift(before), shift({ ...before, ...after }));

table(cues, [
  [{ metres: 72 }, { metres: 69 }, ["left"]],
  [{ metres: 72, way: "c" }, { metres: 69 }, ["right"]],
  [{ metres: 69 }, { metres: 66 }, []],
  [{ metres: 72, way: "a" }, { metres: 69 }, []],
  [{ metres: 72, way: "a", chosen: "c" }, { metres: 69 }, ["straight"]],
  [{ metres: 72, follows: true }, { metres: 69 }, []],
  [{}, { chosen: "b" }, ["choice"]],
  [{ left: 30.1 }, { left: 29.9 }, ["countdown"]],
  [{ left: 20.1 }, { left: 19.9 }, []],
  [{ left: 9.1 }, { left: 8.9 }, ["countdown"]],
  [{ left: 8.9 }, { left: 8.6 }, []],
  [{ left: 3.1 }, { left: 2.9 }, ["last_seconds"]],
  [{ left: 3.1, purpose: "pick_up" }, { left: 2.9 }, []],
  [{ events: ["pick_up"] }, { events: ["pick_up", "delivered", "medal"] }, ["delivered", "medal"]],
]);

table(cuesBetween, [
  [{ kind: "route", finished: false }, { kind: "route", finished: true }, ["complete"]],
  [{ kind: "route", ghost: { gap_s: 0.2 } }, { kind: "route", ghost: { gap_s: -0.1 } }, ["drop"]],
]);

const leg = { purpose: "deliver", job: 2, allowed_s: 200, suggested_w: 180 };
table(legClock, [
  [{ ...leg, left_s: 50, needed_w: 190 }, { clock: "0:50", advice: "need 190 W", part: 0.25 }],
  [{ ...leg, left_s: -2 }, { clock: "Late", advice: "half fare", part: 0 }],
  [{ ...leg, purpose: "pick_up", left_s: 100 }, { clock: "Easy", advice: "about 180 W", part: 0 }],
]);

table(legTitle, [
  [{ ...leg, kind: "hot" }, 6, "Job 2/6 · Hot"],
  [{ ...leg, kind: "multi", drop: 1, drops: 3 }, 6, "Job 2/6 · Drop 1 of 3"],
]);

table(parcelState, [
  [{ steady_w: [150, 210], condition_percent: 80 }, 230, { text: "▼ Hold 150–210 W · 80% whole", percent: 80, isAtRisk: true }],
  [{ heat_percent: 64 }, 200, { text: "64% hot", percent: 64, isAtRisk: false }],
  [{ kind: "plain" }, 200, undefined],
  [{ kind: "heavy", purpose: "pick_up" }, 200, undefined],
  [{ kind: "heavy", purpose: "deliver" }, 200, { text: "Heavy load", percent: 100, isAtRisk: false }],
]);

table(gapWords, [
  ["Rival", 3.4, "Rival 3 s ahead"],
  ["Rival", -12, "Rival 12 s behind"],
  ["Rival", -0.2, "Rival level"],
]);

const roles = (options) => shift(options).junction.turns.map((turn, _, turns) => turnRole(turn, turns));
table(roles, [
  [{ chosen: "b" }, ["chosen", "other", "other"]],
  [{ chosen: "a" }, ["suggested", "astray", "other"]],
  [{ way: "none" }, ["other", "chosen", "other"]],
]);
