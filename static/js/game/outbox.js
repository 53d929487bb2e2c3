/** A confirmed move, kept in the browser until the server has answered for it. */

import { post, signInUrl } from "../api.js";
import { find } from "../dom.js";
import { UNSENT } from "../unsent.js";

/** @import { Answer } from "../api.js" */
/** @typedef {{ply: number, seat: number, move: any, prompt: any}} Letter */

const RETRY_MS = 3_000;

export class Outbox {
  /** @type {Letter | null} */
  letter = null;
  #sending = false;
  #timer = 0;

  /**
   * @param {string} gameId
   * @param {(letter: Letter, answer: Answer) => Promise<void>} answered
   */
  constructor(gameId, answered) {
    this.url = `/api/v1/games/${gameId}/moves`;
    this.key = UNSENT + gameId;
    this.answered = answered;
    try {
      this.letter = JSON.parse(localStorage.getItem(this.key) ?? "null");
    } catch {
      // Storage is switched off, so a move lasts only as long as the page.
    }
  }

  /** @param {Letter | null} letter */
  hold(letter) {
    this.letter = letter;
    find("#pending").hidden = true;
    try {
      if (letter) localStorage.setItem(this.key, JSON.stringify(letter));
      else localStorage.removeItem(this.key);
    } catch {
      // As above.
    }
  }

  /** Sending twice is harmless: the server gives a repeat the first answer. */
  async send() {
    const { letter } = this;
    if (!letter || this.#sending) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    if (find("#pending").hidden) say("Sending your move…");
    const answer = await post(this.url, { ply: letter.ply, seat: letter.seat, move: letter.move });
    if (answer.status === 401 || answer.body.code === "csrf") {
      this.#sending = false;
      const link = Object.assign(document.createElement("a"), { href: signInUrl() });
      link.append("Sign in");
      return say("Your move is not sent yet. ", link, " and it will be.");
    }
    if (answer.status === 0 || answer.status === 429 || answer.status >= 500) {
      say("Your move is not sent yet. It is kept here, and will go as soon as it can.");
    } else {
      await this.answered(letter, answer);
    }
    this.#sending = false;
    if (this.letter)
      this.#timer = setTimeout(() => this.send(), this.letter === letter ? RETRY_MS : 0);
  }
}

/** @param {(string | Node)[]} words */
function say(...words) {
  find("#pending").hidden = false;
  find("#pending").replaceChildren(...words);
}
