// A worker that builds the view's squares, so that a frame never waits for one.

import { ApiError, api } from "../lib/api.js";
import { buildChunk } from "./build/chunk.js";
import { buildHorizon } from "./build/horizon.js";
import { cityLand } from "./land/city-land.js";
import { routeLand } from "./land/route-land.js";

/**
 * @typedef {{ city: Api.CityDetails } | { drawing: Api.RouteDrawing }} Source
 * @typedef {{ kind: "chunk" | "horizon", column: number, row: number, metres: number }} Order
 * @typedef {{ order: Order, chunk?: import("./build/chunk.js").Chunk, horizon?: ArrayBuffer }} Delivery With neither, the service did not answer.
 */

/** @type {Source} */
let source;
/** @type {Promise<import("./land/land.js").Land> | undefined} */
let reading;

async function readLand() {
  if ("drawing" in source) return routeLand(source.drawing);
  const { id } = source.city;
  const { ground } = await api.get("/api/cities/{id}/ground", { id });
  return cityLand(source.city, ground, (x, y) => api.get("/api/cities/{id}/tiles/{x}/{y}", { id, x, y }));
}

/** Reads the land for the first order, and again only if that failed. */
function landOnce() {
  if (!reading) {
    reading = readLand();
    reading.catch(() => (reading = undefined));
  }
  return reading;
}

/** @param {Order} order */
async function build(order) {
  const { kind, column, row, metres } = order;
  const land = await landOnce();
  if (kind === "horizon") return postMessage({ order, horizon: buildHorizon(column, row, land) });
  const chunk = buildChunk(column, row, await land.plot(column, row, metres), land);
  postMessage({ order, chunk }, { transfer: [chunk.ground, chunk.cover, chunk.solids, chunk.tunnels] });
}

addEventListener("message", (/** @type {MessageEvent<Source | Order>} */ { data }) => {
  if (!("kind" in data)) return (source = data);
  build(data).catch((error) => (error instanceof ApiError ? postMessage({ order: data }) : reportError(error)));
});
