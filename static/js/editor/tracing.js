/** A picture to trace over. It is shrunk until it fits in the browser's storage. */

import { recall, remember } from "../storage.js";
import { storageKey } from "./work.js";

const LONGEST_SIDE = 1400;

/** @param {string} editor */
const keyOf = (editor) => storageKey(`tracing:${editor}`);

/** @param {string} editor The address of its map in the editor. */
export function keptTracing(editor) {
  return recall(keyOf(editor)) ?? "";
}

/**
 * @param {string} editor The address of its map in the editor.
 * @param {Blob | undefined} file None forgets the picture.
 * @returns {Promise<string>} A data URL, which is empty if the file is no picture.
 */
export async function keepTracing(editor, file) {
  const picture = file && (await createImageBitmap(file).catch(() => undefined));
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (picture && pen) {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    [canvas.width, canvas.height] = [picture.width * scale, picture.height * scale];
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  }
  const address = picture ? canvas.toDataURL("image/jpeg", 0.7) : "";
  remember(keyOf(editor), address || null);
  return address;
}
