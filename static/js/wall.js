/** Keeps a club's wall of boards up to date. Hints come only for the reader's own games. */

import { refresh } from "./live.js";

const EVERY_MS = 2_000;

async function keepLooking() {
  if (!document.hidden) await refresh();
  setTimeout(keepLooking, EVERY_MS);
}

setTimeout(keepLooking, EVERY_MS);
