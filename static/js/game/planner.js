/** Planning moves ahead, with the same controls that take a turn. */

import { post } from "../api.js";
import { find, toast } from "../dom.js";
import { refresh } from "../live.js";

/** @typedef {{seat: number, moves: any[], footing?: unknown}} Plan */

export class Planner {
  /** @type {(Plan & {prompt: any}) | undefined} The plan that is being drawn up. */
  draft;
  #busy = false;

  /**
   * @param {string} gameId
   * @param {() => Plan | null} saved
   * @param {() => void} changed
   */
  constructor(gameId, saved, changed) {
    this.url = `/api/v1/games/${gameId}/plan`;
    this.changed = changed;
    find("#turn").addEventListener("click", ({ target }) => {
      const plan = saved();
      if (plan && target instanceof Element && target.id === "plan-ahead") this.#begin(plan);
    });
    find("#undo-plan").onclick = () =>
      this.draft && this.#try(this.draft.seat, this.draft.moves.slice(0, -1));
    find("#leave-plan").onclick = () => this.leave();
    find("#save-plan").onclick = () => this.#save();
  }

  /** @param {any} move */
  add(move) {
    if (this.draft) this.#try(this.draft.seat, [...this.draft.moves, move]);
  }

  leave() {
    this.#show(undefined);
  }

  /** @param {Plan} plan */
  async #begin({ seat, moves }) {
    // A saved plan may no longer fit, if the car has been rammed.
    if (!(await this.#try(seat, moves)) && moves.length) await this.#try(seat, []);
  }

  /**
   * @param {number} seat
   * @param {any[]} moves
   */
  async #try(seat, moves) {
    const answer = await this.#post(`${this.url}/try`, { seat, moves });
    if (answer) this.#show({ seat, moves, ...answer });
    return Boolean(answer);
  }

  async #save() {
    if (!this.draft) return;
    const { seat, moves, footing } = this.draft;
    if (!(await this.#post(this.url, { seat, moves, footing }))) return;
    await refresh();
    this.leave();
  }

  /**
   * @param {string} url
   * @param {Plan} plan
   */
  async #post(url, plan) {
    if (this.#busy) return undefined;
    this.#busy = true;
    const { status, body } = await post(url, plan);
    this.#busy = false;
    if (status === 409) this.leave();
    return status === 200 ? body : toast(body.message);
  }

  /** @param {Planner["draft"]} draft */
  #show(draft) {
    const hadFocus = find("#turn").contains(document.activeElement);
    const count = draft?.moves.length ?? 0;
    this.draft = draft;
    find("#planning").hidden = !draft;
    find("#undo-plan", HTMLButtonElement).disabled = !count;
    find("#planned").textContent = count
      ? `${count} ${count === 1 ? "move" : "moves"} planned${draft?.prompt ? "" : ", to the finish"}. Not saved yet.`
      : "Your plan is secret. It plays by itself, and stops if a move would crash.";
    if (hadFocus) find("#turn").focus({ preventScroll: true });
    this.changed();
    if (draft) find("#planning").scrollIntoView({ block: "nearest" });
  }
}
