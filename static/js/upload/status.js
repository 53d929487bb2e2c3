/** The line that says what is going on, what went wrong, or how the map came out. */

import { find } from "../dom.js";
import { isDoubtful } from "./outcome.js";

/** @import { Upload } from "./upload.js" */

/** @param {Pick<Upload, "progress" | "refusal" | "result">} state */
export function showStatus({ progress, refusal, result }) {
  const [line, bar] = [find("#progress"), find("#progress-bar", HTMLProgressElement)];
  const message = progress?.step ?? refusal?.message ?? verdict(result);
  // A live region reads out again whatever is written to it.
  if (line.textContent !== message) line.textContent = message;
  line.classList.toggle("refused", Boolean(refusal && !progress));
  bar.hidden = !progress;
  if (progress?.share === undefined) bar.removeAttribute("value");
  else bar.value = progress.share;
  find("#retry").hidden = Boolean(progress) || !refusal?.retry;
  find("#retry").onclick = refusal?.retry ?? null;
}

/** @param {Upload["result"]} result */
function verdict({ built }) {
  if (!built) return "There is no map yet.";
  if (!built.picture) return "This map cannot be played yet. Mend it in the editor.";
  return isDoubtful(built) ? "This may be wrong. Check it first." : "Your map is ready.";
}
