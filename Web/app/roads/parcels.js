// The name and the colour of each kind of parcel.

/** @type {Record<string, { name: string, colour: string }>} */
export const parcels = {
  plain: { name: "Parcel", colour: "#d99a4e" },
  fragile: { name: "Fragile", colour: "#4cc3e8" },
  heavy: { name: "Heavy", colour: "#6b7489" },
  hot: { name: "Hot", colour: "#ff5a36" },
  multi: { name: "Drops", colour: "#a06cf0" },
};
