// Sharing the keys between the slides and the controls on them.
//
// A control has the keys only while it is being typed in, or was reached with Tab. One that was
// used with the mouse gives them back at once, and a clicker's keys always go to the slides.

const TYPED_IN = "input[type=text], textarea";
const STEERED = "input[type=range], select, [data-handle]";
const PRESSED = "button, input[type=checkbox], summary";
const STEERING = /^(Arrow\w+|Home|End|Enter| |Tab)$/;

function letGo() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  if (!(target instanceof Element) || /^(Page\w+|Escape)$/.test(key)) return false;
  if (target.matches(TYPED_IN)) return true;
  if (target.matches(STEERED)) return STEERING.test(key) || key === "Shift";
  return target.matches(PRESSED) && /^(Enter| |Tab|Shift)$/.test(key);
}

/** @returns {(event: KeyboardEvent) => boolean} whether a key is the slides' to act on */
export function shareKeys() {
  let byMouse = false;
  addEventListener("pointerdown", () => (byMouse = true), true);
  addEventListener(
    "keydown",
    (event) => {
      byMouse = false;
      if (isForControl(event)) return;
      // Esc leaves a control, and opens the overview only when there is none to leave.
      if (event.key === "Escape" && document.activeElement !== document.body)
        event.stopImmediatePropagation();
      letGo();
    },
    true,
  );
  for (const name of ["click", "change"])
    addEventListener(name, () => {
      const held = name === "click" ? `${TYPED_IN}, select` : TYPED_IN;
      if (byMouse && !document.activeElement?.matches(held)) letGo();
    });
  return (event) => !isForControl(event);
}
