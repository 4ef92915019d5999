import { buttonName, familiesOf } from "../../Web/app/buttons/names.js";
import { table } from "./table.js";

table(buttonName, [
  ["left_paddle", "Left paddle"],
  ["channel_2_long", "Channel 2, held"],
  ["gamepad_5", "Right bumper"],
  ["gamepad_31", "Button 31"],
  ["key_PageDown", "Page down"],
  ["key_b", "B"],
  ["key__", "_"],
]);

table(familiesOf, [
  ["left", ["zwift", "open"]],
  ["b", ["zwift"]],
  ["back", ["open"]],
  ["channel_1", ["di2"]],
]);
