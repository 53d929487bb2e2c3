/** Changes to a track's road and oil: their rings, and the road's width. */

import { steadied } from "./parts.js";
import { encloses, isWithin, liesClear, usualWidth } from "./rings.js";

/** @import { Point } from "../game/camera.js" */
/** @import { Hand, Part } from "./parts.js" */
/** @typedef {"road" | "oil"} Area */

const WIDEST_OFFERED = 9;

/**
 * The last change of width. The next starts from the same track, so sliding back loses no detail.
 * @type {{from: any, width: number, result: string} | undefined}
 */
let widening;

/**
 * The parts for an area's rings. Deleting one deletes those inside it, which would else turn from
 * holes into patches.
 * @param {any} track
 * @param {Area} area
 * @returns {Part[]}
 */
export function ringParts(track, area) {
  /** @type {Point[][]} */
  const rings = track[area];
  return rings.map((points, index) => ({
    role: area === "road" ? "wall" : "oil",
    points,
    closed: true,
    remove() {
      /** @param {Point[]} ring */
      const goes = (ring) => ring === points || ring.every((at) => encloses(points, at));
      track[area] = rings.filter((ring) => !goes(ring));
    },
    holds: area === "oil" ? (at) => encloses(points, at) && isWithin(rings, at) : undefined,
    settle: (hand, before) => settle(hand, area, index, before),
  }));
}

/**
 * Adds a wall or a patch of oil. The server merges one that meets others.
 * @param {Hand} hand
 * @param {Area} area
 * @param {Point[]} stroke
 */
export async function addRing({ map, ask }, area, stroke) {
  const points = steadied(stroke, 0.6);
  if (points.length < 3) return;
  /** @type {Point[][]} */
  const rings = map[area];
  const belongsWithin = area === "road" && rings.length > 0;
  const standsAlone =
    liesClear(points, rings) &&
    isWithin(rings, points[0]) === belongsWithin &&
    !rings.some((ring) => ring.length && encloses(points, ring[0]));
  if (standsAlone) rings.push(points);
  else await ask(area === "road" ? "add_wall" : "add_oil", { points });
}

/**
 * Has the server merge a ring that was dragged over, into or out of others.
 * @param {Hand} hand
 * @param {Area} area
 * @param {number} index
 * @param {Point[]} before
 */
async function settle({ map, ask }, area, index, before) {
  /** @type {Point[][]} */
  const rings = map[area];
  const [points, others] = [rings[index], rings.filter((ring, at) => at !== index && ring.length)];
  /** @param {Point[]} ring */
  const nesting = (ring) =>
    String(others.map((other) => [encloses(other, ring[0]), encloses(ring, other[0])]));
  if (liesClear(points, others) && nesting(points) === nesting(before)) return;
  rings[index] = before;
  await ask("move_ring", { area, index, points });
}

/**
 * Gives the road the slider's width.
 * @param {Hand} hand
 */
export async function widen(hand) {
  if (!hand.map.road.length) return;
  const width = Number(hand.settings.get("width"));
  const from = lastWidening(hand.map)?.from ?? JSON.parse(widenedParts(hand.map));
  const present = usualWidth(from.road);
  if (width === Math.round(present)) Object.assign(hand.map, structuredClone(from));
  else if (!(await hand.ask("widen", { by: width - present }, from))) return;
  widening = { from, width, result: widenedParts(hand.map) };
}

/**
 * Sets the slider to the road's width.
 * @param {any} track
 * @param {HTMLInputElement} slider
 */
export function showWidth(track, slider) {
  if (!track.road.length) return;
  const last = lastWidening(track);
  const present = Math.round(usualWidth(last?.from.road ?? track.road));
  slider.max = String(present > WIDEST_OFFERED ? present + 2 : WIDEST_OFFERED);
  slider.value = String(last?.width ?? present);
}

/**
 * The last change of width, unless the track has been changed in another way since.
 * @param {any} track
 */
function lastWidening(track) {
  return widening?.result === widenedParts(track) ? widening : undefined;
}

/** @param {any} track */
function widenedParts({ road, finish, starts, checkpoints }) {
  return JSON.stringify({ road, finish, starts, checkpoints });
}
