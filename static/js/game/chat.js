/** Sends a chat message. What was typed stays in the field until the server has it. */

import { post } from "../api.js";
import { find, readJson, toast } from "../dom.js";
import { refresh } from "../live.js";

const form = document.querySelector("#say");

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = find("input", HTMLInputElement, form);
  if (field.readOnly) return;
  field.readOnly = true;
  const answer = await post(`/api/v1/games/${readJson("#facts script").id}/chat`, {
    text: field.value,
  });
  field.readOnly = false;
  if (answer.status === 201) field.value = "";
  else toast(answer.body.message);
  refresh();
});
