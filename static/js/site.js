/** What every page does. */

import { post } from "./api.js";
import { wireButtons } from "./buttons.js";
import { goLive } from "./live.js";
import { reportWhatIsSeen } from "./seeing.js";
import { sendWhatWasLeft } from "./unsent.js";

wireButtons();
goLive();
reportWhatIsSeen();
sendWhatWasLeft();
if (document.body.dataset.zone === "") {
  post("/api/v1/preferences", { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
}
