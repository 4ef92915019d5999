// The buttons page: what each button on the handlebar does, and a way to change that.

import { deviceFault, deviceName, followDevices, stateBadge } from "../devices/device.js";
import { api } from "../lib/api.js";
import { currentAthlete } from "../lib/athlete.js";
import { openDialog } from "../lib/dialog.js";
import { fill, fillOnChange, h, loadStyle } from "../lib/dom.js";
import { onEvent } from "../lib/events.js";
import { icon } from "../lib/icons.js";
import { showError, toast } from "../lib/toast.js";
import { button, field, notice, pageHeader, select } from "../lib/ui.js";
import { actionWords, buttonName, families, familiesOf, familyOfDevice } from "./names.js";
import { followGamepads, followKeys } from "./screen.js";

/** @typedef {import("./names.js").Action} Action */
/** @typedef {import("./names.js").Family} Family */

/** One key of a controller can send two buttons, which come this close together. */
const togetherMs = 60;

/**
 * @param {HTMLElement} root
 * @param {unknown} _params
 * @param {AbortSignal} signal
 */
export async function render(root, _params, signal) {
  let [list] = await Promise.all([api.get("/api/buttons"), loadStyle("buttons/buttons.css")]);
  /** @type {Family | undefined} */
  let family;
  /** @type {{ action: Action, dialog: HTMLDialogElement } | undefined} */
  let waiting;
  /** @type {string[]} */
  let latest = [];
  /** @type {string[]} */
  let together = [];
  const [tester, controllers] = [h("div", { class: "button-test", role: "status" }), h("div", { class: "stack" })];
  const [rows, reset] = [h("div", { class: "grid button-actions" }), h("div")];
  const chooser = select(families, "zwift", (value) => {
    family = /** @type {Family} */ (value);
    draw();
  });

  const actionOf = (/** @type {string} */ name) =>
    list.actions.find(({ buttons }) => buttons.includes(name))?.action ?? "nothing";

  /** @type {(names: string[], action: Action) => Promise<void>} */
  async function assign(names, action) {
    for (const name of names) list = await api.put("/api/buttons", { button: name, action });
    draw();
  }

  /** @type {(name: string, from: Family) => void} */
  function hear(name, from) {
    if (together.push(name) > 1) return;
    setTimeout(() => {
      [latest, together, family] = [[...new Set(together)], [], from];
      const wish = waiting;
      waiting = undefined;
      wish?.dialog.close();
      if (wish) assign(latest, wish.action).catch(showError);
      else draw();
    }, togetherMs);
  }

  /** @param {Action} action */
  function ask(action) {
    const dialog = openDialog(
      `Press a button for “${actionWords[action][0]}”`,
      h("p", { class: "row" }, h("i", { class: "spinner" }), "Waiting for a controller, a gamepad or a remote"),
    );
    waiting = { action, dialog };
    dialog.addEventListener("close", () => waiting?.dialog === dialog && (waiting = undefined));
  }

  async function restoreDefaults() {
    list = await api.delete("/api/buttons");
    toast("Every button has its default again.");
    draw();
  }

  function draw() {
    const shown = family ?? "zwift";
    const pressed = latest.length > 0 ? actionOf(latest[0]) : undefined;
    chooser.value = shown;
    fillOnChange(tester, [latest, pressed], () =>
      pressed
        ? [h("small", null, `You pressed “${buttonName(latest[0])}”, which does`), h("b", null, actionWords[pressed][0])]
        : [h("small", null, "Try it"), h("b", null, "Press any button")],
    );
    fillOnChange(reset, list.assigned.length > 0, () =>
      button("Restore defaults", restoreDefaults, { icon: "undo", disabled: list.assigned.length === 0 }),
    );
    fillOnChange(rows, [list, shown, pressed], () =>
      list.actions.map(({ action, buttons }) => {
        const own = buttons.filter((name) => familiesOf(name).includes(shown));
        const clear = (/** @type {string} */ name) => assign([name], "nothing");
        return actionCard(action, own, action === pressed, () => ask(action), clear);
      }),
    );
  }

  /** @type {Api.DeviceRow[]} */
  let devices = [];
  await followDevices((view) => {
    devices = view.devices.filter((device) => device.in_use && device.kinds.includes("controller"));
    if (devices.length > 0) family = family ?? familyOfDevice(devices[0].name);
    const facts = devices.map(({ id, name, state, problem }) => [id, name, state, problem]);
    fillOnChange(controllers, facts, () => controllerList(devices));
    draw();
  }, signal);
  onEvent(
    "button",
    (press) => {
      if (press.athlete_id !== currentAthlete().id) return;
      hear(press.button, familyOfDevice(devices.find(({ id }) => id === press.device)?.name));
    },
    signal,
  );
  followGamepads((name) => hear(name, "gamepad"), signal);
  // Unless a press is awaited, the keys that work the page are left to it.
  const isPageKey = (/** @type {string} */ name) => /^key_(Enter|Space|Arrow\w+|F\d+)$/.test(name);
  followKeys(
    (name) => Boolean(waiting) || (!isPageKey(name) && actionOf(name) !== "nothing"),
    (name) => hear(name, "remote"),
    signal,
  );
  draw();
  fill(
    root,
    pageHeader("Buttons", button("Devices", "#/devices", { icon: "bluetooth" })),
    h("section", { class: "card button-lead" }, tester, controllers),
    h("div", { class: "spread button-tools" }, field("Show the buttons of", chooser), reset),
    rows,
  );
}

/** @param {Api.DeviceRow[]} devices */
function controllerList(devices) {
  if (devices.length === 0) {
    const text =
      "Connect a Zwift controller, Di2 or the BikeControl app under Devices. A gamepad or a remote only needs pairing with this screen.";
    return h("p", { class: "muted" }, text);
  }
  return devices.map((device) => {
    const fault = deviceFault(device);
    const press = (/** @type {string} */ name) => () =>
      api.post("/api/devices/press", { device: device.id, button: name });
    const demo = device.demo_buttons?.map((name) => button(buttonName(name), press(name)));
    return [
      h("div", { class: "spread" }, h("h3", null, deviceName(device)), stateBadge(device)),
      fault && notice("warning", fault),
      demo && h("div", { class: "row", role: "group", "aria-label": "Simulated buttons" }, demo),
    ];
  });
}

/**
 * @param {Action} action
 * @param {string[]} buttons
 * @param {boolean} isPressed
 * @param {() => void} ask
 * @param {(name: string) => Promise<void>} clear
 */
function actionCard(action, buttons, isPressed, ask, clear) {
  const [name, meaning] = actionWords[action];
  const chips = buttons.map((each) => {
    const chip = button(buttonName(each), () => clear(each));
    chip.setAttribute("aria-label", `Remove ${buttonName(each)}`);
    chip.append(icon("close"));
    return chip;
  });
  return h(
    "article",
    { class: "card stack button-action", "aria-label": name, "aria-current": isPressed },
    h("div", null, h("h3", null, name), h("small", null, meaning)),
    h("div", { class: "row" }, chips, button("Assign", ask, { icon: "plus", kind: "quiet" })),
  );
}
