/** Draws the latest moves on to the sheet, one after the other. */

const PLY_MS = 450;
const ALL_MS = 2500;

/**
 * @param {SVGSVGElement} drawing
 * @param {number} since The first ply that is new.
 * @param {number} until The ply after the last.
 */
export function drawPlies(drawing, since, until) {
  if (since >= until || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const each = Math.min(PLY_MS, ALL_MS / (until - since));
  for (const item of drawing.querySelectorAll("[data-ply]")) {
    const delay = (Number(item.getAttribute("data-ply")) - since) * each;
    if (delay < 0) continue;
    if (isPlainLine(item)) {
      const length = item.getTotalLength();
      const strokeDasharray = `${length} ${2 * length}`;
      const frames = [
        { strokeDasharray, strokeDashoffset: 1.5 * length, offset: 0 },
        { strokeDasharray, strokeDashoffset: length, offset: 0.001 },
        { strokeDasharray, strokeDashoffset: 0 },
      ];
      item.animate(frames, { delay, duration: each * 0.8, fill: "backwards", easing: "ease-out" });
    } else {
      const timing = { delay: delay + each * 0.6, duration: each * 0.4 };
      item.animate([{ opacity: 0, offset: 0 }], { ...timing, fill: "backwards" });
    }
  }
}

/**
 * @param {Element} item
 * @returns {item is SVGPathElement}
 */
function isPlainLine(item) {
  return item.matches("path[stroke]:not([fill], [stroke-dasharray])");
}
