/** The parts of a battlefield, and the tools that draw them, mirrored for fairness. */

import { fine, partsOf, steadied } from "./parts.js";
import { encloses } from "./rings.js";

/** @import { Point } from "../game/camera.js" */
/** @import { Hand, Tool } from "./parts.js" */

/** @type {Record<string, number[][]>} Whether each copy is flipped across, and down. */
const MIRRORS = {
  none: [[0, 0]],
  turn: [
    [0, 0],
    [1, 1],
  ],
  across: [
    [0, 0],
    [1, 0],
  ],
  four: [
    [0, 0],
    [1, 1],
    [1, 0],
    [0, 1],
  ],
};

export const ruling = 50;
export const sides = [100, 4000];

export function blank() {
  return { size: [1000, 700], flags: [], generators: [], terrain: [] };
}

/** @param {any} field */
export const isEmpty = (field) => !field.flags.length;

/** @param {any} field */
export function parts(field) {
  return [
    ...partsOf(field.terrain, ({ points, closed }) => ({
      role: closed ? "solid" : "wall",
      points,
      closed,
      holds: (at) => closed && encloses(points, at),
    })),
    ...partsOf(field.flags, (at, seat) => ({
      role: "piece",
      points: [at],
      radius: 18,
      label: `⚑${seat + 1}`,
    })),
    ...partsOf(field.generators, (at) => ({ role: "piece", points: [at], radius: 14, label: "G" })),
  ];
}

/** @type {Record<string, Tool>} */
export const tools = {
  flag: { tap: (hand, at) => hand.map.flags.push(...copies(hand, [at]).flat()) },
  generator: { tap: (hand, at) => hand.map.generators.push(...copies(hand, [at]).flat()) },
  asteroid: { stroke: (hand, points) => addTerrain(hand, points, true) },
  wall: { stroke: (hand, points) => addTerrain(hand, points, false) },
};

/**
 * @param {Hand} hand
 * @param {Point[]} stroke
 * @param {boolean} closed
 */
function addTerrain(hand, stroke, closed) {
  const line = steadied(stroke, 10);
  if (line.length < (closed ? 3 : 2)) return;
  hand.map.terrain.push(...copies(hand, line).map((points) => ({ points, closed })));
}

/**
 * @param {Hand} hand
 * @param {Point[]} points
 */
function copies({ map, settings }, points) {
  const [width, height] = map.size;
  return MIRRORS[String(settings.get("mirror"))].map(([across, down]) =>
    points.map(([x, y]) => fine([across ? width - x : x, down ? height - y : y])),
  );
}
