/** The four handles that crop a picture, or mark the corners of its page. */

import { find } from "../dom.js";
import { distance } from "../game/gestures.js";
import { boxRound, isWithin, onPicture, wholePicture } from "./corners.js";
import { movedByKey } from "./overlay.js";

/** @import { Point } from "../game/camera.js" */
/** @import { Overlay } from "./overlay.js" */

const LEAST_SIDE = 60;
const TAP_PIXELS = 6;

export class Cropping {
  /** @type {"crop" | "page" | undefined} The tool in use. A crop stays an upright rectangle. */
  tool;
  /** @type {Point[]} */
  corners = [];
  #overlay;
  #handles;

  /** @param {Overlay} overlay */
  constructor(overlay) {
    this.#overlay = overlay;
    this.#handles = [
      ...find("[data-for=corners]", HTMLElement, overlay.frame).querySelectorAll("button"),
    ];
    overlay.frame.onpointerdown = (event) => this.tool && event.isPrimary && this.#drag(event);
    for (const [index, handle] of this.#handles.entries()) {
      handle.onkeydown = (event) => {
        const to = movedByKey(event, this.corners[index]);
        if (to) this.#move(index, to);
      };
    }
  }

  /**
   * @param {"crop" | "page"} tool
   * @param {Point[] | null | undefined} corners Where they are now.
   */
  begin(tool, corners) {
    const { size } = this.#overlay;
    const from = corners ?? wholePicture(size);
    this.tool = tool;
    this.#set(tool === "crop" ? boxRound(from.map((each) => onPicture(each, size))) : from);
  }

  focus() {
    this.#handles[0].focus({ preventScroll: true });
  }

  takeAll() {
    this.#set(wholePicture(this.#overlay.size));
  }

  /**
   * A drag from anywhere moves the nearest corner by as much, so the finger need not hide it. A tap
   * brings that corner to the place.
   * @param {PointerEvent} press
   */
  #drag(press) {
    if (press.button !== 0) return;
    const { frame, size } = this.#overlay;
    const from = this.#overlay.placeOf(press);
    const shown = this.corners.map((corner) => onPicture(corner, size));
    const gaps = shown.map((corner) => distance(corner, from));
    const index = gaps.indexOf(Math.min(...gaps));
    const [x, y] = shown[index];
    const isOnHandle = press.target instanceof HTMLButtonElement;
    let isTap = true;
    frame.setPointerCapture(press.pointerId);
    frame.onpointermove = (event) => {
      if (event.pointerId !== press.pointerId) return;
      isTap &&= distance([event.x, event.y], [press.x, press.y]) < TAP_PIXELS;
      const to = this.#overlay.placeOf(event);
      if (!isTap) this.#move(index, [x + to[0] - from[0], y + to[1] - from[1]]);
    };
    frame.onpointerup = frame.onpointercancel = ({ type, pointerId }) => {
      if (pointerId !== press.pointerId) return;
      frame.onpointermove = frame.onpointerup = frame.onpointercancel = null;
      if (isTap && !isOnHandle && type === "pointerup") this.#move(index, from);
    };
  }

  /**
   * @param {number} index
   * @param {Point} to
   */
  #move(index, to) {
    const place = onPicture(to, this.#overlay.size);
    if (this.tool === "page") {
      const moved = this.corners.map((corner, each) => (each === index ? place : corner));
      // No page looks folded over or dented.
      if (moved.every((corner) => isWithin(corner, moved))) this.#set(moved);
      return;
    }
    const [x, y] = this.corners[(index + 2) % 4];
    const [isLeft, isTop] = [index === 0 || index === 3, index < 2];
    /** @type {Point} */
    const held = [
      isLeft ? Math.min(place[0], x - LEAST_SIDE) : Math.max(place[0], x + LEAST_SIDE),
      isTop ? Math.min(place[1], y - LEAST_SIDE) : Math.max(place[1], y + LEAST_SIDE),
    ];
    this.#set(boxRound([onPicture(held, this.#overlay.size), [x, y]]));
  }

  /** @param {Point[]} corners */
  #set(corners) {
    this.corners = corners;
    this.#overlay.showPart(corners);
    for (const [index, handle] of this.#handles.entries())
      this.#overlay.put(handle, corners[index]);
  }
}
