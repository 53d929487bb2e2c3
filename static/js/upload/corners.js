/** Sums with the four corners of a part of a picture, which run clockwise from its top left. */

/** @import { Point } from "../game/camera.js" */

/**
 * The corners of the upright rectangle round some points.
 * @param {Point[]} points
 * @returns {Point[]}
 */
export function boxRound(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** @param {Point} size */
export function wholePicture(size) {
  return boxRound([[0, 0], size]);
}

/**
 * The nearest place on the picture, to a tenth of a unit.
 * @param {Point} point
 * @param {Point} size
 * @returns {Point}
 */
export function onPicture(point, size) {
  const [x, y] = point.map((each, axis) => Math.max(0, Math.min(size[axis], each)));
  return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
}

/**
 * @param {Point} point
 * @param {Point[]} corners
 */
export function isWithin([x, y], corners) {
  return corners.every(([fromX, fromY], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    return (toX - fromX) * (y - fromY) >= (toY - fromY) * (x - fromX);
  });
}

/**
 * Takes places between a photo and the page in it, whose own corners are (0, 0) to (1, 1).
 * @param {Point[]} corners
 */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  const [a, b] = [x1 - x0 + g * x1, x3 - x0 + h * x3];
  const [d, e] = [y1 - y0 + g * y1, y3 - y0 + h * y3];
  return {
    /** @type {(point: Point) => Point} */
    inPhoto([u, v]) {
      const depth = g * u + h * v + 1;
      return [(a * u + b * v + x0) / depth, (d * u + e * v + y0) / depth];
    },
    /** @type {(point: Point) => Point} */
    onPage([x, y]) {
      const [p, q, r, s] = [a - g * x, b - h * x, d - g * y, e - h * y];
      const divisor = p * s - q * r;
      return [((x - x0) * s - (y - y0) * q) / divisor, ((y - y0) * p - (x - x0) * r) / divisor];
    },
  };
}
