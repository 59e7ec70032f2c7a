// Making what is on a slide as large as its room allows. `deck.css` says what `--fit` scales.

const [LEAST_FIT, MOST_FIT] = [0.5, 1.4];

/** The stage takes the screen's shape, from 4:3 to 16:9, so that lettering keeps its size. */
export function stageSize() {
  const shape = Math.min(Math.max(innerWidth / innerHeight, 4 / 3), 16 / 9);
  const width = Math.round(Math.max(1024, 720 * shape));
  return { width, height: Math.round(width / shape) };
}

/** @param {Element} slide */
export function fit(slide, onlyIfTooLarge = false) {
  const room = slide.querySelector(".lecture-room");
  const body = room?.firstElementChild;
  if (!(body instanceof HTMLElement) || !room?.clientHeight) return;
  const wide = [...body.querySelectorAll("pre, .lecture-results, .lecture-formulas")];
  const fits = () =>
    body.offsetHeight <= room.clientHeight &&
    [body, ...wide].every((part) => part.scrollWidth <= part.clientWidth + 1);
  if (onlyIfTooLarge && fits()) return;
  /** @param {number} scale */
  const fitsAt = (scale) => {
    body.style.setProperty("--fit", scale.toFixed(3));
    return fits();
  };
  if (fitsAt(MOST_FIT)) return;
  let [low, high] = [LEAST_FIT, MOST_FIT];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    [low, high] = fitsAt(middle) ? [middle, high] : [low, middle];
  }
  fitsAt(low);
}
