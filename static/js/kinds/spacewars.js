/** SpaceWars' turn: say what you are doing, pick the piece, pull back to aim. */

import { find, svg } from "../dom.js";
import { distance } from "../game/gestures.js";
import { coneAt, inTheWay, outline, toward } from "./spacewars-cone.js";

/** @import { Board } from "../game/board.js" */
/** @import { Point } from "../game/camera.js" */
/** @import { Stroke } from "../game/gestures.js" */
/** @import { Widget } from "../game/page.js" */
/** @import { Action, Piece, Prompt } from "./spacewars-cone.js" */

/** @typedef {{action: Action, from: number, angle: number, power: number}} Move */

const REACH_PIXELS = 28;
const FULL_PULL_PIXELS = 130;
const NEARBY = 270;
const CONFIRM = { launch: "Launch a ship", move: "Move this ship", fire: "Fire!" };
const DOING = {
  launch: "A new ship flies",
  move: "This ship flies",
  fire: "The ship stays and fires",
};
const BEARINGS = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];

/**
 * @param {Board} board
 * @param {Prompt} prompt
 * @returns {Widget}
 */
export function mount(board, prompt) {
  return new Turn(board, prompt);
}

class Turn {
  /** @type {Action | undefined} */
  #action;
  /** @type {Piece | undefined} */
  #piece;
  #cone = svg("g");
  #band = svg("path", { "stroke-width": 3, "stroke-dasharray": "2 7" });

  /**
   * @param {Board} board
   * @param {Prompt} prompt
   */
  constructor(board, prompt) {
    const { controls } = board;
    this.board = board;
    this.prompt = prompt;
    this.pieces = find("[name=piece]", HTMLSelectElement, controls);
    this.angle = find("[name=angle]", HTMLInputElement, controls);
    this.power = find("[name=power]", HTMLInputElement, controls);
    this.outcome = find(".outcome", HTMLElement, controls);
    board.overlay.append(this.#cone);

    for (const action of /** @type {Action[]} */ (Object.keys(CONFIRM))) {
      const radio = this.#radio(action);
      radio.disabled = !prompt.actions[action].length;
      radio.onchange = () => this.#declare(action);
    }
    find(".actions input:not([disabled])", HTMLElement, controls).dataset.autofocus = "";
    this.pieces.onchange = () => this.#pick(Number(this.pieces.value));
    this.angle.oninput = this.power.oninput = () => this.#show();
    this.angle.onkeydown = (event) => this.#wrapAround(event);
    board.hand = { tap: (point) => this.#tap(point), press: (point) => this.#press(point) };
  }

  /** @returns {Move | undefined} */
  chosen() {
    if (!this.#action || this.#piece?.id === undefined) return undefined;
    const [angle, power] = [this.angle.valueAsNumber, this.power.valueAsNumber / 100];
    return { action: this.#action, from: this.#piece.id, angle, power };
  }

  /** @param {Move} move */
  choose({ action, from, angle, power }) {
    this.#radio(action).checked = true;
    this.#declare(action);
    this.#pick(from);
    this.#aim(angle, power);
  }

  /** @param {Action} action */
  #declare(action) {
    const { controls } = this.board;
    this.#action = action;
    find(".flicking", HTMLElement, controls).className = `flicking ${action}`;
    find(".aiming", HTMLElement, controls).hidden = false;
    find("[type=submit]", HTMLElement, controls).textContent = CONFIRM[action];
    this.#cone.setAttribute("class", `cone ${action}`);
    const ready = this.#ready();
    this.pieces.replaceChildren(
      ...ready.map(({ what, id }, index) => new Option(`From ${what} ${index + 1}`, String(id))),
    );
    // Between moving and firing, the ship and its aim stay.
    if (this.#piece && ready.includes(this.#piece)) return this.#show();
    const [foremost] = ready.toSorted(
      (a, b) => this.#nearestEnemy(a).far - this.#nearestEnemy(b).far,
    );
    this.#pick(foremost.id);
  }

  /** @param {number | undefined} id */
  #pick(id, look = true) {
    const piece = this.#ready().find((each) => each.id === id);
    if (!piece) return;
    this.#piece = piece;
    const [x, y] = piece.at;
    if (look) this.board.attend([x - NEARBY, y - NEARBY, x + NEARBY, y + NEARBY]);
    this.#aim(toward(piece.at, this.#nearestEnemy(piece).at), 0.5);
  }

  /**
   * @param {number} angle
   * @param {number} power
   */
  #aim(angle, power) {
    this.angle.valueAsNumber = Math.round(angle + 360) % 360;
    this.power.valueAsNumber = 100 * power;
    this.#show();
  }

  /** @param {Point} point */
  #tap(point) {
    const piece = this.#readyNear(point);
    if (piece && piece !== this.#piece) this.#pick(piece.id);
  }

  /**
   * The pull can begin anywhere, since a piece by the edge of the screen has no room behind it.
   * @param {Point} start
   * @returns {Stroke | undefined}
   */
  #press(start) {
    if (!this.#piece) return undefined;
    const grabbed = this.#readyNear(start);
    const before = this.chosen();
    const anchor = grabbed?.at ?? start;
    /** @param {Point} point */
    const move = (point) => {
      if (grabbed && grabbed !== this.#piece) this.#pick(grabbed.id, false);
      const pull = (distance(point, anchor) * this.board.camera.scale) / FULL_PULL_PIXELS;
      this.#aim(toward(point, anchor), Math.min(1, pull));
      this.#band.setAttribute("d", `M${anchor} ${point}`);
      this.#cone.append(this.#band);
    };
    return {
      move,
      end: () => this.#band.remove(),
      cancel: () => this.#band.isConnected && before && this.choose(before),
    };
  }

  /** @param {KeyboardEvent} event */
  #wrapAround(event) {
    const step = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -15,
      PageUp: 15,
    }[event.key];
    if (!step) return;
    event.preventDefault();
    this.#aim(this.angle.valueAsNumber + step, this.power.valueAsNumber / 100);
  }

  #show() {
    const [move, piece] = [this.chosen(), this.#piece];
    if (!move || !piece) return;
    const [possible, likely] = [this.prompt.cones.possible, this.prompt.cones.likely].map((ends) =>
      coneAt(ends, piece.at, move.angle, move.power),
    );
    const { pieces, barriers } = inTheWay(this.prompt, piece, possible);
    const own = pieces.filter((each) => each.own);
    this.#cone.replaceChildren(
      svg("path", { class: "possible", d: outline(possible, 0), "stroke-width": 1 }),
      svg("path", { class: "likely", d: outline(likely, 0), stroke: "none" }),
      svg("path", { class: "likely", d: outline(likely, likely.shortest), stroke: "none" }),
      ...this.#ready().map((each) => this.#ring(each, each === piece ? "picked" : "ready")),
      ...own.map((each) => this.#ring(each, "danger")),
    );
    this.pieces.value = String(piece.id);

    const bearing = BEARINGS[Math.round(move.angle / 45) % 8];
    this.angle.ariaValueText = `${move.angle} degrees, ${bearing}`;
    const targets = listed(
      pieces.filter((each) => !each.own).map(({ what }) => `an enemy ${what}`),
    );
    // A shot that stops at the edge loses nothing.
    const risks = barriers.filter((barrier) => move.action !== "fire" || barrier === "terrain");
    const dangers = listed([...own.map(({ what }) => `your own ${what}`), ...risks]);
    const doing = `${DOING[move.action]} ${bearing}${targets && `, at ${targets}`}.`;
    const advice = dangers ? `Careful: it may hit ${dangers}.` : "Pull back on the sheet to aim.";
    if (this.outcome.textContent !== `${doing} ${advice}`)
      this.outcome.textContent = `${doing} ${advice}`;
    this.outcome.classList.toggle("refused", Boolean(dangers));
  }

  /**
   * @param {Piece} piece
   * @param {string} role
   */
  #ring({ at: [cx, cy], what }, role) {
    return svg("circle", {
      class: role,
      cx,
      cy,
      r: this.prompt.radius[what] + 7,
      "stroke-width": 3,
    });
  }

  /** The pieces that can do what the player has said. */
  #ready() {
    const ids = this.#action ? this.prompt.actions[this.#action] : [];
    return this.prompt.pieces.filter(({ id }) => id !== undefined && ids.includes(id));
  }

  /** @param {Point} point */
  #readyNear(point) {
    const [nearest] = this.#ready().toSorted(
      (a, b) => distance(a.at, point) - distance(b.at, point),
    );
    const near = nearest && distance(nearest.at, point) * this.board.camera.scale < REACH_PIXELS;
    return near ? nearest : undefined;
  }

  /** @param {Piece} piece */
  #nearestEnemy(piece) {
    const enemies = this.prompt.pieces.filter(({ own }) => !own);
    const measured = enemies.map(({ at }) => ({ at, far: distance(at, piece.at) }));
    return measured.toSorted((a, b) => a.far - b.far)[0];
  }

  /** @param {Action} action */
  #radio(action) {
    return find(`[value=${action}]`, HTMLInputElement, this.board.controls);
  }
}

/** @param {string[]} things */
function listed(things) {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(new Set(things));
}
