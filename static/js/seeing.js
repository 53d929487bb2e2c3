/** Tells the site what the player has seen, so that it is not mailed to them. */

import { post } from "./api.js";
import { refresh, showSeen } from "./live.js";

const RETRY_MS = 5_000;

let reported = "";

async function report() {
  const unseen = document.querySelector("#seeing data");
  const latest = unseen?.getAttribute("value");
  if (!latest || latest === reported || document.hidden) return;
  reported = latest;
  const { status, body } = await post("/api/v1/notices/seen", {
    topic: unseen?.textContent,
    up_to: Number(latest),
    but: unseen?.getAttribute("data-but"),
  });
  if (status !== 200) setTimeout(forget, RETRY_MS);
  else if (unseen?.isConnected) showSeen(body.unseen);
  else refresh();
}

/** What comes to a page that was left open counts as seen only when somebody stirs. */
export function reportWhatIsSeen() {
  report();
  for (const sign of ["pointerdown", "pointermove", "keydown", "focus"])
    addEventListener(sign, report);
}

function forget() {
  reported = "";
}
