/** A step of a lesson: the game's own module takes the moves, and the server judges them. */

import { post } from "../api.js";
import { find, readDrawing, readJson, toast } from "../dom.js";
import { drawPlies } from "./animation.js";
import { Board } from "./board.js";
import { tell } from "./whereabouts.js";

/** @import { Kind, Widget } from "./page.js" */

/** @type {{kind: string, number: number, seat: number, prompt: any}} */
const facts = readJson("#facts");
const url = `/api/v1/lessons/${facts.kind}/${facts.number}`;
const board = new Board(false);
const opening = board.drawing;
const atFirst = [...document.querySelectorAll("#whereabouts li")].map((each) => each.textContent);
const form = find("#move", HTMLFormElement);
/** @type {Kind} */
const kind = await import(`../kinds/${facts.kind}.js`);
/** @type {unknown[]} */
let moves = [];
/** @type {Widget | undefined} */
let widget;

/**
 * @param {SVGSVGElement} drawing
 * @param {any} prompt
 * @param {{passed: boolean | null, text: string, whereabouts: string[]}} outcome
 */
function show(drawing, prompt, { passed, text, whereabouts }) {
  board.frame.replaceChildren(drawing);
  board.adopt();
  const preview = (/** @type {any} */ move) => post(`${url}/preview`, { move });
  widget = board.mount(kind, prompt, preview);
  board.take(Boolean(widget));
  board.stepBack();
  form.hidden = !widget;
  tell(whereabouts);
  find("#verdict").textContent = text;
  find("#passed").hidden = passed !== true;
  find("#failed").hidden = passed !== false;
}

function begin() {
  moves = [];
  show(opening, facts.prompt, { passed: null, text: "", whereabouts: atFirst });
}

function focusWhatIsNext() {
  const next = "#controls [data-autofocus]:enabled, #turn > :not(#move, [hidden]) .primary";
  /** @type {HTMLElement | null} */ (document.querySelector(next))?.focus({ preventScroll: true });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const move = widget?.chosen();
  if (!move) return;
  board.take(false);
  const { status, body } = await post(url, { moves: [...moves, move] });
  board.take(true);
  if (status !== 200) return toast(body.message);
  moves.push(move);
  show(readDrawing(body.picture), body.prompt, body);
  drawPlies(board.drawing, body.ply - 1, body.ply);
  focusWhatIsNext();
});
find("#failed button").onclick = () => {
  begin();
  focusWhatIsNext();
};
find("#game").style.setProperty("--mover", `var(--seat-${facts.seat})`);
begin();
