// A slider's numbers: where it can rest, how they are written, and how people type them.

/** @import { Control, Values } from "./types" */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Along the track, which for a logarithmic slider is in powers.
 * @param {Control} slider @param {number} value */
export const placeOf = ({ base }, value) => (base ? Math.log(value) / Math.log(base) : value);

/** @param {Control} slider @returns {[number, number]} */
export const endsOf = ({ base, low, high }) => (base ? [base ** low, base ** high] : [low, high]);

/** The value after this many steps. `controls.stop` is the same in Python.
 * @param {Control} slider @param {number} count */
export function stopAt(slider, count) {
  const place = clamp(slider.low + count * slider.step, slider.low, slider.high);
  if (!slider.base) return Number(place.toFixed(slider.whole ? 0 : 10));
  return clamp(Number((slider.base ** place).toPrecision(6)), ...endsOf(slider));
}

/** @param {Control} slider @param {number} value */
export const stepsTo = (slider, value) =>
  Math.round((placeOf(slider, clamp(value, ...endsOf(slider))) - slider.low) / slider.step);

/** The settings of one slider round its value, the nearest first.
 * @param {Control} slider @param {number} value @returns {Values[]} */
export function stopsAround(slider, value) {
  const here = stepsTo(slider, value);
  const counts = Array.from({ length: 200 }, (_, n) => here + (n % 2 ? -1 : 1) * (1 + (n >> 1)));
  const stops = new Set(counts.map((count) => stopAt(slider, count)));
  return [...stops].map((stop) => ({ [slider.name]: stop }));
}

/** The same for two settings that differ only by rounding. @param {Values} values */
export const keyOf = (values) =>
  JSON.stringify(Object.entries(values).sort(), (_, value) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(9)) : value,
  );

/** In a format such as ".2f", ",d", ".3g" or ".0%". @param {Control} slider @param {number} value */
export function written({ form }, value) {
  const [, comma, digits, kind] = /(,?)(?:\.(\d+))?~?([a-z%]?)$/.exec(form) ?? [];
  if (kind === "e") return value.toExponential(Number(digits ?? 2));
  const places = kind === "d" ? 0 : Number(digits ?? 6);
  const precision = ["d", "f", "%"].includes(kind)
    ? { minimumFractionDigits: places, maximumFractionDigits: places }
    : { maximumSignificantDigits: places || 1 };
  const style = kind === "%" ? "percent" : "decimal";
  const text = value.toLocaleString("en", { style, useGrouping: Boolean(comma), ...precision });
  return text.replace("-", /[1-9]/.test(text) ? "−" : "");
}

/** Every number that the text may stand for: "1,500" is 1500 or 1.5. @param {string} text */
function readings(text) {
  const plain = text
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(/[\s'’_%]/g, "");
  const found = [];
  for (const [group, point] of [",.", ".,"]) {
    const whole = `(\\d*|[1-9]\\d{0,2}([${group}]\\d{3})+)`;
    if (
      /\d/.test(plain) &&
      new RegExp(`^[-+]?${whole}([${point}]\\d*)?(e[-+]?\\d+)?$`, "i").test(plain)
    ) {
      found.push(Number(plain.replaceAll(group, "").replace(point, ".")));
    }
  }
  return [...new Set(found.filter(Number.isFinite))];
}

/** The value that someone typed, or a sentence that says why there is none.
 * @param {Control} slider @param {string} text @returns {number | string} */
export function typed(slider, text) {
  const [low, high] = endsOf(slider);
  const inPercent =
    slider.form.endsWith("%") || (/[%％]/.test(text) && !/%|percent/.test(slider.label));
  const all = readings(text).map((value) => (inPercent ? value / 100 : value));
  if (!all.length) return `“${text}” is not a number.`;
  const slack = 1e-9 * Math.max(Math.abs(low), slider.base ? 0 : Math.abs(high));
  let fitting = all.filter(
    (value) => value >= low - slack && value <= high + Math.abs(high) * 1e-9,
  );
  if (slider.whole && fitting.length > 1)
    fitting = [Math.max(...fitting.map(Math.abs)) * Math.sign(fitting[0])];
  // The box itself writes a point for decimals, so a point alone is read as one.
  if (fitting.length > 1 && !text.includes(",")) fitting = fitting.slice(0, 1);
  if (fitting.length > 1)
    return `“${text}” may be ${fitting.join(" or ")}. Type it without a comma.`;
  if (!fitting.length) {
    return `${slider.label} goes from ${written(slider, low)} to ${written(slider, high)}, so it cannot be ${text}.`;
  }
  return slider.smooth ? clamp(fitting[0], low, high) : stopAt(slider, stepsTo(slider, fitting[0]));
}
