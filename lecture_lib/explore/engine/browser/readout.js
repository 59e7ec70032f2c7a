// The words under the picture, some of which can be clicked or hovered over.

import { element } from "./elements.js";
import { ARROWS } from "./touch.js";

/** @import { Frame, Hand, Handle } from "./types" */

export class Readout {
  /** @param {number} lines @param {Hand} hand */
  constructor(lines, hand) {
    this.hand = hand;
    this.html = "";
    /** @type {Handle[]} */
    this.handles = [];
    this.words = element("div");
    this.node = element(
      "div",
      { class: "lecture-readout tex2jax_ignore mathjax_ignore" },
      this.words,
    );
    this.node.style.minHeight = `${1.45 * lines}em`;
    this.node.addEventListener("click", (event) => this.use(event.target, false));
    this.node.addEventListener(
      "pointermove",
      (event) => event.pointerType !== "touch" && this.use(event.target, true),
    );
    this.node.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {Frame} frame */
  show({ html, handles }) {
    this.handles = handles;
    if (html === this.html) return;
    const focused = this.words.contains(document.activeElement)
      ? this.found(document.activeElement)
      : null;
    this.words.innerHTML = this.html = html;
    for (const { name } of handles) {
      const parts = this.partsOf(name);
      parts.forEach((part, n) => Object.assign(part, { role: "button", tabIndex: n ? -1 : 0 }));
      if (focused?.handle.name === name)
        parts[Math.min(focused.spot, parts.length - 1)]?.focus({ preventScroll: true });
    }
  }

  /** @param {string} name */
  partsOf(name) {
    return [...this.words.querySelectorAll("span")].filter((part) => part.dataset.handle === name);
  }

  /** @param {EventTarget | null} target */
  found(target) {
    const part = /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (target)?.closest("[data-spot]")
    );
    const handle = this.handles.find(({ name }) => name === part?.dataset.handle);
    return part && handle?.sets
      ? { part, handle, sets: handle.sets, spot: Number(part.dataset.spot) }
      : null;
  }

  /** @param {EventTarget | null} target @param {boolean} passing */
  use(target, passing) {
    const { handle, sets, spot = 0 } = this.found(target) ?? {};
    if (!handle || !sets) return;
    if (!passing || handle.on === "hover") this.hand.move(sets[spot], passing);
    this.hand.take(() => [
      ...sets.slice(spot, spot + 40),
      ...sets.slice(Math.max(spot - 40, 0), spot).reverse(),
    ]);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const found = this.found(event.target);
    const way = ARROWS[event.key];
    if (!found || event.shiftKey || !(way || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!way) return this.use(found.part, false);
    const parts = this.partsOf(found.handle.name);
    const next = parts[parts.indexOf(found.part) + way[0] + way[1]];
    next?.focus();
    if (next) this.use(next, true);
  }
}
