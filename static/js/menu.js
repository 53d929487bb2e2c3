/** Closes the header's menu as a menu does: on Escape, or on a tap or a focus outside it. */

import { find } from "./dom.js";

export function wireMenu() {
  const menu = find("#site-menu", HTMLDetailsElement);
  for (const sign of ["pointerdown", "focusin"]) {
    addEventListener(sign, ({ target }) => {
      if (!(target instanceof Node && menu.contains(target))) menu.open = false;
    });
  }
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    find("summary", HTMLElement, menu).focus();
  };
}
