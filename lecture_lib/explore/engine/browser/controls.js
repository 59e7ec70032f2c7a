// Sliders, menus, checkboxes and text boxes, which are the same with a kernel and without.

import { button, element } from "./elements.js";
import { endsOf, placeOf, stepsTo, stopAt, stopsAround, typed, written } from "./numbers.js";

/** @import { Control, Hand, Values } from "./types" */
/** @typedef {{ parts: HTMLElement[], show(value: any): void, reach?(): Values[], halt?(): void }} Drawn */

/** @param {Control} control @param {Hand} hand @returns {Drawn} */
function slider(control, hand) {
  const { name, label, low, high, step } = control;
  const track = element("input", { type: "range", min: low, max: high, step, "aria-label": label });
  const box = element("input", {
    type: "text",
    class: "lecture-number",
    "aria-label": `${label}, typed`,
  });
  const longest = Math.max(4, ...endsOf(control).map((end) => written(control, end).length));
  box.style.width = `${longest + (control.base ? 3.5 : 1.5)}ch`;
  const play = button("▶", () => (timer ? halt() : start()));
  let timer = 0;

  function halt() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "▶";
    play.ariaLabel = "Play";
  }

  function start() {
    if (hand.values[name] >= high) hand.move({ [name]: low });
    play.textContent = "❚❚";
    play.ariaLabel = "Pause";
    let last = NaN;
    timer = setInterval(() => {
      if (hand.behind) return;
      if (hand.values[name] >= high || hand.values[name] === last || !play.isConnected)
        return halt();
      last = hand.values[name];
      hand.move({ [name]: stopAt(control, stepsTo(control, last) + 1) });
    }, control.interval);
  }

  /** @param {number} value */
  function show(value) {
    track.value = `${placeOf(control, value)}`;
    box.value = track.ariaValueText = written(control, value);
  }

  track.addEventListener(control.eager ? "input" : "change", () => {
    halt();
    hand.move({ [name]: stopAt(control, Math.round((track.valueAsNumber - low) / step)) });
  });
  box.addEventListener("focus", () => {
    halt();
    box.select();
  });
  box.addEventListener("change", () => {
    const value = typed(control, box.value.trim());
    show(hand.values[name]);
    if (typeof value === "string") hand.say(value);
    else hand.move({ [name]: value });
  });
  halt();
  const parts = control.interval ? [play, track, box] : [track, box];
  return { parts, show, halt, reach: () => stopsAround(control, hand.values[name]) };
}

/** @param {Control} control @param {Hand} hand @returns {Drawn} */
function menu({ name, kind, label, options, recorded }, hand) {
  const values = recorded ?? [...options.keys()];
  const entries = values.map((value) => (kind === "menu" ? options[value] : value || "(nothing)"));
  const list = element(
    "select",
    { "aria-label": label },
    ...entries.map((entry) => element("option", {}, entry)),
  );
  list.addEventListener("change", () => hand.move({ [name]: values[list.selectedIndex] }));
  const note = kind === "text" ? [element("small", {}, "Your own text needs the notebook.")] : [];
  return {
    parts: [list, ...note],
    show(value) {
      // A handle may lead to a text that is none of the examples.
      list.length = values.length;
      if (kind === "text" && !values.includes(value))
        list.append(element("option", { disabled: "" }, value));
      list.selectedIndex =
        kind === "text" && !values.includes(value) ? values.length : values.indexOf(value);
    },
    reach: () => values.slice(0, 30).map((value) => ({ [name]: value })),
  };
}

/** @param {Control} control @param {Hand} hand @returns {Drawn} */
function checkbox({ name, label }, hand) {
  const box = element("input", { type: "checkbox", "aria-label": label });
  box.addEventListener("change", () => hand.move({ [name]: box.checked }));
  return {
    parts: [box],
    show: (value) => (box.checked = value),
    reach: () => [{ [name]: !box.checked }],
  };
}

/** @param {Control} control @param {Hand} hand @returns {Drawn} */
function text(control, hand) {
  if (control.recorded) return menu(control, hand);
  const { name, label, eager } = control;
  const box = element("input", { type: "text", spellcheck: "false", "aria-label": label });
  box.addEventListener(eager ? "input" : "change", () => hand.move({ [name]: box.value }));
  // A button may replace what was typed, so there is a way back, but not to an answer once sent.
  let own = "";
  const back = button("Back to my text", () => hand.move({ [name]: own }));
  box.addEventListener("input", () => (own = box.value));
  return {
    parts: [box, back],
    show(value) {
      if (box.value !== value) box.value = value;
      back.hidden = !eager || !own || own === value;
    },
  };
}

/** A control with its label. @param {Control} control @param {Hand} hand */
export function drawControl(control, hand) {
  const draw = { slider, menu, checkbox, text }[/** @type {"text"} */ (control.kind)];
  if (!draw || !control.shown) return null;
  const { parts, show, reach, halt } = draw(control, hand);
  const classes = `lecture-control lecture-${control.kind}${control.wide ? " lecture-wide" : ""}`;
  const node = element(control.kind === "checkbox" ? "label" : "div", { class: classes });
  node.append(element("span", {}, control.label), ...parts);
  for (const event of ["pointerenter", "focusin"])
    node.addEventListener(event, () => hand.take(reach ?? null));
  /** @type {unknown} */
  let shown;
  return {
    node,
    halt,
    /** @param {Values} values */
    show(values) {
      // Not while it is unchanged, which would wipe out a number that is being typed.
      if (
        shown !== values[control.name] ||
        (control.eager !== false && !node.querySelector(".lecture-number:focus"))
      ) {
        show((shown = values[control.name]));
      }
    },
    /** @param {string[]} unused */
    grey(unused) {
      const off = control.disabled || unused.includes(control.name);
      node.classList.toggle("lecture-unused", off);
      node.title = off ? "This makes no difference at the present setting." : "";
      for (const part of parts) part.toggleAttribute("disabled", off);
    },
  };
}
