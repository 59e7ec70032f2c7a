// Frames from a recording, which `recording.py` writes.
//
// A setting that has no frame is never shown with another's picture: the controls themselves go to
// the nearest setting that has one, and a notice says so.

import { keyOf, placeOf } from "./numbers.js";
import { View } from "./view.js";

/** @import { Control, Frame, Page, Values } from "./types" */

const MISSING = "That is not recorded on this page. In the notebook, everything can be set.";
const UNREACHABLE = "The frames could not be loaded. Check the connection, and try again.";

/** @type {Map<string, string>} */
const FETCHED = new Map();

/** A file of a recording, which the page itself may hold. @param {string} address */
export async function fetchPacked(address) {
  const packed = FETCHED.get(address) ?? document.getElementById(address)?.textContent;
  if (packed) return packed;
  const script = document.createElement("script");
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(script, { src: address, onload, onerror })),
  ).finally(() => script.remove());
  FETCHED.set(address, script.dataset.packed ?? "");
  return script.dataset.packed ?? "";
}

/** @param {string} address @returns {Promise<any>} */
export async function unpack(address) {
  const bytes = Uint8Array.from(atob(await fetchPacked(address)), (letter) => letter.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

/** As a share of a slider's length. Anything else is the same, or as far off as can be.
 * @param {Control} control @param {any} a @param {any} b */
function distance(control, a, b) {
  if (control.kind !== "slider") return a === b || `${a}` === `${b}` ? 0 : 1;
  const share = Math.abs(placeOf(control, a) - placeOf(control, b)) / (control.high - control.low);
  return share > 1e-7 ? share : 0;
}

export class Recorded {
  /** @param {string} folder @param {[Page, Frame, [Values, number][], ...Frame[]]} opening */
  constructor(folder, [page, first, places, ...others]) {
    this.folder = folder;
    this.cause = "";
    this.settings = places.map(([values]) => values);
    this.fileOf = new Map(places.map(([values, file]) => [keyOf(values), file]));
    this.frames = new Map([first, ...others].map((frame) => [keyOf(frame.values), frame]));
    /** @type {Map<number, Promise<void>>} */
    this.files = new Map();
    for (const control of page.controls) {
      const values = [...new Set(this.settings.map((setting) => setting[control.name]))];
      if (control.kind === "menu")
        control.recorded = values.filter((n) => n >= 0).sort((a, b) => a - b);
    }
    /** @type {View} */
    this.view = new View(page, first, this);
  }

  /** @param {Values} changes */
  move(changes, passing = false) {
    const { view } = this;
    const wanted = { ...view.values, ...changes };
    const values = this.fileOf.has(keyOf(wanted))
      ? wanted
      : passing
        ? null
        : this.nearest(wanted, changes);
    if (!values) {
      this.cause = "";
      view.stand(view.values);
      return view.say(MISSING);
    }
    const moved = [...view.controls.values()].filter(
      (c) => !(c.name in changes) && distance(c, values[c.name], wanted[c.name]),
    );
    const names = moved.map(({ label }) => `“${label}”`).join(" and ");
    if (names) view.say(`That mix is not recorded on this page, so ${names} moved too.`);
    // That stays up while the same controls move on, so that there is time to read it.
    else if (`${Object.keys(changes)}` !== this.cause) view.say("");
    if (names) this.cause = `${Object.keys(changes)}`;
    this.go(values);
  }

  /** @param {string} label */
  async press(label) {
    await this.load(this.view.values);
    const values = {
      ...this.view.values,
      ...this.frames.get(keyOf(this.view.values))?.goes?.[label],
    };
    const changes = Object.entries(values).filter(
      ([name, value]) => `${value}` !== `${this.view.values[name]}`,
    );
    this.view.say("");
    if (changes.length) this.move(Object.fromEntries(changes));
  }

  ahead() {
    for (const values of this.view.soon().slice(0, 24)) this.load(values);
  }

  /** First in what was moved, and then in the rest. @param {Values} wanted @param {Values} changes */
  nearest(wanted, changes) {
    const controls = [...this.view.controls.values()];
    let [best, least] = [/** @type {Values | null} */ (null), Infinity];
    for (const values of this.settings) {
      let cost = 0;
      for (const control of controls) {
        const gap = distance(control, values[control.name], wanted[control.name]);
        if (!(control.name in changes)) cost += gap && 1 + gap;
        else cost += control.kind === "slider" ? 1e6 * gap : gap && Infinity;
      }
      if (cost < least) [best, least] = [values, cost];
    }
    return best;
  }

  /** @param {Values} values */
  async go(values) {
    const key = keyOf(values);
    this.view.stand(values);
    if (!this.frames.has(key)) await this.load(values);
    if (key !== keyOf(this.view.values)) return;
    this.view.show(this.frames.get(key) ?? this.view.frame);
    if (!this.frames.has(key)) this.view.say(UNREACHABLE);
    else this.ahead();
  }

  /** @param {Values} values */
  load(values) {
    const file = this.fileOf.get(keyOf(values));
    if (file && !this.files.has(file)) {
      const keep = (/** @type {Frame[]} */ frames) =>
        frames.forEach((frame) => this.frames.set(keyOf(frame.values), frame));
      this.files.set(
        file,
        unpack(`${this.folder}/${file}.js`).then(keep, () => void this.files.delete(file)),
      );
    }
    return this.files.get(file ?? 0);
  }
}
