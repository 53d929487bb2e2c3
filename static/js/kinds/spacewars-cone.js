/** The cone in which a flick will fall, and what lies in it. */

import { distance } from "../game/gestures.js";

/** @import { Point } from "../game/camera.js" */

/** @typedef {"launch" | "move" | "fire"} Action */
/** @typedef {{id?: number, what: "ship" | "generator" | "flag", own: boolean, at: Point}} Piece */
/** @typedef {{shortest: number, longest: number, spread: number}} Reach */
/** @typedef {Reach & {from: Point, angle: number}} Cone Angles are in degrees. */

/**
 * @typedef {object} Prompt
 * @property {Record<Action, number[]>} actions
 * @property {Piece[]} pieces
 * @property {Record<Piece["what"], number>} radius
 * @property {Point[][]} terrain
 * @property {Point} size
 * @property {{likely: Reach[], possible: Reach[]}} cones
 */

const RAYS = 60;

/**
 * @param {Reach[]} ends At no power and at full power.
 * @param {Point} from
 * @param {number} angle
 * @param {number} power
 * @returns {Cone}
 */
export function coneAt([gentle, full], from, angle, power) {
  /** @param {keyof Reach} name */
  const mix = (name) => gentle[name] + (full[name] - gentle[name]) * power;
  return { from, angle, shortest: mix("shortest"), longest: mix("longest"), spread: mix("spread") };
}

/**
 * @param {Cone} cone
 * @param {number} inner How far from the piece it begins.
 */
export function outline({ from, angle, longest, spread }, inner) {
  const [left, right] = [angle - spread, angle + spread];
  const far = `${go(from, left, longest)}A${longest} ${longest} 0 0 1 ${go(from, right, longest)}`;
  return `M${far}L${go(from, right, inner)}A${inner} ${inner} 0 0 0 ${go(from, left, inner)}Z`;
}

/**
 * What some line of the cone would meet. Terrain shelters what is behind it.
 * @param {Prompt} prompt
 * @param {Piece} origin
 * @param {Cone} cone
 */
export function inTheWay({ pieces, radius, terrain, size: [width, height] }, origin, cone) {
  /** @type {Point[]} */
  const border = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
    [0, 0],
  ];
  const barriers = new Set(/** @type {string[]} */ ([]));
  const met = new Set(/** @type {Piece[]} */ ([]));
  for (let ray = 0; ray <= RAYS; ray++) {
    const heading = go([0, 0], cone.angle + cone.spread * ((2 * ray) / RAYS - 1), 1);
    const [toTerrain, toEdge] = [terrain, [border]].map((lines) =>
      firstCrossing(cone.from, heading, lines),
    );
    const reach = Math.min(toTerrain, toEdge, cone.longest);
    if (reach < cone.longest) barriers.add(toTerrain < toEdge ? "terrain" : "the sheet's edge");
    for (const piece of pieces) {
      const ahead =
        (piece.at[0] - cone.from[0]) * heading[0] + (piece.at[1] - cone.from[1]) * heading[1];
      const gone = Math.max(0, Math.min(reach, ahead));
      const miss = distance(piece.at, [
        cone.from[0] + gone * heading[0],
        cone.from[1] + gone * heading[1],
      ]);
      if (piece !== origin && miss <= radius[piece.what]) met.add(piece);
    }
  }
  return { pieces: [...met], barriers: [...barriers] };
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function toward(from, to) {
  return (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
}

/**
 * @param {Point} from
 * @param {number} angle
 * @param {number} length
 * @returns {Point}
 */
function go([x, y], angle, length) {
  const turn = (angle * Math.PI) / 180;
  return [x + length * Math.cos(turn), y + length * Math.sin(turn)];
}

/**
 * @param {Point} from
 * @param {Point} heading
 * @param {Point[][]} lines
 */
function firstCrossing([x, y], [dx, dy], lines) {
  let nearest = Infinity;
  for (const line of lines) {
    for (let index = 1; index < line.length; index++) {
      const [[ax, ay], [bx, by]] = [line[index - 1], line[index]];
      const across = dx * (by - ay) - dy * (bx - ax);
      const gone = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / across;
      const share = ((ax - x) * dy - (ay - y) * dx) / across;
      if (gone >= 0 && share >= 0 && share <= 1) nearest = Math.min(nearest, gone);
    }
  }
  return nearest;
}
