// The courier game on the start page.

import { outing } from "./outing.js";

export const card = () => outing("city", "Play courier", "Deliveries against the clock", "#/city");
