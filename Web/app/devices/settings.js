// A device's own settings: wheel size, trainer curve and doubled power.

import { api } from "../lib/api.js";
import { formDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { field, select, toggle } from "../lib/ui.js";

/** @typedef {Api.DeviceRow} Device */

/** @param {Device} device */
export function hasSettings({ kinds }) {
  return kinds.includes("speed-cadence") || kinds.includes("power");
}

/** @param {Device} device */
export async function editSettings({ id, name = id, kinds, settings }) {
  if (!settings) return;
  const { tyres, curves } = await api.get("/api/devices/curves");
  const wheel = wheelFields(tyres, settings.wheel_m);
  const curve = kinds.includes("power")
    ? undefined
    : curveFields(curves, settings.curve_coefficients);
  const changes = { doubles_power: Boolean(settings.doubles_power) };
  const doubling = toggle(
    "Double the power",
    changes.doubles_power,
    (isOn) => (changes.doubles_power = isOn),
    "For a one-sided meter that reports only its own leg",
  );
  formDialog(name, [wheel.element, curve?.element ?? doubling], () => {
    const coefficients = curve ? { curve_coefficients: curve.read() } : {};
    const edited = { ...settings, ...changes, ...coefficients, wheel_m: wheel.read() };
    return api.put("/api/devices/settings", { device: id, settings: edited });
  });
}

/**
 * @param {{ name: string, wheel_m: number }[]} common
 * @param {number} metres
 */
function wheelFields(common, metres) {
  /** @type {[string, string][]} */
  const tyres = common.map(({ name, wheel_m }) => [
    String(Math.round(wheel_m * 1000)),
    name.replace("x", " × "),
  ]);
  const length = h("input", {
    type: "number",
    min: 100,
    max: 5000,
    required: true,
    value: Math.round(metres * 1000),
  });
  const match = () => tyres.find(([millimetres]) => millimetres === length.value)?.[0] ?? "";
  const tyre = select(
    [...tyres, ["", "Other"]],
    match(),
    (chosen) => (length.value = chosen || length.value),
  );
  length.addEventListener("input", () => (tyre.value = match()));
  const fields = [field("Tyre", tyre), field("Circumference (mm)", length)];
  return {
    element: h("div", { class: "columns", style: { "--column": "140px" } }, fields),
    read: () => +length.value / 1000,
  };
}

/**
 * @param {{ name: string, coefficients: number[] }[]} curves
 * @param {number[]} current
 */
function curveFields(curves, current) {
  const numbers = h("input", { value: current.join(" "), placeholder: "0 3.26 0 0.0046" });
  const own = field(
    "Coefficients",
    numbers,
    "With spaces between them. Watts = a + b·v + c·v² + d·v³, for v in km/h.",
  );
  /** @type {[string, string][]} */
  const known = curves.map(({ name, coefficients }) => [coefficients.join(" "), name]);
  known.unshift(["", "None: no power"]);
  own.hidden = known.some(([key]) => key === numbers.value);
  const trainer = select(
    [...known, ["own", "My own curve"]],
    own.hidden ? numbers.value : "own",
    (chosen) => {
      own.hidden = chosen !== "own";
      if (own.hidden) numbers.value = chosen;
    },
  );
  function read() {
    const words = numbers.value.split(/[,;]?\s+|;/).filter(Boolean);
    const values = words.map((word) => Number(word.replace(",", ".")));
    const wrong = words.find((_, index) => !Number.isFinite(values[index]));
    if (wrong) throw new Error(`“${wrong}” is not a number: put spaces between the coefficients`);
    return values;
  }
  const hint = "With no power meter, power is estimated from the speed.";
  return {
    element: h("div", { class: "stack" }, field("Trainer curve", trainer, hint), own),
    read,
  };
}
