/** Makes the picture that goes under the editor's sheet: straightened, and lined up with the map. */

import { distance } from "../game/gestures.js";
import { boxRound, perspective, wholePicture } from "./corners.js";
import { blankCanvas, fileAt, imageAt } from "./photo.js";

/** @import { Point } from "../game/camera.js" */
/** @import { Photo } from "./photo.js" */
/** @import { Upload } from "./upload.js" */

const SIDE = 1000;

/**
 * The part of the picture that is read, to trace over on a blank sheet.
 * @param {Photo} photo
 * @param {Point[] | null | undefined} corners
 */
export async function pictureToTrace(photo, corners) {
  if (!corners) return fileAt(photo.url);
  const [top, right, bottom, left] = corners.map((corner, index) =>
    distance(corner, corners[(index + 1) % corners.length]),
  );
  return redrawn(photo, [top + bottom, left + right], perspective(corners).inPhoto);
}

/**
 * The picture with its road under the track's. Nothing for a map that is not made of a road, as
 * only the builder knows where that lies.
 * @param {Upload} upload
 */
export async function pictureUnderTrack({ photo, road, result: { drawing, choices, built } }) {
  if (!(photo && road && choices && built)) return undefined;
  const { inPhoto, onPage } = perspective(drawing?.corners ?? wholePicture(photo.size));
  const [low, , high] = boxRound(road.shapes.flatMap(({ points }) => points.map(onPage)));
  const { size, road: walls } = built.document;
  const [from, , to] = boxRound(walls.flat());
  const verge = road.reading === "centre" ? choices.width / 2 : 0;
  /** @type {(share: number, axis: number) => number} */
  const along = (share, axis) => {
    const length = Math.max(1, to[axis] - from[axis] - 2 * verge);
    const ofRoad = (share * size[axis] - from[axis] - verge) / length;
    return low[axis] + ofRoad * (high[axis] - low[axis]);
  };
  return redrawn(photo, size, ([u, v]) => inPhoto([along(u, 0), along(v, 1)]));
}

/**
 * @param {Photo} photo
 * @param {Point} shape The new picture's width and height, at any scale.
 * @param {(shares: Point) => Point} source Where in the photo each of its places comes from.
 */
async function redrawn({ url, size }, shape, source) {
  const original = blankCanvas(...size);
  const { width: across, height: down } = original.canvas;
  original.drawImage(await imageAt(url), 0, 0, across, down);
  const given = new Uint32Array(original.getImageData(0, 0, across, down).data.buffer);
  const scale = SIDE / Math.max(...shape);
  const pen = blankCanvas(shape[0] * scale, shape[1] * scale);
  const { width, height } = pen.canvas;
  const picture = pen.getImageData(0, 0, width, height);
  const pixels = new Uint32Array(picture.data.buffer);
  for (let index = 0; index < pixels.length; index++) {
    const [x, y] = source([(index % width) / width, Math.floor(index / width) / height]);
    if (x >= 0 && x < across && y >= 0 && y < down)
      pixels[index] = given[Math.floor(y) * across + Math.floor(x)];
  }
  pen.putImageData(picture, 0, 0);
  return fileAt(pen.canvas.toDataURL("image/jpeg", 0.9));
}
