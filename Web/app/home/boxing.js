// Boxing on the start page.

import { outing } from "./outing.js";

export const card = () => outing("target", "Run a drill", "Punch the target that lights", "#/reflex");
