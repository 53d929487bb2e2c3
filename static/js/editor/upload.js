/** The upload page. The browser holds the file and its lines; the server keeps nothing. */

import { post } from "../api.js";
import { find, svg } from "../dom.js";
import { openInEditor } from "./handing_over.js";

/** @import { Point } from "../game/camera.js" */

const MOST_BYTES = 25 * 2 ** 20;
const MOST_TRIES = 12;
const LONGEST_WAIT_SECONDS = 10;

const [file, threshold, width] = ["#file", "#threshold", "#width"].map((id) =>
  find(id, HTMLInputElement),
);
const [kind, reading] = ["#kind", "#reading"].map((id) => find(id, HTMLSelectElement));
const sketch = find(".shapes", SVGSVGElement);
/** @type {{size: Point, shapes: {points: Point[], closed: boolean}[], document: any, threshold: number | null} | undefined} */
let drawing;
/** @type {any} */
let built;
let requests = 0;

/**
 * Posts to the API. Returns the answer's body, unless it is a refusal or a later request began.
 * @param {string} path
 * @param {unknown} body
 * @param {string} doing
 */
async function ask(path, body, doing) {
  const request = ++requests;
  say(doing);
  const send = () => post(`/api/v1/imports${path}`, body, { patience: 90_000 });
  let answer = await send();
  for (let tries = 0; tries < MOST_TRIES && isBusy(answer) && request === requests; tries++) {
    say("The site is busy. Waiting for a turn…");
    // At random, so that a whole class does not come back at the same moment.
    const milliseconds = 1000 * answer.body.retry_after * (1 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    if (request === requests) answer = await send();
  }
  if (request !== requests) return undefined;
  if (path.startsWith("?") && answer.status === 422)
    answer.body.message = "No good lines are left at that setting. Slide it back.";
  say(answer.status === 200 ? "" : answer.body.message, answer.status !== 200);
  return answer.status === 200 ? answer.body : undefined;
}

/**
 * Whether it was turned away for only a moment.
 * @param {{body: any}} answer
 */
function isBusy({ body }) {
  return body.retry_after <= LONGEST_WAIT_SECONDS;
}

/** @param {string} message */
function say(message, refused = false) {
  find("#progress").textContent = message;
  find("#progress").className = refused ? "note error" : "";
  find("#result").hidden = true;
  find("#trace").hidden = !(refused && file.files?.[0]?.type.startsWith("image/"));
}

async function read(query = "") {
  const chosen = file.files?.[0];
  if (!chosen) return;
  drawing = undefined;
  find("#for-shapes").hidden = true;
  find("#for-picture").hidden = !/^image\/(png|jpeg)/.test(chosen.type);
  if (chosen.size > MOST_BYTES) return say("The file is over 25 MB. Save a smaller one.", true);
  const answer = await ask(query, chosen, "Reading the file…");
  if (!answer) return;
  drawing = answer;
  find("#for-picture").hidden = answer.threshold === null;
  find("#for-game").hidden = Boolean(answer.document);
  threshold.value = answer.threshold ?? "";
  await (answer.document ? build() : suggest());
}

async function suggest() {
  if (!drawing) return;
  const choices = await ask(`/choices/${kind.value}`, drawing, "Looking at its lines…");
  showShapes(drawing, choices?.shapes ?? []);
  if (!choices) return;
  reading.value = choices.reading;
  width.value = choices.width;
  await build();
}

/**
 * @param {NonNullable<typeof drawing>} drawing
 * @param {number[]} chosen
 */
function showShapes({ size, shapes }, chosen) {
  sketch.setAttribute("viewBox", `-15 -15 ${size[0] + 30} ${size[1] + 30}`);
  sketch.replaceChildren();
  find("#shape-list").replaceChildren();
  for (const [index, { points, closed }] of shapes.entries()) {
    const box = Object.assign(document.createElement("input"), {
      type: "checkbox",
      value: index,
      checked: chosen.includes(index),
    });
    const label = Object.assign(document.createElement("label"), { className: "tick" });
    label.append(box, `${closed ? "Loop" : "Line"} ${index + 1}`);
    const [d, group] = [
      `M${points.join(" ")}${closed ? "Z" : ""}`,
      svg("g", { class: box.checked ? "chosen" : "" }),
    ];
    group.append(svg("path", { d }), svg("path", { d, class: "reach" }));
    group.onclick = () => box.click();
    box.onchange = () => {
      group.classList.toggle("chosen", box.checked);
      build();
    };
    sketch.append(group);
    find("#shape-list").append(label);
  }
  find("#for-shapes").hidden = false;
}

async function build() {
  find("#for-centre").hidden = reading.value !== "centre";
  const shapes = [...document.querySelectorAll("#shape-list :checked")].map((box) =>
    Number(box.getAttribute("value")),
  );
  const choices = { kind: kind.value, shapes, reading: reading.value, width: width.valueAsNumber };
  const answer = await ask("/build", { drawing, choices }, "Laying out the map…");
  if (!answer) return;
  built = answer.document;
  const picture = new DOMParser().parseFromString(answer.picture ?? "", "text/html");
  find("#picture").replaceChildren(...picture.body.children);
  /** @type {{level: string, message: string}[]} */
  const problems = answer.problems.slice(0, 6);
  find("#problems").replaceChildren(
    ...problems.map(({ level, message }) =>
      Object.assign(document.createElement("li"), { className: level, textContent: message }),
    ),
  );
  find("#result").hidden = false;
}

file.onchange = async () => {
  await read();
  // Scrolls to the outcome, which on a phone is below all of the choices.
  find(find("#result").hidden ? "#progress" : "#result").scrollIntoView({ block: "nearest" });
};
threshold.onchange = () => read(`?threshold=${threshold.value}`);
kind.onchange = suggest;
reading.onchange = width.onchange = build;
find("#go-on").onclick = () => openInEditor(built.kind, { document: built });
find("#trace button").onclick = () => openInEditor(kind.value, { picture: file.files?.[0] });
