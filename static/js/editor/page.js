/** The editor: hands gestures to a game's tools, has the server check the result, and saves it. */

import { isUnsettled, newKey, post } from "../api.js";
import { find, readJson, toast } from "../dom.js";
import { distance, watchGestures } from "../game/gestures.js";
import { Canvas } from "./canvas.js";
import { densely, fine, partAt } from "./parts.js";
import { keepTracing, keptTracing } from "./tracing.js";
import { Work } from "./work.js";

/** @import { Point } from "../game/camera.js" */
/** @import { Stroke } from "../game/gestures.js" */
/** @import { Problem } from "./canvas.js" */
/** @import { Hand, Kind } from "./parts.js" */

const REACH_PIXELS = 22;
const BEND_PIXELS = 60;
const MOST_PROBLEMS = 6;

const start = readJson("#start");
/** @type {Kind} */
const kind = await import(`./${start.kind}.js`);
const heading = { format: 1, kind: start.kind, title: "Untitled", credit: start.name };
const work = new Work(
  { ...start.draft, document: { ...heading, ...kind.blank(), ...start.draft.document } },
  start.base,
);
const canvas = new Canvas(kind);
const tools = find("#tools", HTMLFormElement);
const details = find("#details", HTMLFormElement);
let selected = -1;
let checks = 0;

/**
 * Posts to the API and returns the answer's body, or shows the refusal and returns nothing.
 * @param {string} path
 * @param {unknown} body
 */
async function call(path, body) {
  const answer = await ask(path, body);
  return answer.status === 200 || answer.status === 201 ? answer.body : undefined;
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {string} [key]
 */
async function ask(path, body, key) {
  canvas.frame.setAttribute("aria-busy", "true");
  const answer = await post(`/api/v1${path}`, body, { key });
  canvas.frame.setAttribute("aria-busy", "false");
  if (answer.status !== 200 && answer.status !== 201) toast(answer.body.message);
  return answer;
}

/**
 * Saves, and returns the map. An earlier save that got no answer goes first: it may have made the
 * map that this one should revise.
 * @returns {Promise<any>}
 */
async function save() {
  work.unanswered ??= { key: newKey(), draft: structuredClone(work.draft) };
  work.keep();
  const { key, draft } = work.unanswered;
  const answer = await ask("/drafts", draft, key);
  if (isUnsettled(answer)) return undefined;
  const changedSince = JSON.stringify(draft) !== JSON.stringify(work.draft);
  work.unanswered = undefined;
  if (answer.status === 200) work.saved(answer.body.slug, `${answer.body.url}edit/`);
  else work.keep();
  if (changedSince) return save();
  return answer.status === 200 ? answer.body : undefined;
}

/** @param {any} map */
function replace(map) {
  work.draft.document = { ...kind.blank(), ...map, title: work.map.title, credit: work.map.credit };
  selected = -1;
}

function changed() {
  work.commit();
  show();
}

async function show() {
  canvas.draw(work.map, selected);
  find("#undo", HTMLButtonElement).disabled = !work.canUndo;
  find("#redo", HTMLButtonElement).disabled = !work.canRedo;
  find("#delete", HTMLButtonElement).disabled = selected < 0;
  const check = ++checks;
  const missing = kind.isEmpty(work.map) ? "" : kind.missing?.(work.map);
  const answer =
    missing === undefined ? await post("/api/v1/drafts/check", { document: work.map }) : undefined;
  if (check !== checks) return;
  const remark = answer ? `It could not be checked. ${answer.body.message}` : missing;
  /** @type {Problem[]} */
  let problems = remark ? [{ level: "warning", message: remark, at: null }] : [];
  if (answer?.status === 200) problems = answer.body.slice(0, MOST_PROBLEMS);
  canvas.showProblems(problems);
  find("#problems").replaceChildren(
    ...problems.map(({ level, message }) =>
      Object.assign(document.createElement("li"), { className: level, textContent: message }),
    ),
  );
}

/** @param {(hand: Hand) => unknown} use */
async function useTool(use) {
  await use({
    get map() {
      return work.map;
    },
    settings: new FormData(tools),
    async ask(tool, args) {
      const answer = await call(`/drafts/tools/${tool}`, { document: work.map, arguments: args });
      if (answer) replace(answer.document);
      return Boolean(answer);
    },
    pick: pickTool,
  });
  selected = -1;
  canvas.showStroke([]);
  changed();
}

/**
 * Drags the part under the point: all of it, or the stretch that is near.
 * @param {Point} from
 * @param {boolean} bending
 * @returns {Stroke | undefined}
 */
function drag(from, bending) {
  const index = partAt(kind.parts(work.map), from, REACH_PIXELS / canvas.camera.scale);
  const part = kind.parts(work.map)[index];
  if (!part) return undefined;
  const reach = BEND_PIXELS / canvas.camera.scale;
  /** @type {Point[] | undefined} */
  let before;
  /** @param {Point} to */
  const move = (to) => {
    if (!before && bending && part.points.length > 2)
      part.points.splice(0, Infinity, ...densely(part, reach / 4));
    before ??= structuredClone(part.points);
    for (const [each, [x, y]] of before.entries()) {
      const pull = bending
        ? Math.cos((Math.min(1, distance([x, y], from) / reach) * Math.PI) / 2) ** 2
        : 1;
      const moved = fine([x + (to[0] - from[0]) * pull, y + (to[1] - from[1]) * pull]);
      part.points[each].splice(0, 2, ...(part.onGrid ? moved.map(Math.round) : moved));
    }
    selected = index;
    canvas.draw(work.map, selected);
  };
  return { move, end: changed, cancel: () => before && travel(0) };
}

/** @param {number} steps */
function travel(steps) {
  work.travel(steps);
  selected = -1;
  show();
}

function removeSelected() {
  kind.parts(work.map)[selected]?.remove();
  selected = -1;
  changed();
}

/** @param {string} name */
function pickTool(name) {
  find(`[name=tool][value=${name}]`, HTMLInputElement, tools).checked = true;
  find("#hint").textContent = chosenTool().dataset.hint ?? "";
}

function chosenTool() {
  return find("[name=tool]:checked", HTMLInputElement, tools);
}

watchGestures(canvas.camera, () => {
  const name = chosenTool().value;
  const { tap, stroke } = kind.tools[name] ?? {};
  return {
    tap(point) {
      if (tap) return void useTool((hand) => tap(hand, point));
      selected = partAt(kind.parts(work.map), point, REACH_PIXELS / canvas.camera.scale);
      show();
    },
    press(point) {
      if (!stroke) return tap ? undefined : drag(point, name === "reshape");
      const points = [point];
      return {
        move: (to) => points.push(to) && canvas.showStroke(points),
        end: () => void useTool((hand) => stroke(hand, points)),
        cancel: () => canvas.showStroke([]),
      };
    },
  };
});

tools.onchange = ({ target }) => {
  const { adjust } = kind;
  if (target === chosenTool()) pickTool(chosenTool().value);
  else if (adjust) useTool(adjust);
};
tools.onsubmit = (event) => event.preventDefault();
find("#undo").onclick = () => travel(-1);
find("#redo").onclick = () => travel(1);
find("#delete").onclick = removeSelected;
find("#zoom-in").onclick = () => canvas.camera.zoomBy(1.5);
find("#zoom-out").onclick = () => canvas.camera.zoomBy(1 / 1.5);
find("#clear").onclick = () => {
  replace(heading);
  changed();
};
addEventListener("keydown", (event) => {
  if (event.target instanceof Element && event.target.closest("#details, #seed")) return;
  if (event.key === "Delete" || event.key === "Backspace") removeSelected();
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z")
    travel(event.shiftKey ? 1 : -1);
});

const seed = find("#seed", HTMLInputElement);
seed.onchange = async () => {
  const answer = await call("/drafts/generate", { kind: start.kind, seed: seed.valueAsNumber });
  if (answer) replace(answer.document);
  changed();
};
document.querySelector("#surprise")?.addEventListener("click", () => {
  seed.valueAsNumber = Math.floor(Math.random() * 1e6);
  seed.dispatchEvent(new Event("change"));
});

const tracing = find("#tracing", HTMLInputElement);
tracing.onchange = async () => {
  const picture = await keepTracing(location.pathname + location.search, tracing.files?.[0]);
  if (!picture && tracing.files?.length) toast("That is not a picture. Choose a PNG or a JPEG.");
  canvas.trace(picture);
};
find("#untrace").onclick = () => {
  tracing.value = "";
  tracing.dispatchEvent(new Event("change"));
};
canvas.trace(keptTracing(location.pathname + location.search));

for (const name of ["title", "credit", "description", "licence"]) {
  const field = /** @type {HTMLInputElement} */ (details.elements.namedItem(name));
  /** @returns {any} */
  const owner = () => (name in heading ? work.map : work.draft);
  field.value = owner()[name] ?? field.value;
  field.oninput = () => {
    owner()[name] = field.value;
    work.keep();
  };
}

let saving = false;
/** @type {{tested: string, key: string} | undefined} A request for a test game that got no answer. */
let testDrive;
details.onsubmit = async (event) => {
  event.preventDefault();
  if (saving || canvas.frame.getAttribute("aria-busy") === "true") return;
  const missing = kind.isEmpty(work.map) ? "Draw something first." : kind.missing?.(work.map);
  if (missing) return toast(missing);
  saving = true;
  const map = await save();
  saving = Boolean(map);
  if (!map) return;
  if (event.submitter?.getAttribute("name") !== "test") return location.assign(map.url);
  const seats = [{ user: start.name }, ...Array(map.seats[0] - 1).fill({ bot: "easy" })];
  const order = { map: map.slug, seats, draft: true, clock: "none" };
  const tested = JSON.stringify(work.map);
  if (testDrive?.tested !== tested) testDrive = { tested, key: newKey() };
  const answer = await ask("/games", order, testDrive.key);
  if (!isUnsettled(answer)) testDrive = undefined;
  saving = answer.status === 201;
  if (saving) location.assign(answer.body.url);
};
addEventListener("pageshow", () => {
  saving = false;
});

pickTool(kind.isEmpty(work.map) ? chosenTool().value : "select");
if (work.restored) {
  const newer = work.restored === "stale" ? " The map has been saved elsewhere since." : "";
  toast(`This is your unsaved work.${newer} Undo goes back to how it began.`);
}
show();
