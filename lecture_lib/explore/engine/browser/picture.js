// The still layer with a frame over it. A narrow screen gets its panels one under another.

import { button, element } from "./elements.js";

/** @import { Layers, Point } from "./types" */

const PIXELS_A_POINT = 100 / 72;
const SMALLEST_SCALE = 0.62; // under which a label is too small to read

/** @typedef {{ node: HTMLElement, moving: Element, prefix: string, from: number, to: number }} Sheet */

export class Picture {
  /** @param {Layers} layers @param {string} alt @param {() => void} onFold */
  constructor(layers, alt, onFold) {
    this.layers = layers;
    this.alt = alt;
    this.svg = "";
    /** Each is the whole picture, of which its pane shows a part. @type {Sheet[]} */
    this.sheets = [];
    this.panes = element("div", { class: "lecture-panes" });
    this.enlarge = button("Enlarge", () => {
      const large = this.node.classList.toggle("lecture-large");
      this.enlarge.textContent = large ? "Fit the screen" : "Enlarge";
    });
    this.node = element("div", { class: "lecture-picture" }, this.panes, this.enlarge);
    this.fold(Infinity);
    this.watcher = new ResizeObserver(([{ contentRect }]) =>
      requestAnimationFrame(() => contentRect.width && this.fold(contentRect.width) && onFold()),
    );
    this.watcher.observe(this.node);
  }

  /** Cut it into as few pieces as are legible in this room. @param {number} room */
  fold(room) {
    const full = this.layers.width * PIXELS_A_POINT;
    const widest = room / (full * SMALLEST_SCALE);
    const edges = [0];
    [...this.layers.folds, 1].forEach((fold, n, all) => {
      if (fold === 1 || all[n + 1] - edges[edges.length - 1] > widest) edges.push(fold);
    });
    const tooSmall = edges.some((edge, n) => edge - edges[n - 1] > widest * 1.1);
    this.enlarge.hidden = !tooSmall;
    if (!tooSmall && this.node.classList.contains("lecture-large")) this.enlarge.click();
    if (`${edges.slice(1)}` === `${this.sheets.map(({ to }) => to)}`) return false;
    this.panes.replaceChildren();
    this.sheets = edges.slice(1).map((to, n) => this.addSheet(edges[n], to, full));
    this.show(this.svg, true);
    return true;
  }

  /** @param {number} from @param {number} to @param {number} full @returns {Sheet} */
  addSheet(from, to, full) {
    const { width, height, style, still } = this.layers;
    const prefix = `lecture${Math.random().toString(36).slice(2)}`;
    const node = element("div", { class: "lecture-sheet" });
    const open = `<svg viewBox="0 0 ${width} ${height}" style="${style}"`;
    node.innerHTML = `${open} role="img">${renamed(still, prefix)}</svg>${open} class="lecture-moving"></svg>`;
    node.children[0].ariaLabel = from ? `${this.alt}, continued` : this.alt;
    node.children[1].ariaHidden = "true";
    node.style.aspectRatio = `${width} / ${height}`;
    node.style.width = `${100 / (to - from)}%`;
    node.style.marginLeft = `${(-100 * from) / (to - from)}%`;
    const pane = element("div", { class: "lecture-pane" }, node);
    pane.style.setProperty("--lecture-full", `${full * (to - from)}px`);
    this.panes.append(pane);
    return { node, moving: node.children[1], prefix, from, to };
  }

  /** @param {string} svg */
  show(svg, afresh = false) {
    if (svg === this.svg && !afresh) return;
    this.svg = svg;
    for (const { moving, prefix } of this.sheets) moving.innerHTML = renamed(svg, prefix);
  }

  /** @param {Sheet} sheet @param {PointerEvent} event @returns {Point} */
  pointAt(sheet, { clientX, clientY }) {
    const { left, top, width } = sheet.node.getBoundingClientRect();
    return [
      ((clientX - left) * this.layers.width) / width,
      ((clientY - top) * this.layers.width) / width,
    ];
  }
}

/** Ids are shared by the whole page. @param {string} svg @param {string} prefix */
const renamed = (svg, prefix) => svg.replace(/ id="|url\(#|href="#/g, `$&${prefix}`);
