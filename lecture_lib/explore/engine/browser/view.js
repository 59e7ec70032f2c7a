// One explorer on a page. Its frames come from a source: a kernel or a recording.

import { drawControl } from "./controls.js";
import { button, element } from "./elements.js";
import { keyOf } from "./numbers.js";
import { Picture } from "./picture.js";
import { Readout } from "./readout.js";
import { Touch } from "./touch.js";

/** @import { Frame, Page, Source, Values } from "./types" */

export class View {
  /** @param {Page} page @param {Frame} frame @param {Source} source */
  constructor(page, frame, source) {
    this.source = source;
    this.frame = frame;
    /** Where the controls stand, which may be ahead of the frame. */
    this.values = frame.values;
    this.controls = new Map(page.controls.map((control) => [control.name, control]));
    /** What the control in the hand can reach. @type {(() => Values[]) | null} */
    this.reach = null;
    this.fading = 0;
    this.drawn = page.controls.flatMap((control) => drawControl(control, this) ?? []);
    this.picture =
      page.picture &&
      new Picture(page.picture, page.alt, () => this.touch?.show(this.frame.handles));
    /** @type {Touch | null} */
    this.touch = this.picture && new Touch(this.picture, this);
    this.readout = new Readout(page.lines, this);
    this.hints = element("span", { class: "lecture-hints" });
    this.offers = element("div", { class: "lecture-row" });
    this.notice = element("div", { class: "lecture-notice", role: "status" });
    const buttons = page.buttons.map((label) => button(label, () => this.press(label)));
    /** @type {HTMLElement} */
    this.node = element(
      "div",
      { class: "lecture-explorer", role: "group", "aria-label": page.alt },
      element("div", { class: "lecture-row" }, ...this.drawn.map(({ node }) => node)),
      element("div", { class: "lecture-row" }, ...buttons, this.hints),
      element(
        "div",
        { class: "lecture-frame" },
        this.notice,
        this.picture?.node ?? "",
        this.offers,
        this.readout.node,
      ),
    );
    this.node.addEventListener(
      "pointerleave",
      () => this.node.matches(":focus-within") || this.take(null),
    );
    this.node.addEventListener("focusout", () => this.take(null));
    this.show(frame);
  }

  /** Whether the picture is still that of an earlier setting. */
  get behind() {
    return keyOf(this.values) !== keyOf(this.frame.values);
  }

  /** @param {Values} changes */
  move(changes, passing = false) {
    if (keyOf({ ...this.values, ...changes }) !== keyOf(this.values))
      this.source.move(changes, passing);
  }

  /** @param {string} label */
  press(label) {
    this.halt();
    this.source.press(label);
  }

  /** Stop whatever is playing. */
  halt() {
    for (const { halt } of this.drawn) halt?.();
  }

  /** @param {(() => Values[]) | null} reach */
  take(reach) {
    this.reach = reach;
    this.source.ahead();
  }

  /** The settings that the hand may come to next, the likeliest first. */
  soon() {
    return (this.reach?.() ?? []).map((changes) => ({ ...this.values, ...changes }));
  }

  /** @param {string} words */
  say(words) {
    if (this.notice.textContent !== words) this.notice.textContent = words;
  }

  /** Put the controls at these values. @param {Values} values */
  stand(values) {
    this.values = values;
    this.node.ariaBusy = `${this.behind}`;
    for (const control of this.drawn) control.show(values);
    // What belongs to an earlier setting fades, if the new frame is slow to come.
    if (this.behind)
      this.fading ||= setTimeout(() => this.node.classList.add("lecture-behind"), 400);
    else this.unfade();
  }

  unfade() {
    clearTimeout(this.fading);
    this.fading = 0;
    this.node.classList.toggle("lecture-behind", false);
  }

  /** Show a frame, with the controls at `values`. @param {Frame} frame */
  show(frame, values = frame.values) {
    this.frame = frame;
    this.unfade();
    this.stand(values);
    this.picture?.show(frame.svg);
    this.touch?.show(frame.handles);
    this.readout.show(frame);
    for (const control of this.drawn) control.grey(frame.unused);
    const usable = frame.handles.filter(
      (handle) => !handle.area || this.touch?.handles.includes(handle),
    );
    const hints = [...new Set(usable.map(({ hint }) => hint))].join(" · ");
    if (hints !== this.hints.textContent) this.hints.textContent = hints;
    // Buttons are relabelled and not remade, so that the focus stays on them.
    const offered = this.offers.children;
    while (offered.length > frame.offers.length) this.offers.lastChild?.remove();
    frame.offers.forEach((label, n) => {
      (
        offered[n] ?? this.offers.appendChild(button("", () => this.press(this.frame.offers[n])))
      ).textContent = label;
    });
  }

  close() {
    this.halt();
    this.picture?.watcher.disconnect();
  }
}
