// Frames from the deck's kernel. Its side is in `stage.py`.
//
// Each request holds the whole setting, so any kernel can answer it. One is on its way at a time,
// and only the newest waits behind it.

import { keyOf } from "../../../explore/engine/browser/numbers.js";
import { View } from "../../../explore/engine/browser/view.js";

/** @import { Frame, Page, Point, Values } from "../../../explore/engine/browser/types" */

const PATIENCE_WITH_A_KERNEL = 1200; // milliseconds
const MOST_FRAMES = 400;

/** @param {string} address @param {object} message @returns {Promise<any>} */
export async function post(address, message) {
  const reply = await fetch(address, { method: "POST", body: JSON.stringify(message) });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.json();
}

export class Live {
  /** @param {string} address @param {{ page: Page, frame: Frame }} opening
   * @param {(state: "well" | "slow" | "gone") => void} report */
  constructor(address, { page, frame }, report) {
    this.address = address;
    this.report = report;
    this.frames = new Map([[keyOf(frame.values), frame]]);
    /** @type {{ values: Values, trace?: string, path?: Point[] } | null} */
    this.next = null;
    /** @type {Promise<void> | null} */
    this.asking = null;
    this.gesture = { number: NaN, began: frame.values };
    /** @type {View} */
    this.view = new View(page, frame, this);
  }

  /** @param {Values} changes */
  move(changes) {
    this.go({ ...this.view.values, ...changes });
  }

  /** @param {string} label */
  async press(label) {
    await this.asking;
    this.move(this.view.frame.goes?.[label] ?? {});
  }

  /** @param {string} trace @param {Point[]} path @param {number} number */
  trace(trace, path, number) {
    if (number !== this.gesture.number) this.gesture = { number, began: this.view.values };
    this.ask({ values: this.gesture.began, trace, path });
  }

  ahead() {}

  /** @param {Values} values */
  go(values) {
    const known = this.frames.get(keyOf(values));
    this.next = null;
    this.view.say("");
    if (known) return this.view.show(known);
    this.view.stand(values);
    this.ask({ values });
  }

  /** @param {Live["next"]} request */
  ask(request) {
    this.next = request;
    this.asking ??= this.askInTurn().finally(() => (this.asking = null));
  }

  async askInTurn() {
    for (let request; (request = this.next);) {
      this.next = null;
      const timer = setTimeout(() => this.report("slow"), PATIENCE_WITH_A_KERNEL);
      const answer = await post(this.address, request).catch(() => null);
      clearTimeout(timer);
      if (!answer) return this.report("gone");
      if (this.frames.size > MOST_FRAMES) this.frames.clear();
      this.frames.set(keyOf(answer.frame.values), answer.frame);
      const wanted = request.trace || keyOf(request.values) === keyOf(this.view.values);
      if (wanted) this.view.show(answer.frame);
      else if (this.next) this.view.show(answer.frame, this.view.values);
      this.report("well");
    }
  }
}
