/** Decodes a picture in the browser, to show it at once and to send a smaller copy of it. */

/** @import { Point } from "../game/camera.js" */

/** @typedef {{url: string, size: Point}} Photo A `data:` address, and its size in a drawing. */

/** A drawing's longer side. */
const SIDE = 1000;
/** The server looks at no more pixels than this, even of a crop. */
const SENT_SIDE = 2400;
/** An iPhone has no larger canvas. */
const LARGEST_SIDE = 4096;
/** Beyond this, a phone may run out of memory. */
const MOST_BYTES = 100 * 2 ** 20;

/**
 * The picture upright, to show and as a JPEG to send. Nothing if the browser cannot decode it.
 * @param {Blob} file
 * @returns {Promise<{photo: Photo, copy: Blob} | undefined>}
 */
export async function decode(file) {
  if (!isPhoto(file) || file.size > MOST_BYTES) return undefined;
  try {
    const large = shrunk(await imageAt(await addressOf(file)), SENT_SIDE);
    const scale = SIDE / Math.max(large.width, large.height);
    const url = shrunk(large, SIDE).toDataURL("image/jpeg", 0.8);
    return {
      photo: { url, size: [large.width * scale, large.height * scale] },
      copy: fileAt(large.toDataURL("image/jpeg", 0.92)),
    };
  } catch {
    return undefined;
  }
}

/**
 * Whether it claims to be a picture made of pixels. Windows gives a HEIC no type.
 * @param {Blob} file
 */
export function isPhoto(file) {
  const name = file instanceof File ? file.name : "";
  return /^image\/(?!svg)/.test(file.type) || /\.hei[cf]$/i.test(name);
}

/** @param {string} address The `data:` address of a JPEG. The site's policy forbids fetching it. */
export function fileAt(address) {
  const bytes = Uint8Array.from(atob(address.split(",")[1]), (each) => each.charCodeAt(0));
  return new Blob([bytes], { type: "image/jpeg" });
}

/**
 * @param {string} address
 * @returns {Promise<HTMLImageElement>}
 */
export function imageAt(address) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    Object.assign(image, { onload: () => resolve(image), onerror: reject, src: address });
  });
}

/**
 * A white canvas to draw on.
 * @param {number} width
 * @param {number} height
 */
export function blankCanvas(width, height) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  return pen;
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function addressOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(String(reader.result)), onerror: reject });
    reader.readAsDataURL(file);
  });
}

/**
 * It goes by halves, because one long step skips pixels, which breaks up a thin line.
 * @param {HTMLImageElement | HTMLCanvasElement} picture
 * @param {number} side The most that its longer side may be.
 * @returns {HTMLCanvasElement}
 */
function shrunk(picture, side) {
  const longer = Math.max(picture.width, picture.height);
  const next = Math.min(longer, LARGEST_SIDE, Math.max(side, Math.ceil(longer / 2)));
  const pen = blankCanvas((picture.width * next) / longer, (picture.height * next) / longer);
  pen.drawImage(picture, 0, 0, pen.canvas.width, pen.canvas.height);
  return next > side ? shrunk(pen.canvas, side) : pen.canvas;
}
