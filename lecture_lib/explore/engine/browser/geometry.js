// Which handle is under the hand, and what it sets there. `handles.py` is the same in Python.

import { clamp, stepsTo, stopAt } from "./numbers.js";

/** @import { Box, Control, Handle, Point, Values } from "./types" */

/** @param {Box} box @returns {Point} */
export const middleOf = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

/** @param {Point} point @param {Box} box */
const gapTo = ([x, y], [left, top, right, bottom]) =>
  Math.hypot(x - clamp(x, left, right), y - clamp(y, top, bottom));

/** @param {Point} point @param {Box[]} spots */
export function nearestSpot(point, spots) {
  const gaps = spots.map((spot) => gapTo(point, spot));
  return gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b), Infinity));
}

/** The nearest grip or box within `reach`, or else the handle that has the whole panel.
 * @param {Handle[]} handles @param {Point} point @param {number} reach */
export function handleAt(handles, point, reach) {
  let [best, least] = [/** @type {Handle | undefined} */ (undefined), Infinity];
  for (const handle of handles) {
    const { area, grip, spots, boxed } = handle;
    if (!area || spots?.length === 0) continue;
    const box = grip ?? (boxed && spots ? spots[nearestSpot(point, spots)] : null);
    const allowed = !box ? 4 : box[0] === box[2] || box[1] === box[3] ? reach : reach / 6;
    const gap = gapTo(point, box ?? area);
    const rank = box ? gap : reach + 1 + gap;
    if (gap <= allowed && rank <= least) [best, least] = [handle, rank];
  }
  return best;
}

/** Nothing, for a handle that only a kernel can follow.
 * @param {Handle} handle @param {Point} point @param {Map<string, Control>} controls
 * @returns {Values | undefined} */
export function setsAt({ area, x, y, spots, sets }, point, controls) {
  if (spots) return sets?.[nearestSpot(point, spots)];
  if (!area || !(x || y)) return undefined;
  /** @type {Values} */
  const values = {};
  [x, y].forEach((ruler, axis) => {
    const slider = ruler && controls.get(ruler.control);
    if (!slider) return;
    const share = (point[axis] - area[axis]) / (area[axis + 2] - area[axis]);
    const [from, to] = ruler.ends;
    const value = ruler.log ? from * (to / from) ** share : from + (to - from) * share;
    values[slider.name] = stopAt(slider, stepsTo(slider, value));
  });
  return values;
}

/** The spot that an arrow key leads to, or else the same one.
 * @param {Box[]} spots @param {number} from @param {Point} way */
export function nextSpot(spots, from, [dx, dy]) {
  const [x, y] = middleOf(spots[from]);
  const costs = spots.map(middleOf).map(([u, v]) => {
    const [along, across] = [(u - x) * dx + (v - y) * dy, Math.abs((u - x) * dy - (v - y) * dx)];
    return along > 0.01 ? along + 3 * across : Infinity;
  });
  const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
  return least < Infinity ? costs.indexOf(least) : from;
}
