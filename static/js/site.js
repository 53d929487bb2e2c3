/** What every page does. */

import { wireButtons } from "./buttons.js";
import { goLive } from "./live.js";

wireButtons();
goLive();
