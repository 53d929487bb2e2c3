/** The spots of a Sprouts map. */

import { fine, partsOf } from "./parts.js";

/** @import { Tool } from "./parts.js" */

export const sides = [1, 10_000];

export function blank() {
  return { size: [1000, 1000], spots: [] };
}

/** @param {any} sheet */
export const isEmpty = (sheet) => !sheet.spots.length;

/** @param {any} sheet */
export function parts(sheet) {
  const radius = Math.max(...sheet.size) * 0.023;
  return partsOf(sheet.spots, (at) => ({ role: "piece", points: [at], radius }));
}

/** @type {Record<string, Tool>} */
export const tools = { spot: { tap: ({ map }, at) => map.spots.push(fine(at)) } };
