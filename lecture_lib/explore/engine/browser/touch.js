// Handles in the picture, by mouse, finger and keyboard.

import { element } from "./elements.js";
import { handleAt, middleOf, nearestSpot, nextSpot, setsAt } from "./geometry.js";
import { clamp, stepsTo, stopAt, stopsAround } from "./numbers.js";

/** @import { Box, Hand, Handle, Point } from "./types" */
/** @import { Picture, Sheet } from "./picture.js" */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const REACH = { mouse: 14, touch: 24 }; // pixels on the screen
const SLIP = 4; // further than this, a click has become a drag
const CURSORS = { drag: "grab", click: "pointer", hover: "crosshair" };

export class Touch {
  /** @param {Picture} picture @param {Hand} hand */
  constructor(picture, hand) {
    this.picture = picture;
    this.hand = hand;
    /** @type {Handle[]} */
    this.handles = [];
    this.gestures = 0;
    /** The handles as they were when the hand came down.
     * @type {{ sheet: Sheet, drag?: Handle, click?: Handle, path: Point[], moved: boolean } | null} */
    this.held = null;
    /** Where the arrow keys have got to, in each handle. @type {Map<string, Point>} */
    this.keyed = new Map();
    this.ring = element("div", { class: "lecture-ring" });
    const { panes } = picture;
    panes.addEventListener("pointerdown", (event) => this.down(event));
    panes.addEventListener("pointermove", (event) =>
      this.held ? this.dragged(event) : this.over(event),
    );
    panes.addEventListener("pointerup", () => this.up(true));
    panes.addEventListener("pointercancel", () => this.up(false));
    panes.addEventListener("pointerleave", () => this.ring.remove());
  }

  /** Give each handle an element, which takes the focus and keeps a finger from scrolling.
   * @param {Handle[]} handles */
  show(handles) {
    const usable = (/** @type {Handle} */ h) => this.hand.source.trace || h.spots || h.x || h.y;
    this.handles = handles.filter(
      (handle) => handle.area && usable(handle) && handle.spots?.length !== 0,
    );
    for (const sheet of this.picture.sheets) {
      const pads = /** @type {HTMLElement[]} */ ([...sheet.node.querySelectorAll("[data-handle]")]);
      const spare = new Map(pads.map((pad) => [pad.dataset.handle, pad]));
      for (const handle of this.handles) {
        const box = handle.grip ?? extentOf(handle);
        const [from, to] = [sheet.from, sheet.to].map((edge) => edge * this.picture.layers.width);
        if (box[2] < from || box[0] > to) continue;
        const pad =
          spare.get(handle.name) ?? sheet.node.appendChild(this.padFor(handle.name, sheet));
        spare.delete(handle.name);
        pad.ariaLabel = `${handle.hint} (${handle.name}). Use the arrow keys and Enter.`;
        pad.style.touchAction =
          handle.on !== "drag" ? "" : handle.x && !handle.y ? "pan-y pinch-zoom" : "none";
        this.place(pad, box, handle.grip ? 12 : 0);
      }
      spare.forEach((pad) => pad.remove());
    }
  }

  /** @param {string} name @param {Sheet} sheet */
  padFor(name, sheet) {
    const pad = element("div", { "data-handle": name, tabindex: 0, role: "application" });
    pad.addEventListener("keydown", (event) => this.key(event, name, sheet));
    pad.addEventListener("blur", () => this.ring.remove());
    return pad;
  }

  /** @param {HTMLElement} node @param {Box} box @param {number} least half its width and height */
  place(node, [left, top, right, bottom], least) {
    const { width, height } = this.picture.layers;
    const [dx, dy] = [right - left, bottom - top].map((side) => Math.max(least - side / 2, 0));
    const shares = [
      (top - dy) / height,
      1 - (right + dx) / width,
      1 - (bottom + dy) / height,
      (left - dx) / width,
    ];
    node.style.inset = shares.map((share) => `${100 * share}%`).join(" ");
  }

  /** @param {PointerEvent} event */
  under(event) {
    const sheet = this.picture.sheets.find(({ node }) =>
      node.contains(/** @type {Node} */ (event.target)),
    );
    if (!sheet) return null;
    const point = this.picture.pointAt(sheet, event);
    const pixels = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    const reach = (pixels * this.picture.layers.width) / sheet.node.getBoundingClientRect().width;
    const [drag, click, hover] = Object.keys(CURSORS).map((on) =>
      handleAt(
        this.handles.filter((handle) => handle.on === on),
        point,
        reach,
      ),
    );
    return { sheet, point, drag, click, hover };
  }

  /** @param {PointerEvent} event */
  over(event) {
    const { sheet, point, drag, click, hover } = this.under(event) ?? {};
    const handle = (drag?.grip && drag) || click || drag || hover;
    this.picture.panes.style.cursor = handle ? CURSORS[handle.on] : "";
    if (!sheet || !point || !handle) return this.ring.remove();
    this.encircle(sheet, handle.grip ?? handle.spots?.[nearestSpot(point, handle.spots)]);
    if (hover && event.pointerType !== "touch") this.apply(hover, [point], true);
    this.take(handle, point);
  }

  /** @param {PointerEvent} event */
  down(event) {
    const { sheet, point, drag, click, hover } = this.under(event) ?? {};
    if (event.button || !event.isPrimary || !sheet || !point || !(drag || click || hover)) return;
    event.preventDefault();
    this.picture.panes.setPointerCapture(event.pointerId);
    this.gestures += 1;
    this.held = { sheet, drag, click: click ?? hover, path: [point], moved: false };
    // A finger may only be starting to scroll, and a grip should not jump as it is taken.
    if (drag && !this.held.click && !drag.grip && event.pointerType !== "touch")
      this.apply(drag, [point]);
  }

  /** @param {PointerEvent} event */
  dragged(event) {
    if (!this.held || !event.isPrimary) return;
    const { sheet, drag, path } = this.held;
    const point = this.picture.pointAt(sheet, event);
    this.held.moved ||= Math.hypot(point[0] - path[0][0], point[1] - path[0][1]) > SLIP;
    if (!drag || !this.held.moved) return;
    this.ring.remove();
    this.picture.panes.style.cursor = "grabbing";
    path.push(point);
    this.apply(drag, path);
    this.take(drag, point);
  }

  /** @param {boolean} finished */
  up(finished) {
    const { drag, click, path, moved } = this.held ?? {};
    this.held = null;
    const handle = click ?? (drag?.grip ? undefined : drag);
    if (finished && !moved && handle && path) this.apply(handle, path);
  }

  /** @param {KeyboardEvent} event @param {string} name @param {Sheet} sheet */
  key(event, name, sheet) {
    const handle = this.handles.find((found) => found.name === name);
    const way = ARROWS[event.key];
    if (!handle?.area || event.shiftKey || !(way || event.key === "Enter" || event.key === " "))
      return;
    event.preventDefault();
    if (handle.x || handle.y) return way && this.nudge(handle, way);
    const { area, grip, spots, sets } = handle;
    const set = (sets ?? []).findIndex((values) => this.isSet(values));
    const start = grip
      ? middleOf(grip)
      : spots && set >= 0 && handle.on !== "click"
        ? middleOf(spots[set])
        : null;
    const from = start ?? this.keyed.get(name) ?? middleOf(spots?.[Math.max(set, 0)] ?? area);
    const [dx, dy] = way ?? [0, 0];
    /** @type {Point} */
    const free = [
      clamp(from[0] + 8 * dx, area[0], area[2]),
      clamp(from[1] + 8 * dy, area[1], area[3]),
    ];
    const spot = spots?.[nextSpot(spots, nearestSpot(from, spots), [dx, dy])];
    const to = spot ? middleOf(spot) : free;
    this.keyed.set(name, to);
    this.encircle(sheet, spot ?? [...to, ...to]);
    this.gestures += 1;
    if (!way || (handle.on !== "click" && (spots || grip))) this.apply(handle, [from, to]);
  }

  /** @param {Handle} handle @param {Point} way */
  nudge({ x, y }, [dx, dy]) {
    const ruler = dx ? x : y;
    const slider = ruler && this.hand.controls.get(ruler.control);
    if (!slider) return;
    const steps =
      stepsTo(slider, this.hand.values[slider.name]) +
      (dx || dy) * Math.sign(ruler.ends[1] - ruler.ends[0]);
    this.hand.move({ [slider.name]: stopAt(slider, steps) });
  }

  /** @param {import("./types").Values} values */
  isSet(values) {
    return Object.entries(values).every(
      ([name, value]) => `${value}` === `${this.hand.values[name]}`,
    );
  }

  /** @param {Handle} handle @param {Point[]} path */
  apply(handle, path, passing = false) {
    const values = setsAt(handle, path[path.length - 1], this.hand.controls);
    if (!values) this.hand.source.trace?.(handle.name, [...path], this.gestures);
    else if (!this.isSet(values)) this.hand.move(values, passing);
  }

  /** Say which frames this handle may soon need. @param {Handle} handle @param {Point} point */
  take({ x, y, spots, sets }, point) {
    this.hand.take(() => {
      const slider = !(x && y) && this.hand.controls.get((x ?? y)?.control ?? "");
      if (slider) return stopsAround(slider, this.hand.values[slider.name]);
      const gaps = (spots ?? [])
        .map(middleOf)
        .map(([u, v]) => Math.hypot(u - point[0], v - point[1]));
      return [...gaps.keys()]
        .sort((a, b) => gaps[a] - gaps[b])
        .slice(0, 100)
        .map((n) => sets?.[n] ?? {});
    });
  }

  /** @param {Sheet} sheet @param {Box | undefined} box */
  encircle(sheet, box) {
    if (!box) return this.ring.remove();
    this.place(this.ring, box, 8);
    this.ring.style.borderRadius = box[0] === box[2] && box[1] === box[3] ? "50%" : "";
    if (this.ring.parentNode !== sheet.node) sheet.node.append(this.ring);
  }
}

/** The box round all that can be taken. @param {Handle} handle @returns {Box} */
function extentOf({ area, spots, boxed }) {
  if (!boxed || !spots) return area ?? [0, 0, 0, 0];
  return spots.reduce((a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[2], b[2]),
    Math.max(a[3], b[3]),
  ]);
}
