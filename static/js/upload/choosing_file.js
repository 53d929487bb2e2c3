/** The ways in which a file arrives: the picker, the camera, a drop and a paste. */

import { find } from "../dom.js";

/** @param {(file: File) => void} onFile */
export function watchForFile(onFile) {
  for (const field of ["#file", "#camera"].map((id) => find(id, HTMLInputElement))) {
    field.onchange = () => {
      const file = field.files?.[0];
      // So that choosing the same file again, perhaps changed, counts too.
      field.value = "";
      if (file) onFile(file);
    };
  }
  /** @type {(event: Event, given: DataTransfer | null) => void} */
  const take = (event, given) => {
    if (!given?.files.length) return;
    event.preventDefault();
    onFile(given.files[0]);
  };
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
}
