/** SpaceWars' turn: choose an action, pick the piece, and pull back to aim. */

import { find, svg } from "../dom.js";
import { distance } from "../game/gestures.js";
import { coneAt, outline, piecesMet, raysOf, toward } from "./spacewars-cone.js";

/** @import { Board } from "../game/board.js" */
/** @import { Point } from "../game/camera.js" */
/** @import { Stroke } from "../game/gestures.js" */
/** @import { Widget } from "../game/page.js" */
/** @import { Action, Piece, Prompt } from "./spacewars-cone.js" */

/** @typedef {{action: Action, from: number, angle: number, power: number}} Move */

const REACH_PIXELS = 28;
const FULL_PULL_PIXELS = 130;
const NEARBY = 270;
const SWERVES = [0, 15, -15, 30, -30, 45, -45, 60, -60, 90, -90];
const CONFIRM = { launch: "Launch a ship", move: "Move this ship", fire: "Fire!" };
const DOING = {
  launch: "A new ship flies",
  move: "This ship flies",
  fire: "The ship stays and fires",
};
const BEARINGS = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];

export const oneByOne = true;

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
  #aimed = false;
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
    const declared = Boolean(this.#action);
    this.#action = action;
    find(".flicking", HTMLElement, controls).className = `flicking ${action}`;
    find("[type=submit]", HTMLElement, controls).textContent = CONFIRM[action];
    this.#cone.setAttribute("class", `cone ${action}`);
    const ready = this.#ready();
    this.pieces.replaceChildren(
      ...ready.map(({ what, id }, index) => new Option(`From ${what} ${index + 1}`, String(id))),
    );
    // Switching between Move and Fire keeps the ship and its aim.
    if (this.#piece && ready.includes(this.#piece))
      return declared ? this.#show() : this.#pick(this.#piece.id);
    const [foremost] = [...ready].sort(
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
    this.#aim(this.#firstAim(piece), 0.5);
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
    const pieces = this.#action
      ? this.#ready()
      : this.prompt.pieces.filter(({ own, id }) => own && id !== undefined);
    const piece = this.#nearest(pieces, point);
    if (!piece || piece === this.#piece) return;
    if (this.#action) return this.#pick(piece.id);
    this.#piece = piece;
    this.#cone.replaceChildren(this.#ring(piece, "picked"));
    this.outcome.textContent = `Now say what this ${piece.what} does, with the buttons above.`;
  }

  /**
   * Starts aiming. The drag can begin anywhere: a piece by the screen's edge has no room behind it.
   * @param {Point} start
   * @returns {Stroke | undefined}
   */
  #press(start) {
    if (!this.#action) return undefined;
    const grabbed = this.#nearest(this.#ready(), start);
    const before = this.chosen();
    /** @param {Point} point */
    const move = (point) => {
      if (grabbed && grabbed !== this.#piece) this.#pick(grabbed.id, false);
      const pull = (distance(point, start) * this.board.camera.scale) / FULL_PULL_PIXELS;
      this.#aimed = true;
      this.#aim(toward(point, start), Math.min(1, pull));
      this.#band.setAttribute("d", `M${start} ${point}`);
      this.#cone.append(this.#band);
    };
    return {
      move,
      end: () => {
        this.#band.remove();
        find("[type=submit]", HTMLElement, this.board.controls).focus({ preventScroll: true });
      },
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
    const { cone, rays, met } = this.#survey(piece, move.angle, move.power);
    const likely = coneAt(this.prompt.cones.likely, piece.at, move.angle, move.power);
    const likelyRays = raysOf(this.prompt, likely);
    const own = met.filter((each) => each.own);
    this.#cone.replaceChildren(
      svg("path", { class: "possible", d: outline(rays, 0), "stroke-width": 1 }),
      svg("path", { class: "likely", d: outline(likelyRays, 0), stroke: "none" }),
      svg("path", { class: "likely", d: outline(likelyRays, likely.shortest), stroke: "none" }),
      ...this.#ready().map((each) => this.#ring(each, each === piece ? "picked" : "ready")),
      ...own.map(warningSign),
    );
    this.pieces.value = String(piece.id);

    const bearing = BEARINGS[Math.round(move.angle / 45) % 8];
    this.angle.ariaValueText = `${move.angle} degrees, ${bearing}`;
    const flying = move.action !== "fire";
    const targets = listed(met.filter((each) => !each.own).map(({ what }) => `an enemy ${what}`));
    // The edge is no danger to a shot, which only stops there.
    const barriers = rays.flatMap(({ barrier }) =>
      barrier && (flying || barrier === "terrain") ? [barrier] : [],
    );
    const dangers = listed([...own.map(({ what }) => `your own ${what}`), ...barriers]);
    const odds = rays.every(({ reach }) => reach < cone.shortest) ? "will" : "may";
    const next = this.#aimed ? "Confirm to flick." : "Pull back on the sheet to aim.";
    const warning = `Careful: it ${odds} ${flying ? "be lost on" : "hit"} ${dangers}.`;
    const words = `${DOING[move.action]} ${bearing}${targets && `, at ${targets}`}. ${dangers ? warning : next}`;
    if (this.outcome.textContent !== words) this.outcome.textContent = words;
    this.outcome.classList.toggle("careful", Boolean(dangers));
  }

  /**
   * @param {Piece} piece
   * @param {number} angle
   * @param {number} power
   */
  #survey(piece, angle, power) {
    const cone = coneAt(this.prompt.cones.possible, piece.at, angle, power);
    const rays = raysOf(this.prompt, cone);
    return { cone, rays, met: piecesMet(this.prompt, piece, rays) };
  }

  /**
   * Returns the angle to start with: towards the nearest enemy, or as nearly as is safe.
   * @param {Piece} piece
   */
  #firstAim(piece) {
    const straight = toward(piece.at, this.#nearestEnemy(piece).at);
    const angles = SWERVES.map((swerve) => straight + swerve);
    const safe = angles.find((angle) => {
      const { rays, met } = this.#survey(piece, angle, 0.5);
      return !rays.some(({ barrier }) => barrier) && !met.some(({ own }) => own);
    });
    return safe ?? straight;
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

  /** The pieces that can take the chosen action. */
  #ready() {
    const ids = this.#action ? this.prompt.actions[this.#action] : [];
    return this.prompt.pieces.filter(({ id }) => id !== undefined && ids.includes(id));
  }

  /**
   * @param {Piece[]} pieces
   * @param {Point} point
   */
  #nearest(pieces, point) {
    const [nearest] = [...pieces].sort((a, b) => distance(a.at, point) - distance(b.at, point));
    if (!nearest) return undefined;
    const reach = Math.max(
      REACH_PIXELS / this.board.camera.scale,
      this.prompt.radius[nearest.what],
    );
    return distance(nearest.at, point) < reach ? nearest : undefined;
  }

  /** @param {Piece} piece */
  #nearestEnemy(piece) {
    const enemies = this.prompt.pieces.filter(({ own }) => !own);
    const measured = enemies.map(({ at }) => ({ at, far: distance(at, piece.at) }));
    return measured.sort((a, b) => a.far - b.far)[0];
  }

  /** @param {Action} action */
  #radio(action) {
    return find(`[value=${action}]`, HTMLInputElement, this.board.controls);
  }
}

/** @param {Piece} piece */
function warningSign({ at: [x, y] }) {
  const sign = svg("text", { class: "endangered", x, y: y - 16, "stroke-width": 6 });
  sign.append("!");
  return sign;
}

/** @param {string[]} things */
function listed(things) {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(new Set(things));
}
