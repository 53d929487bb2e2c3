/** The game page: hands each turn to the game's own module, and sends what it chooses. */

import { post } from "../api.js";
import { find, readJson, toast } from "../dom.js";
import { live, refresh } from "../live.js";
import { drawPlies } from "./animation.js";
import { Board } from "./board.js";
import { Outbox } from "./outbox.js";
import { Planner } from "./planner.js";
import { Replay } from "./replay.js";
import { keepTelling } from "./whereabouts.js";

/** @import { Answer } from "../api.js" */
/** @import { Box } from "./camera.js" */
/** @import { Letter } from "./outbox.js" */
/** @import { Plan } from "./planner.js" */

/** @typedef {(move: any) => Promise<Answer>} Preview Asks the server what a move would draw. */

/**
 * A mounted turn.
 * @typedef {object} Widget
 * @property {() => any} chosen The move that confirming would send, if there is one yet.
 * @property {Box} [focus] Where this turn happens, if the sheet does not say.
 * @property {(move: any) => void} [choose] Shows a move that was chosen earlier.
 */

/**
 * What static/js/kinds/KIND.js exports. `mount` finds the game's controls template in
 * `board.controls`, draws on `board.overlay`, and sets `board.hand`.
 * @typedef {object} Kind
 * @property {(board: Board, prompt: any, preview: Preview, planning: boolean) => Widget} mount
 * @property {(board: Board, moves: any[]) => void} [drawPlan] For games that can be planned ahead.
 * @property {boolean} [oneByOne] A ply changes what is already drawn, so each is shown in its turn.
 * @property {(move: any, before: any, after: any) => boolean} [sameOutcome] For games in which
 *   a rival can move first: whether a move still does what it did under the earlier prompt.
 */

/** @typedef {{id: string, kind: string, ply: number, since: number, seat: number | null, prompt: any, plan: Plan | null}} Facts */

/** Time to find the sheet, before it shows what has happened. */
const LEAD_IN_MS = 600;

/** @type {Facts} */
let facts = readJson("#facts script");
const board = new Board();
const replay = new Replay(board, facts.id, facts.ply, showControls);
const outbox = new Outbox(facts.id, answered);
const form = find("#move", HTMLFormElement);
drawPlies(board.drawing, facts.since, facts.ply, LEAD_IN_MS);

/** @type {Kind} */
const kind = await import(`../kinds/${facts.kind}.js`);
/** @type {Widget | undefined} */
let widget;
const planner = new Planner(facts.id, () => facts.plan, mountTurn);

/** @param {any} [move] One to show as chosen. */
function mountTurn(move) {
  const hadFocus = find("#turn").contains(document.activeElement);
  const { id, ply, plan } = facts;
  const { seat, prompt } = planner.draft ?? facts;
  find("#game").style.setProperty("--mover", `var(--seat-${seat ?? plan?.seat ?? 0})`);
  const preview = (/** @type {any} */ move) =>
    post(`/api/v1/games/${id}/preview`, { ply, seat, move });
  widget = board.mount(kind, prompt, preview, Boolean(planner.draft));
  if (plan) kind.drawPlan?.(board, (planner.draft ?? plan).moves);
  if (move) widget?.choose?.(move);
  showControls();
  if (hadFocus) focusTurn();
}

function showControls() {
  const { lookingBack } = replay;
  form.hidden = !widget || lookingBack;
  board.overlay.style.display = lookingBack ? "none" : "";
  board.take(!form.hidden && !outbox.letter);
  find("#looking-back").hidden = !lookingBack;
}

/** Someone playing by keyboard should not have to find the controls again on each turn. */
function focusTurn() {
  const control = board.controls.querySelector("[data-autofocus]:enabled");
  (control instanceof HTMLElement ? control : find("#turn")).focus({ preventScroll: true });
}

/**
 * @param {Letter} letter
 * @param {Answer} answer
 */
async function answered(letter, answer) {
  const accepted = answer.status === 200 || answer.status === 201;
  const overtaken = answer.body.code === "stale_ply";
  await refresh();
  // The move stays pending, and is sent again, until the page has caught up with the answer.
  if ((accepted || overtaken) && facts.ply === letter.ply) return;
  if (overtaken && stillStands(letter)) return outbox.hold({ ...letter, ply: facts.ply });
  outbox.hold(null);
  if (overtaken) toast("The game changed before your move arrived. Look again.");
  else if (!accepted) toast(answer.body.message);
  showControls();
  if (document.activeElement?.id === "turn") focusTurn();
}

/** @param {Letter} letter */
function stillStands({ ply, seat, move, prompt }) {
  // The seat may have moved from another device meanwhile, and come round again.
  const movedSince = document.querySelector(
    `#moves li:nth-child(n+${ply + 1}) [data-seat="${seat}"]`,
  );
  return !movedSince && facts.seat === seat && kind.sameOutcome?.(move, prompt, facts.prompt);
}

function catchUp() {
  const before = facts;
  facts = readJson("#facts script");
  if (facts.ply === before.ply) {
    const planChanged = JSON.stringify(facts.plan) !== JSON.stringify(before.plan);
    return planChanged && !planner.draft ? mountTurn() : undefined;
  }
  replay.extend(facts.ply, Boolean(kind.oneByOne));
  const news = [...document.querySelectorAll("#moves button")].slice(before.ply);
  const said = [...news, find("#status h1")].map((each) => each.textContent);
  find("#announcer").textContent = said.join(" ");
  if (planner.draft) return facts.plan ? board.attend(widget?.focus) : planner.leave();
  // A choice that is not confirmed yet survives a rival's move, unless that changes its outcome.
  const move = widget?.chosen();
  const letter = { ply: before.ply, seat: before.seat ?? -1, move, prompt: before.prompt };
  mountTurn(move && stillStands(letter) ? move : undefined);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const move = widget?.chosen();
  if (move && planner.draft) return planner.add(move);
  if (!move || facts.seat === null || outbox.letter) return;
  outbox.hold({ ply: facts.ply, seat: facts.seat, move, prompt: facts.prompt });
  find("#turn").focus({ preventScroll: true });
  showControls();
  outbox.send();
});
live.addEventListener("refreshed", () => {
  catchUp();
  outbox.send();
});

find("#loading").remove();
keepTelling(facts.id);
mountTurn(outbox.letter?.ply === facts.ply ? outbox.letter.move : undefined);
catchUp();
outbox.send();
