// Cuts the running notebook into screens, and steps through them.
//
// A cell marked "slide" or "subslide" starts a screen, as does one that would not fit on the
// present screen. Each key then shows the next "fragment" or opens the next folded answer.
document.addEventListener("DOMContentLoaded", () => {
  const WIDTH = 1000;
  const TALLEST = 600;
  const MARGIN = 22;
  const stage = /** @type {HTMLElement} */ (document.getElementById("rendered_cells"));
  const cells = /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(".lecture-cell")]);
  if (!cells.length) return;
  /** @param {HTMLElement} cell */
  const answers = (cell) =>
    /** @type {HTMLDetailsElement[]} */ ([...cell.querySelectorAll(".jp-MarkdownCell details")]);
  const place = document.body.appendChild(document.createElement("nav"));
  place.id = "lecture-place";
  place.innerHTML =
    '<button aria-label="Back">◀</button><span></span><button aria-label="Next">▶</button>';

  // Where we are: the last cell on show. It is kept in the address, so a reload returns to it.
  const fromAddress = () =>
    Math.min(Math.max(parseInt(location.hash.slice(1)) || 0, 0), cells.length - 1);
  let last = fromAddress();

  // Measured with every answer open, so that opening one moves nothing.
  function heights() {
    const closed = cells.flatMap(answers).filter((answer) => !answer.open);
    closed.forEach((answer) => (answer.open = true));
    const measured = cells.map((cell) => cell.offsetHeight);
    closed.forEach((answer) => (answer.open = false));
    return measured;
  }

  function screens() {
    // This file is part of a template, where doubled braces would be an expression.
    /** @type {Array<{ first: number, end: number, height: number, stops: number[] }>} */
    const found = [];
    heights().forEach((height, index) => {
      const { kind = "-" } = cells[index].dataset;
      const screen = found.at(-1);
      const headed = cells[index].querySelector(".jp-MarkdownCell :is(h1, h2)") && kind === "-";
      if (!screen || kind.endsWith("slide") || headed || screen.height + height > TALLEST) {
        found.push({ first: index, end: index, height, stops: [index] });
        return;
      }
      if (kind !== "fragment") screen.stops.pop();
      screen.stops.push(index);
      screen.end = index;
      screen.height += height;
    });
    return found;
  }

  function show() {
    if (!stage.offsetWidth) return; // the notebook is still running
    const all = screens();
    const screen = all.find(({ end }) => end >= last) ?? all[0];
    const stop = screen.stops.find((index) => index >= last) ?? last;
    cells.forEach((cell, index) => {
      cell.classList.toggle("lecture-here", index >= screen.first && index <= screen.end);
      cell.classList.toggle("lecture-shown", index >= screen.first && index <= stop);
    });
    const scale = Math.min(
      (innerWidth - 2 * MARGIN) / WIDTH,
      (innerHeight - 2 * MARGIN) / screen.height,
    );
    stage.style.transform = `translate(${(innerWidth - WIDTH * scale) / 2}px, ${MARGIN}px) scale(${scale})`;
    place.children[1].textContent = `${all.indexOf(screen) + 1} / ${all.length}`;
  }

  /** @param {number} index */
  function goTo(index) {
    last = index;
    history.replaceState(null, "", `#${last}`);
    show();
  }

  /** @param {boolean} forward */
  function step(forward) {
    const onShow = cells.filter((cell) => cell.classList.contains("lecture-shown"));
    if (!onShow.length) return;
    const here = cells.indexOf(onShow[onShow.length - 1]);
    const stops = screens().flatMap((screen) => screen.stops);
    const answer = forward
      ? onShow.flatMap(answers).find(({ open }) => !open)
      : answers(cells[here]).findLast(({ open }) => open);
    if (answer) answer.open = forward;
    else if (forward) goTo(stops.find((index) => index > here) ?? here);
    else goTo(stops.findLast((index) => index < here) ?? here);
  }

  // A clicker sends Page Up and Page Down, so those work even from inside a control.
  const CONTROLS = "input, textarea, select, [role=slider], [data-handle], [contenteditable=true]";
  /** @type {Record<string, () => void>} */
  const KEYS = {
    ArrowRight: () => step(true),
    ArrowDown: () => step(true),
    PageDown: () => step(true),
    " ": () => step(true),
    ArrowLeft: () => step(false),
    ArrowUp: () => step(false),
    PageUp: () => step(false),
    Home: () => goTo(0),
    End: () => goTo(cells.length - 1),
    Escape: () => {},
  };
  addEventListener(
    "keydown",
    (event) => {
      const action = KEYS[event.key];
      const everywhere = event.key.startsWith("Page") || event.key === "Escape";
      const taken = /** @type {Element} */ (event.target).closest?.(
        event.key === " " ? `${CONTROLS}, button, summary` : CONTROLS,
      );
      if (!action || event.altKey || event.ctrlKey || event.metaKey || (taken && !everywhere))
        return;
      event.preventDefault();
      event.stopPropagation();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      action();
    },
    true,
  );

  const [back, next] = place.querySelectorAll("button");
  back.onclick = () => step(false);
  next.onclick = () => step(true);
  addEventListener("hashchange", () => goTo(fromAddress()));
  addEventListener("resize", show);
  // Pictures, maths and widgets arrive after the page does.
  const watcher = new ResizeObserver(show);
  cells.forEach((cell) => watcher.observe(cell));
});
