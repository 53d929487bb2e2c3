/** The steps that can be undone and redone. */

/** @typedef {{steps: string[], at: number}} History Each step is a map's layout, as JSON. */

const MOST_STEPS = 200;

/**
 * The history with one more step, in place of those that were undone. The first is always kept.
 * @param {History} history
 * @param {string} step
 * @returns {History}
 */
export function withStep({ steps, at }, step) {
  const next = [steps[0], ...steps.slice(1, at + 1).slice(2 - MOST_STEPS), step];
  return { steps: next, at: next.length - 1 };
}

/**
 * The steps nearest to the present that fit into so many characters. The first, the last, the
 * present one and the one before it are always among them, so no trimming loses a drawing.
 * @param {History} history
 * @param {number} room
 * @returns {History}
 */
export function trimmed({ steps, at }, room) {
  const nearestFirst = [...steps.keys()].sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  const chosen = new Set([0, Math.max(0, at - 1), at, steps.length - 1]);
  let used = 0;
  for (const index of nearestFirst) {
    used += steps[index].length;
    if (used <= room) chosen.add(index);
  }
  const indices = [...chosen].sort((a, b) => a - b);
  return { steps: indices.map((index) => steps[index]), at: indices.indexOf(at) };
}
