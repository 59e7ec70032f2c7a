// An explorer on a slide. It is live while a kernel answers, and plays its recording otherwise.

import { keyOf } from "../../../explore/engine/browser/numbers.js";
import { Recorded, fetchPacked, unpack } from "../../../explore/engine/browser/recorded.js";
import { Live, post } from "./live.js";

/** @import { Values } from "../../../explore/engine/browser/types" */
/** @typedef {{ recorded: string[], live?: string[], ready?: boolean }} Offer */

const BUSY = "The kernel is busy. This will catch up.";
const GONE = "The kernel has stopped, and this was not recorded yet. It comes back with the next.";

export class Demo {
  /** @param {HTMLElement} place @param {() => void} onSwap */
  constructor(place, onSwap) {
    this.place = place;
    this.onSwap = onSwap;
    const cell = place.closest("[data-cell]")?.getAttribute("data-cell");
    /** The address of its recording for the first run, until that is opened. */
    this.shipped = document.getElementById(`shipped/${cell}`)?.id;
    /** @type {Recorded | null} */
    this.brief = null;
    /** Its opening, and then each step of the notes. @type {{ values: Values, pressed: string[] }[]} */
    this.route = JSON.parse(place.dataset.route ?? "");
    this.step = 0;
    /** @type {Recorded | null} */
    this.recorded = null;
    /** @type {Live | null} */
    this.live = null;
    /** @type {Recorded | Live | null} */
    this.source = null;
    this.opening = this.connecting = this.slow = this.ready = false;
    for (const event of ["pointerdown", "input"])
      place.addEventListener(event, () => this.mark([]));
  }

  get name() {
    return this.place.dataset.explorer ?? "";
  }

  get values() {
    return this.source?.view.values ?? this.route[this.step].values;
  }

  /** Use the best that is on offer. @param {Offer} offer */
  async follow({ recorded, live = [], ready = false }) {
    this.ready = ready;
    if (!live.includes(this.name)) this.live = null;
    else if (!this.live && !this.connecting) this.connect();
    if (recorded.includes(this.name) && !this.recorded && !this.opening) {
      this.opening = true;
      const folder = `recordings/${this.name}`;
      const opening = await unpack(`${folder}/0.js`).catch(() => null);
      this.recorded = opening && new Recorded(folder, opening);
      this.opening = false;
    }
    if (this.shipped && !this.recorded && !this.opening) {
      const address = this.shipped;
      this.shipped = undefined;
      this.brief = new Recorded("", await unpack(address));
    }
    this.choose();
  }

  /** Fetch the whole recording, so that it outlasts the server. */
  async fetchAll() {
    for (const file of new Set(this.recorded?.fileOf.values()))
      await fetchPacked(`${this.recorded?.folder}/${file}.js`).catch(() => null);
  }

  async connect() {
    this.connecting = true;
    const address = `frames/${this.name}`;
    const opening = await post(address, { values: this.values, page: true }).catch(() => null);
    this.connecting = this.slow = false;
    this.live =
      opening &&
      new Live(address, opening, (state) => {
        this.slow = state === "slow";
        if (state === "gone") this.live = null;
        this.choose();
      });
    this.choose();
  }

  choose() {
    const { live, source } = this;
    const recorded = this.recorded ?? this.brief;
    // What was typed or drawn is worth waiting for, as no recording has it.
    const unrecorded = source === live && !recorded?.fileOf.has(keyOf(this.values));
    const best = ((unrecorded || (this.ready && !this.slow)) && live) || recorded || live;
    if (source instanceof Live && (!best || best === source)) {
      if (!best || this.slow) source.view.say(best ? BUSY : GONE);
      else if (source.view.notice.textContent === BUSY) source.view.say("");
    }
    const inHand = this.place.matches(":active") || this.place.querySelector("select:focus");
    if (!best || best === source || (inHand && source instanceof Recorded)) return;
    const { values } = this;
    source?.view.halt();
    this.source = best;
    this.place.dataset.from = best === live ? "kernel" : "recording";
    this.go(values);
    this.place.replaceChildren(best.view.node);
    this.mark(keyOf(values) === keyOf(this.route[this.step].values) ? undefined : []);
    this.onSwap();
  }

  /** @param {Values} values */
  go(values) {
    const { source } = this;
    source?.view.halt();
    source?.view.say("");
    source?.go((source instanceof Recorded && source.nearest(values, {})) || values);
  }

  /** @param {number} step */
  goTo(step) {
    this.step = Math.min(step, this.route.length - 1);
    this.go(this.route[this.step].values);
    this.mark();
  }

  /** The step that the hand has taken it to by itself, or else the one that it was at. */
  reached() {
    const here = keyOf(this.values);
    const found = this.route.findIndex(({ values }, n) => n >= this.step && keyOf(values) === here);
    return Math.max(found, this.step);
  }

  /** Let the room see which buttons the clicker pressed. */
  mark(pressed = this.route[this.step].pressed) {
    for (const button of this.place.querySelectorAll("button"))
      button.classList.toggle("lecture-pressed", pressed.includes(button.textContent ?? ""));
  }
}
