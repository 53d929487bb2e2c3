/** The new game form: shows only the seats in use, and advises on options and length. */

import { find, readJson } from "./dom.js";

/**
 * Field names and their values.
 * @type {{turns: number | null, forCrowds: Record<string, string>, simultaneous: Record<string, string>}}
 */
const advice = readJson("#map-advice");
const form = find("#new-game", HTMLFormElement);
const addSeat = find("#add-seat", HTMLButtonElement);
const seats = [...form.querySelectorAll(".seat-fields")].map((row) => ({
  row,
  who: find("[name^=who]", HTMLSelectElement, row),
  named: find(".named", HTMLElement, row),
}));

/** Options that the player has set, and that are therefore left alone. */
const chosen = new Set("returned" in form.dataset ? Object.keys(advice.forCrowds) : []);

/** @param {string} name */
function option(name) {
  return find(`[name=${name}]`, HTMLSelectElement, form);
}

function update() {
  for (const { row, who, named } of seats) {
    row.toggleAttribute("hidden", !who.value && !row.contains(document.activeElement));
    named.hidden = who.value !== "friend";
  }
  addSeat.hidden = seats.every(({ who }) => who.value);

  find("#custom-clock").hidden = option("clock").value !== "custom";

  const kinds = seats.map(({ who }) => who.value);
  const others = kinds.filter((kind) => kind === "friend" || kind === "link").length;
  const people = others + Number(kinds.includes("me"));
  const preselected = [];
  for (const [name, value] of Object.entries(advice.forCrowds)) {
    if (chosen.has(name)) continue;
    option(name).value = people >= 3 ? value : option(name).options[0].value;
    if (people >= 3) preselected.push(`“${option(name).selectedOptions[0].text}”`);
  }
  find("#advice").textContent = [
    kinds.includes("link") ? "You will get an invite link to send." : "",
    preselected.length ? `For a crowd, ${preselected.join(" and ")} are set under Options.` : "",
    people >= 2 ? estimate(people) : "",
  ].join(" ");
}

/** @param {number} people */
function estimate(people) {
  if (!advice.turns) return "";
  const together = Object.entries(advice.simultaneous).some(
    ([name, value]) => option(name).value === value,
  );
  // Taking turns, each waits half a day on average for the next to look in.
  const days = Math.round(advice.turns * (together ? 1 : people / 2));
  return `If everyone looks in once a day, it will take about ${days} days.`;
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) chosen.add(target.name);
  update();
});
addSeat.addEventListener("click", () => {
  const free = seats.find(({ who }) => !who.value);
  if (!free) return;
  free.who.value =
    seats.findLast(({ who }) => who.value && who.value !== "me")?.who.value ?? "link";
  update();
  free.who.focus();
});
addEventListener("pageshow", update);
update();
