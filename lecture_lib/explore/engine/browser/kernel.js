// Frames from a running kernel. Its side is in `session.py`.
//
// One request is on its way at a time, and moves that are made meanwhile merge into one, so a fast
// drag queues nothing. A frame that is already here is shown at once, and then confirmed.

import { keyOf } from "./numbers.js";
import { View } from "./view.js";

/** @import { Frame, Model, Point, Values } from "./types" */
/** @typedef {{ move?: Values, press?: string, trace?: string, path?: Point[], gesture?: number, turn?: number }} Request */

const PATIENCE = 2500; // milliseconds, before the kernel is said to be silent
const REST = 400; // without a move, before the still is brought up to date
const MOST_CHARACTERS = 10e6; // of frames that are remembered
const STOPPED = "The kernel has stopped or restarted, so this cannot draw. Choose Run All Cells.";
const SILENT = "The kernel is not answering. It may be busy with a cell, or it may have stopped.";

class Kernel {
  /** @param {Model} model @param {HTMLElement} place */
  constructor(model, place) {
    this.model = model;
    this.place = place;
    this.id = Math.random().toString(36).slice(2);
    /** @type {Map<string, Frame>} */
    this.frames = new Map();
    this.characters = 0;
    /** The first has been sent. @type {Request[]} */
    this.requests = [];
    this.turn = this.shownTurn = this.timer = 0;
    this.fetching = this.stopped = this.silent = false;
    /** @type {View | undefined} */
    this.view = undefined;
    this.page = null;
    model.on("change:frame", () => this.receive());
    model.on("change:page", () => this.page === model.get("page") || this.receive());
    model.on("msg:custom", ({ view, frames }) => view === this.id && this.receiveAhead(frames));
    this.connection = model.widget_manager?.kernel;
    this.connection?.statusChanged?.connect(this.watch, this);
    this.connection?.disposed?.connect(this.watch, this);
    this.receive();
  }

  /** @param {Values} changes */
  move(changes) {
    if (!this.view) return;
    const values = { ...this.view.values, ...changes };
    const known = this.requests.every(({ move }) => move) && this.frames.get(keyOf(values));
    this.ask({ move: changes });
    if (!known) return this.view.stand(values);
    this.shownTurn = this.turn;
    this.view.show(known);
  }

  /** @param {string} label */
  press(label) {
    this.ask({ press: label });
  }

  /** @param {string} name @param {Point[]} path @param {number} gesture */
  trace(name, path, gesture) {
    this.ask({ trace: name, path, gesture });
  }

  /** @param {Request} request */
  ask(request) {
    if (this.stopped) return this.view?.say(STOPPED);
    if (this.silent) {
      // The last request may have been lost with the connection, so its answer is not waited for.
      request = request.move ? { move: { ...this.view?.values, ...request.move } } : request;
      this.requests = [];
      this.silent = this.fetching = false;
    }
    const last = this.requests.length > 1 ? this.requests[this.requests.length - 1] : {};
    if (last.move && request.move)
      request = { move: { ...this.requests.pop()?.move, ...request.move } };
    else if (last.trace && last.gesture === request.gesture) this.requests.pop();
    if (this.requests.push({ ...request, turn: ++this.turn }) === 1) this.send();
  }

  send() {
    this.model.send({ ...this.requests[0], view: this.id });
    this.after(PATIENCE, () => {
      this.silent = true;
      this.view?.say(this.stopped ? STOPPED : SILENT);
    });
  }

  /** @param {number} delay @param {() => void} action */
  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }

  receive() {
    const [page, /** @type {Frame} */ frame] = [this.model.get("page"), this.model.get("frame")];
    if (!page || !frame) return;
    if (!this.view || (page !== this.page && JSON.stringify(page) !== JSON.stringify(this.page))) {
      this.view?.close();
      this.view = new View(page, frame, this);
      this.place.replaceChildren(this.view.node);
      this.forget();
    }
    this.page = page;
    const mine = frame.view === this.id;
    const known = this.frames.get(keyOf(frame.values));
    // A cell may have changed what the update reads, and then no remembered frame can be trusted.
    if (!frame.view || (known && (known.svg !== frame.svg || known.html !== frame.html)))
      this.forget();
    if (!mine) this.view.halt();
    this.remember(frame);
    if (mine && frame.turn === this.requests[0]?.turn) {
      this.requests.shift();
      this.silent = false;
      if (this.requests.length) this.send();
    }
    this.view.say("");
    if (!this.requests.length) {
      this.view.show(frame);
      if (mine) this.after(REST, () => this.rest());
      this.ahead();
    } else if (mine && frame.turn >= this.shownTurn) this.view.show(frame, this.view.values);
  }

  /** Drawing a still takes a while, so it waits until the hand has let go. */
  rest() {
    if (this.place.matches(":active") || this.view?.touch?.held)
      this.after(REST, () => this.rest());
    else this.model.send({ keep: true });
  }

  ahead() {
    if (this.fetching || this.stopped || this.requests.length || !this.view) return;
    if (!this.model.get("frame").quick) return;
    const missing = this.view.soon().filter((values) => !this.frames.has(keyOf(values)));
    if (!missing.length || this.characters > 0.9 * MOST_CHARACTERS) return;
    this.fetching = true;
    this.model.send({ ahead: missing.slice(0, 8), view: this.id });
  }

  /** None come if they are too slow to draw. @param {Frame[]} frames */
  receiveAhead(frames) {
    this.fetching = false;
    const before = this.frames.size;
    frames.forEach((frame) => this.remember(frame));
    if (this.frames.size > before) this.ahead();
  }

  /** @param {Frame} frame */
  remember(frame) {
    if (this.characters > MOST_CHARACTERS) this.forget();
    const key = keyOf(frame.values);
    if (!this.frames.has(key)) this.characters += frame.svg.length + frame.html.length;
    this.frames.set(key, frame);
  }

  forget() {
    this.frames.clear();
    this.characters = 0;
  }

  watch() {
    const { status, isDisposed } = this.connection ?? {};
    this.stopped ||=
      isDisposed || ["restarting", "autorestarting", "dead", "terminating"].includes(status);
    if (this.stopped && this.view?.controls.size) this.view.say(STOPPED);
  }

  close() {
    clearTimeout(this.timer);
    this.view?.close();
    this.connection?.statusChanged?.disconnect(this.watch, this);
    this.connection?.disposed?.disconnect(this.watch, this);
  }
}

/** Jupyter would take a letter typed in a menu for a shortcut, and turn the cell raw. It is left
 * the keys that save, and that run a cell. @param {KeyboardEvent} event */
function keepKey(event) {
  const { target, key, ctrlKey, metaKey, shiftKey } = event;
  if (!(target instanceof Element) || !target.closest(".lecture-explorer, .lecture-panel")) return;
  const jupyters = ctrlKey || metaKey ? !/^[acvxyz]$/i.test(key) : key === "Enter" && shiftKey;
  target.toggleAttribute("data-lm-suppress-shortcuts", !jupyters);
  // JupyterLab also stops Enter from sending a box's text. The first view on the page sends it.
  const entered = key === "Enter" && !jupyters && !event.isComposing && !event.defaultPrevented;
  if (entered && target.matches("input[type=text]")) {
    event.preventDefault();
    target.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

export default {
  /** @param {{ model: Model, el: HTMLElement }} widget */
  render({ model, el }) {
    const [kernel, closed] = [new Kernel(model, el), new AbortController()];
    // On the window, so as to come before Jupyter's own listener.
    addEventListener("keydown", (event) => keepKey(event), {
      capture: true,
      signal: closed.signal,
    });
    return () => {
      kernel.close();
      closed.abort();
    };
  },
};
