// Starts rides, with the options that the athlete last chose.

import { api } from "../lib/api.js";
import { hasMachine, ridesBike, trains, words } from "../lib/areas.js";
import { currentAthlete } from "../lib/athlete.js";
import { unlockSound } from "../lib/audio.js";
import { confirmDialog } from "../lib/dialog.js";
import { sentence } from "../lib/format.js";
import { option, setOption } from "../lib/options.js";
import { button } from "../lib/ui.js";
import { ergModel, useDemoMachine } from "./demo-machine.js";

/** @typedef {Api.Routes["post"]["/api/rides"]["body"]} NewRide */
/** @typedef {NonNullable<NewRide["options"]>} RideOptions */

/**
 * @param {number} [athleteId]
 * @returns {RideOptions}
 */
export function savedOptions(athleteId = currentAthlete().id) {
  return option("ride-options", {}, athleteId);
}

/**
 * @param {RideOptions} changes
 * @param {number} [athleteId]
 */
export function saveOptions(changes, athleteId = currentAthlete().id) {
  setOption("ride-options", { ...savedOptions(athleteId), ...changes }, athleteId);
}

/** What a session with only a strap can be saved as. */
export const strapSports = ["generic", "running", "walking", "hiking", "cycling", "rowing", "fitness_equipment", "strength", "boxing"];

/** The one that the athlete last chose. */
export const strapSport = () => option("strap-sport", strapSports[0]);

/** @param {string} sport */
export const chooseStrapSport = (sport) => setOption("strap-sport", sport);

/**
 * Starts a ride for the current athlete, and shows it. With no choice it is a free ride.
 * @param {NewRide} choice
 * @param {string} [machine] The demo's model of the erg that it is for.
 */
export async function startRide(choice = {}, machine) {
  unlockSound();
  if (!(await makeWay()) || !(choice.rounds || (await offerDemo()))) return;
  if (!hasMachine() && !choice.course && !choice.piece) choice = { sport: strapSport(), ...choice };
  if (!choice.sport && !choice.morning_reading) await useDemoMachine(machine);
  const ride = await api.post("/api/rides", { ...choice, options: savedOptions() });
  location.assign(`#/ride/${ride.id}`);
}

/** @param {string} id */
export async function resumeRide(id) {
  unlockSound();
  if ((await ownRide())?.id !== id && !(await makeWay())) return;
  await api.post("/api/rides/{id}/resume", {}, { id });
  location.assign(`#/ride/${id}`);
}

/**
 * The two things that can be done with an interrupted ride.
 * @param {string} id
 */
export function interruptionButtons(id) {
  async function finish() {
    await api.post("/api/rides/{id}/finish", {}, { id });
    location.assign(`#/activities/${id}`);
  }
  return [
    button("Resume", () => resumeRide(id), { kind: "primary", icon: "play" }),
    button("Finish and save", finish),
  ];
}

/** The current athlete's running ride. */
export async function ownRide() {
  const { running } = await api.get("/api/rides");
  return running.find((ride) => ride.athlete_id === currentAthlete().id);
}

/**
 * Swaps the real devices for the demo ones, or back. No ride can have both, so a running one ends.
 * @param {boolean} isOn
 * @returns {Promise<boolean>} False if the athlete kept the ride.
 */
export async function switchDemo(isOn) {
  if (!(await makeWay("switch", "the devices will change"))) return false;
  await api.post("/api/devices/demo", { is_on: isOn });
  if (trains("ergs") && !ridesBike()) await useDemoMachine(ergModel());
  return true;
}

/** With no Bluetooth and no other device, a ride would wait for ever. */
async function offerDemo() {
  await api.post("/api/devices/wake", {});
  const { problem, is_demo, devices } = await api.get("/api/devices");
  if (!problem || is_demo || devices.length > 0) return true;
  const title = `There is no device to ${words().start.toLowerCase()} with`;
  const text = `Bluetooth is not available on this computer, but you can try a ${words().session} on simulated devices. ${sentence(problem)}`;
  const isWanted = await confirmDialog(title, text, "Use demo devices", "primary");
  return isWanted && switchDemo(true);
}

/**
 * An athlete has one ride at a time. One that has begun ends only if the athlete agrees. One that
 * stands by after a crash gives way by itself, and can be resumed later.
 */
async function makeWay(deed = "start", outcome = "the new one will start") {
  const own = await ownRide();
  if (!own || own.is_standing_by) return true;
  const { status } = await api.get("/api/rides/{id}", { id: own.id });
  const text = `“${own.name}” is still running. It will be saved, and ${outcome}.`;
  const isAgreed =
    status.elapsed_s === 0 ||
    (await confirmDialog(`Finish the running ${words().session}?`, text, `Finish and ${deed}`, "primary"));
  if (isAgreed) await api.post("/api/rides/{id}/finish", {}, { id: own.id });
  return isAgreed;
}
