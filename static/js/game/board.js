/** The window on the sheet. The server draws what is on it; a game's module draws on the overlay. */

import { find, svg } from "../dom.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";

/** @import { Box } from "./camera.js" */
/** @import { Hand } from "./gestures.js" */

/** The action should be at least this many pixels across before the whole sheet is shown. */
const COMFORTABLE_PIXELS = 190;

export class Board {
  frame = find("#sheet");
  overlay = svg("g", { class: "overlay" });
  controls = find("#controls", HTMLFieldSetElement);
  /** @type {Hand} */
  hand = {};
  /** Whether the board takes taps and strokes just now. */
  active = false;
  #following;

  constructor() {
    const toggle = find("#zoom-toggle");
    this.camera = new Camera(this.frame, () => {
      toggle.textContent = this.camera.zoomed ? "Whole sheet" : "To the action";
    });
    watchGestures(this.camera, () => (this.active ? this.hand : {}));
    find("#zoom-in").onclick = () => this.camera.zoomBy(1.5);
    find("#zoom-out").onclick = () => this.camera.zoomBy(1 / 1.5);
    toggle.onclick = () => {
      if (this.camera.zoomed) this.camera.show(this.camera.whole);
      else if (this.#focus()) this.camera.show(/** @type {Box} */ (this.#focus()));
      else this.camera.zoomBy(2);
      this.#following = this.camera.zoomed;
    };
    const focus = this.#focus();
    const across = focus ? Math.max(focus[2] - focus[0], focus[3] - focus[1]) : Infinity;
    this.#following = across * this.camera.scale < COMFORTABLE_PIXELS;
    this.adopt();
  }

  get drawing() {
    return find("svg", SVGSVGElement, this.frame);
  }

  /** Takes over a drawing that has just been put into the frame. */
  adopt() {
    this.drawing.append(this.overlay);
    const focus = this.#focus();
    if (this.#following) this.camera.show(focus ?? this.camera.whole);
    else if (focus) this.camera.reveal([(focus[0] + focus[2]) / 2, (focus[1] + focus[3]) / 2]);
    else this.camera.apply();
  }

  #focus() {
    return /** @type {Box | undefined} */ (this.drawing.dataset.focus?.split(" ").map(Number));
  }
}
