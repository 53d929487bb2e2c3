/** The slider and the move list, which show the sheet as it was. */

import { find, toast } from "../dom.js";
import { drawPlies, finished } from "./animation.js";

/** @import { Board } from "./board.js" */

export class Replay {
  #slider = find("#slider", HTMLInputElement);
  #fetching = false;
  #showing;

  /**
   * @param {Board} board
   * @param {string} gameId
   * @param {number} ply
   * @param {() => void} changed Called when the board shows another ply.
   */
  constructor(board, gameId, ply, changed) {
    this.board = board;
    this.gameId = gameId;
    this.changed = changed;
    this.present = this.#showing = board.drawing;
    this.#slider.max = String(ply);
    this.#slider.valueAsNumber = this.shown = this.latest = ply;
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    find("#looking-back button").onclick = () => {
      this.go(this.latest);
      find("#turn").focus();
    };
    find(".notes").onclick = ({ target }) => {
      const entry = target instanceof Element && target.closest(".moves button");
      if (!entry) return;
      this.go(Number(entry.getAttribute("value")));
      board.frame.scrollIntoView({ block: "nearest" });
    };
    this.#label();
  }

  get lookingBack() {
    return this.shown < this.latest;
  }

  /**
   * The game has moved on, and its new drawing is in the frame.
   * @param {number} ply
   * @param {boolean} slides Whether a ply can move what is already drawn.
   */
  extend(ply, slides) {
    const stay = this.lookingBack;
    const before = this.latest;
    this.present = this.board.drawing;
    this.latest = ply;
    this.#slider.max = String(ply);
    if (!stay) this.#slider.valueAsNumber = this.shown = ply;
    this.#show(stay || slides ? this.#showing : this.present);
    if (slides && !stay) this.#playOut(before, ply);
    else if (!stay) drawPlies(this.present, before, ply);
    this.#label();
  }

  /**
   * A ply that slides the drawing about is seen through before the next, however soon that came.
   * @param {number} before
   * @param {number} ply
   */
  async #playOut(before, ply) {
    const { board } = this;
    let hurried = false;
    const hurry = board.disturbed().then(() => {
      hurried = true;
    });
    const wanted = () => this.shown === ply && this.latest === ply;
    await Promise.race([hurry, finished(board.drawing)]);
    if (ply === before + 2 && !hurried) {
      const between = await Promise.race([hurry, this.#fetch(before + 1).catch(() => undefined)]);
      if (between && wanted()) {
        this.#show(between);
        drawPlies(between, before, ++before);
        await Promise.race([hurry, finished(between)]);
      }
    }
    if (!wanted()) return;
    this.#show(this.present);
    if (!hurried) drawPlies(this.present, before, ply);
  }

  /** @param {SVGSVGElement} drawing */
  #show(drawing) {
    this.#showing = drawing;
    this.board.frame.replaceChildren(drawing);
    this.board.adopt();
  }

  /** @param {number} ply */
  async go(ply) {
    this.#slider.valueAsNumber = ply;
    this.#label();
    if (this.#fetching) return;
    this.#fetching = true;
    // One request at a time, always for where the slider is by now.
    while (this.shown !== this.#slider.valueAsNumber) {
      const wanted = this.#slider.valueAsNumber;
      try {
        const drawing = wanted === this.latest ? this.present : await this.#fetch(wanted);
        this.#show(drawing);
        if (wanted === this.shown + 1) drawPlies(drawing, this.shown, wanted);
        this.shown = wanted;
      } catch {
        toast("That move could not be fetched. Check your connection.");
        this.#slider.valueAsNumber = this.shown;
      }
      this.changed();
    }
    this.#fetching = false;
    this.#label();
  }

  /** @param {number} ply */
  async #fetch(ply) {
    const response = await fetch(`/games/${this.gameId}/${ply}.svg?themed`);
    if (!response.ok) throw new Error(response.statusText);
    const parsed = new DOMParser().parseFromString(await response.text(), "text/html");
    return find("svg", SVGSVGElement, parsed);
  }

  #label() {
    const ply = this.#slider.valueAsNumber;
    const entry = document.querySelector(`#moves [value="${ply}"]`);
    const text = entry?.textContent ?? "The start.";
    find("#slider-label").textContent = `Move ${ply} of ${this.latest}`;
    find("#caption").textContent = ply ? text : "";
    this.#slider.ariaValueText = text;
    document.querySelector("#moves [aria-current]")?.removeAttribute("aria-current");
    entry?.setAttribute("aria-current", "step");
  }
}
