/** Hands a map that was made elsewhere, such as on the upload page, to the editor. */

import { remember } from "../storage.js";
import { keepTracing } from "./tracing.js";
import { newAddress, storageKey } from "./work.js";

/**
 * Opens the editor on a map, or on a blank sheet if there is no document. It gets an address of
 * its own, so it replaces no work that is not saved yet.
 * @param {string} kind
 * @param {{document?: any, picture?: Blob}} given The picture is shown under the map, to trace over.
 */
export async function openInEditor(kind, { document, picture }) {
  const address = newAddress(`/maps/new/${kind}/`);
  if (document) remember(storageKey(address), { draft: { document }, uploaded: true });
  if (picture) await keepTracing(address, picture);
  location.assign(address);
}
