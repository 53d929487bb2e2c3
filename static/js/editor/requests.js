/** The editor's requests, and the queue that keeps a slow answer from undoing a later change. */

import { post } from "../api.js";
import { find, toast } from "../dom.js";

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let waiting = 0;

export function isBusy() {
  return waiting > 0;
}

/**
 * Runs a task once all earlier ones have ended.
 * @param {() => unknown} task
 */
export function inTurn(task) {
  /** @param {number} change */
  const count = (change) => {
    waiting += change;
    find("#canvas").setAttribute("aria-busy", String(isBusy()));
  };
  count(1);
  const done = last.then(task).finally(() => count(-1));
  last = done.catch(() => {});
  return done.then(() => {});
}

/**
 * Posts to the API and returns the answer's body, or shows the refusal and returns nothing.
 * @param {string} path
 * @param {unknown} body
 */
export async function call(path, body) {
  const answer = await post(`/api/v1${path}`, body);
  if (answer.status === 200) return answer.body;
  toast(answer.body.message);
  return undefined;
}
