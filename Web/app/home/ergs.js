// Rowing and ergs on the start page.

import { startRide } from "../start/start.js";
import { outing } from "./outing.js";

export const card = () => outing("wave", "Just row", "On a rower, a SkiErg or a BikeErg", () => startRide({}));
