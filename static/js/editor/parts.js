/** The things on a map as the editor handles them, and the geometry of handling them. */

import { distance } from "../game/gestures.js";

/** @import { Point } from "../game/camera.js" */

/**
 * @typedef {object} Part
 * @property {string} role Its class on the sheet.
 * @property {Point[]} points The document's own arrays: moving one changes the document.
 * @property {() => void} remove
 * @property {boolean} [closed]
 * @property {number} [radius] Of a piece, which has one point.
 * @property {boolean} [onGrid]
 * @property {string} [label]
 * @property {(point: Point) => boolean} [holds] Whether a point is inside it, if it is filled.
 * @property {(hand: Hand, before: Point[]) => unknown} [settle] Called after it has been dragged.
 */

/**
 * @typedef {object} Hand What the editor gives a tool to work with.
 * @property {any} map The document, to change in place.
 * @property {FormData} settings
 * @property {(tool: string, args: object, fields?: object) => Promise<boolean>} ask Has the server
 *   change the document, with these fields in place of its own.
 * @property {(tool: string) => void} pick
 */

/**
 * @typedef {object} Tool
 * @property {(hand: Hand, point: Point) => unknown} [tap]
 * @property {(hand: Hand, points: Point[]) => unknown} [stroke]
 */

/**
 * What static/js/editor/KIND.js exports.
 * @typedef {object} Kind
 * @property {() => object} blank A new map's `size`, and the game's own fields.
 * @property {(map: any) => Part[]} parts The things on the map, the bottom one first.
 * @property {Record<string, Tool>} tools By the names that the game's tools template gives them.
 * @property {number[]} sides The least and the most that a side of the sheet can be made.
 * @property {boolean} [onGrid] Whether the drawing may only move by whole units.
 * @property {number} [ruling] The spacing of the grid's lines, if there is a grid.
 * @property {(map: any) => Point[][]} [open] Rings round the open ground, if the rest is shaded.
 * @property {(map: any) => Point[][]} [shaded] Rings round an area that is filled as one.
 * @property {(map: any) => boolean} isEmpty
 * @property {(map: any) => string | undefined} [missing] What it needs before it can be checked.
 * @property {(hand: Hand) => unknown} [adjust] Called when a setting changes.
 * @property {(map: any, form: HTMLFormElement) => void} [showSettings] Sets those that the map decides.
 */

/**
 * Parts for the members of one of the document's lists.
 * @template T
 * @param {T[]} list
 * @param {(member: T, index: number) => Omit<Part, "remove">} describe
 * @returns {Part[]}
 */
export function partsOf(list, describe) {
  return list.map((member, index) => ({
    ...describe(member, index),
    remove: () => void list.splice(index, 1),
  }));
}

/**
 * @param {Part[]} parts
 * @param {Point} point
 * @param {number} reach
 * @param {boolean} [inside] Whether the inside of a filled part counts, as well as its outline.
 * @returns {number} The index of the one that the point is on or nearest to, or -1.
 */
export function partAt(parts, point, reach, inside = true) {
  const misses = parts.map((part) => {
    const miss = Math.min(...densely(part, reach / 2).map((each) => distance(each, point)));
    if (part.radius) return Math.max(0, miss - part.radius) / 2;
    // A piece or a line that lies on a filled part can still be picked.
    return inside && part.holds?.(point) ? Math.min(miss, reach / 4) : miss;
  });
  const least = Math.min(...misses);
  return least <= reach ? misses.lastIndexOf(least) : -1;
}

/**
 * Returns a part's points, with more between those that are over a step apart.
 * @param {{points: Point[], closed?: boolean}} part
 * @param {number} step
 * @returns {Point[]}
 */
export function densely({ points, closed }, step) {
  return points.flatMap(([x, y], index) => {
    const next = points[index + 1] ?? (closed ? points[0] : [x, y]);
    const count = Math.min(200, Math.max(1, Math.round(distance([x, y], next) / step)));
    return Array.from({ length: count }, (_, part) =>
      fine([x + ((next[0] - x) * part) / count, y + ((next[1] - y) * part) / count]),
    );
  });
}

/**
 * Smooths a stroke, and thins it to a point about every step.
 * @param {Point[]} stroke
 * @param {number} step
 */
export function steadied(stroke, step) {
  const kept = [stroke[0]];
  for (const point of stroke) if (distance(point, kept[kept.length - 1]) >= step) kept.push(point);
  return kept.map((point, index) => {
    const [before, after] = [kept[index - 1], kept[index + 1]];
    if (!before || !after) return fine(point);
    return fine([
      (before[0] + 2 * point[0] + after[0]) / 4,
      (before[1] + 2 * point[1] + after[1]) / 4,
    ]);
  });
}

/**
 * How far a drawing moves to stay in the middle of a sheet whose side changes.
 * @param {Kind} kind
 * @param {number} from
 * @param {number} to
 */
export function shiftBetween({ onGrid }, from, to) {
  return onGrid ? Math.floor(to / 2) - Math.floor(from / 2) : (to - from) / 2;
}

/**
 * Rounds a point to sixteenths, as the server does.
 * @param {Point} point
 * @returns {Point}
 */
export function fine([x, y]) {
  return [Math.round(x * 16) / 16, Math.round(y * 16) / 16];
}
