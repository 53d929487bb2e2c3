/** Sends the moves that were confirmed on a game's page, which was left before they could go. */

import { post } from "./api.js";
import { toast } from "./dom.js";
import { live, refresh } from "./live.js";

/** The start of the keys under which the outbox keeps them. */
export const UNSENT = `move:${document.body.dataset.user}:`;

export function sendWhatWasLeft() {
  // A move that is refused stays, for its own page to explain or to send again at a later ply.
  const answered = new Set([
    UNSENT + document.querySelector("#game")?.getAttribute("data-follows"),
  ]);
  live.addEventListener("refreshed", async () => {
    for (const key of storedKeys().filter((key) => key.startsWith(UNSENT) && !answered.has(key))) {
      answered.add(key);
      const { ply, seat, move } = JSON.parse(localStorage.getItem(key) ?? "{}");
      const url = `/api/v1/games/${key.slice(UNSENT.length)}/moves`;
      const { status } = await post(url, { ply, seat, move });
      if (status === 0 || status >= 500) answered.delete(key);
      if (status === 200 || status === 201) localStorage.removeItem(key);
      if (status === 201) {
        toast("A move that was waiting for the connection has been sent.");
        refresh();
      }
    }
  });
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
