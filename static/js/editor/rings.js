/** Questions about closed outlines that need no answer from the server. */

/** @import { Point } from "../game/camera.js" */

const GAUGES = 61;

/**
 * @param {Point[]} ring
 * @param {Point} point
 */
export function encloses(ring, point) {
  return hits(edgesOf(ring), point, [1, 0]).filter((at) => at > 0).length % 2 === 1;
}

/**
 * Whether a point is in an area, which is filled even-odd.
 * @param {Point[][]} rings
 * @param {Point} point
 */
export function isWithin(rings, point) {
  return rings.filter((ring) => encloses(ring, point)).length % 2 === 1;
}

/**
 * Whether a ring encloses something, and crosses neither itself nor the others.
 * @param {Point[]} ring
 * @param {Point[][]} others
 */
export function liesClear(ring, others) {
  const [own, foreign] = [edgesOf(ring), others.flatMap(edgesOf)];
  const doubledArea = own.reduce((sum, [from, to]) => sum + turn(ring[0], from, to), 0);
  return (
    Math.abs(doubledArea) > 0.1 &&
    !own.some(
      (edge, index) =>
        foreign.some((other) => cross(edge, other)) ||
        own.slice(index + 2, index ? undefined : -1).some((other) => cross(edge, other)),
    )
  );
}

/**
 * The usual width of an area: the median of measuring square to its outline.
 * @param {Point[][]} rings
 */
export function usualWidth(rings) {
  const edges = rings.flatMap(edgesOf);
  const lengths = edges.map(([[ax, ay], [bx, by]]) => Math.hypot(bx - ax, by - ay));
  const step = lengths.reduce((sum, length) => sum + length, 0) / GAUGES;
  const widths = [];
  let along = step / 2;
  for (const [index, [[ax, ay], [bx, by]]] of edges.entries()) {
    const [dx, dy] = [(bx - ax) / lengths[index], (by - ay) / lengths[index]];
    for (; along < lengths[index]; along += step) {
      const all = hits(edges, [ax + dx * along, ay + dy * along], [-dy, dx]);
      const sides = [1, -1].map((way) => all.map((at) => at * way).filter((at) => at > 1e-6));
      const inner = sides.find((side) => side.length % 2);
      if (inner) widths.push(Math.min(...inner));
    }
    along -= lengths[index];
  }
  return widths.sort((a, b) => a - b)[Math.floor(widths.length / 2)] ?? 0;
}

/**
 * @param {Point[]} ring
 * @returns {[Point, Point][]}
 */
function edgesOf(ring) {
  return ring.map((point, index) => [point, ring[(index + 1) % ring.length]]);
}

/**
 * How far along a straight line, forwards or back, each edge that crosses it does so.
 * @param {[Point, Point][]} edges
 * @param {Point} from
 * @param {Point} heading Of length one.
 */
function hits(edges, [x, y], [dx, dy]) {
  return edges.flatMap((edge) => {
    const [[aheadA, asideA], [aheadB, asideB]] = edge.map(([px, py]) => [
      (px - x) * dx + (py - y) * dy,
      (py - y) * dx - (px - x) * dy,
    ]);
    if (asideA > 0 === asideB > 0) return [];
    return [(aheadA * asideB - aheadB * asideA) / (asideB - asideA)];
  });
}

/**
 * @param {[Point, Point]} one
 * @param {[Point, Point]} other
 */
function cross([a, b], [c, d]) {
  return turn(a, b, c) > 0 !== turn(a, b, d) > 0 && turn(c, d, a) > 0 !== turn(c, d, b) > 0;
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {Point} c
 */
function turn(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}
