// Starts reveal.js on the page that `page.py` writes, and brings its explorers to life.

import { Demo } from "./demo.js";
import { fit, stageSize } from "./fit.js";
import { shareKeys } from "./keys.js";
import { keepInTouch } from "./news.js";

/** @import { Offer } from "./demo.js" */
/** @import { News } from "./news.js" */

const { Reveal, RevealNotes } = /** @type {any} */ (window);
/** A served deck has an `edition`. @type {Offer & { edition?: string, place?: string, handout?: string }} */
const settings = JSON.parse(document.body.dataset.deck ?? "");
const printing = location.search.includes("print-pdf");
const isPreview = location.search.includes("receiver"); // in the speaker's view
const statusLine = /** @type {HTMLElement} */ (document.getElementById("lecture-status"));
/** @type {Offer} */
let offer = settings;
/** @type {WeakMap<Element, Demo>} */
const demos = new WeakMap();
let tellServer = () => {};

/** @param {string} selector @param {ParentNode} within */
const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {ParentNode} within */
function demosIn(within) {
  return all("[data-explorer]", within).map((place) => {
    const slide = /** @type {HTMLElement} */ (place.closest("section"));
    let demo = demos.get(place);
    if (!demo) {
      place.dataset.preventSwipe = "";
      demos.set(place, (demo = new Demo(place, () => fit(slide))));
      demo.goTo(all(".lecture-step.visible", slide).length);
    }
    return demo;
  });
}

/** A link must not take the deck off the screen. @param {ParentNode} within */
function tameLinks(within) {
  for (const link of all("a[href]:not([href^='#/'])", within)) {
    if (/^https?:/.test(link.getAttribute("href") ?? "")) link.setAttribute("target", "_blank");
    else link.removeAttribute("href");
  }
}

/** An answer keeps its room while it is folded, so that opening it moves nothing. */
function makeAnswersFragments() {
  for (const answer of all(".lecture-words details")) {
    const summary = answer.querySelector("summary");
    const inside = document.createElement("div");
    inside.className = "fragment lecture-answer";
    inside.append(...[...answer.childNodes].filter((node) => node !== summary));
    answer.append(inside);
    answer.toggleAttribute("open", true);
    summary?.addEventListener("click", (event) => {
      event.preventDefault();
      Reveal.navigateFragment(Number(inside.dataset.fragmentIndex) - +inside.matches(".visible"));
    });
  }
}

/** Only the slide on show and the next ask anything of the kernel. */
async function wake() {
  const slide = Reveal.getCurrentSlide();
  for (const near of [slide, slide.nextElementSibling ?? slide])
    await Promise.all(demosIn(near).map((demo) => demo.follow(offer)));
}

let fetched = 0;
async function fetchRecordings() {
  if (fetched === (fetched = offer.recorded.length) || isPreview) return;
  for (const demo of [...demosIn(Reveal.getCurrentSlide()), ...demosIn(document)]) {
    if (!demo.recorded) await demo.follow(demo.source ? offer : { recorded: offer.recorded });
    await demo.fetchAll();
  }
}

function followSteps() {
  const slide = Reveal.getCurrentSlide();
  const step = all(".lecture-step.visible", slide).length;
  for (const demo of demosIn(slide).filter((demo) => demo.step !== step)) {
    if (step !== demo.step + 1 || demo.reached() === demo.step) demo.goTo(step);
    else {
      // What was pressed by hand is not pressed again.
      demo.step = demo.reached();
      const done = all(".lecture-step", slide)[demo.step - 1];
      Reveal.navigateFragment(Number(done.dataset.fragmentIndex));
      return Reveal.next();
    }
  }
}

function onMove() {
  followSteps();
  if (isPreview) return;
  history.replaceState(null, "", `#${Reveal.getSlidePath()}`);
  tellServer();
}

function onSlide() {
  fit(Reveal.getCurrentSlide());
  onMove();
  wake();
}

function afterRehearsal() {
  Reveal.navigateFragment(-1);
  for (const demo of demosIn(document)) demo.goTo(0);
}

/** @param {News | null} news */
function hear(news) {
  if (news && news.edition !== settings.edition) return location.reload();
  offer = news ?? { recorded: offer.recorded };
  for (const [cell, html] of Object.entries(news?.results ?? {}))
    for (const place of all(`[data-cell="${cell}"]`)) replaceResults(place, html);
  statusLine.textContent = inWords(news);
  wake().then(fetchRecordings);
}

/** Only what bears on the slide on show. @param {News | null} news */
function inWords(news) {
  const slide = Reveal.getCurrentSlide();
  if (news?.failure) return news.failure;
  if (
    news?.ready ||
    !slide.querySelector("[data-explorer]:not([data-from=kernel]), .lecture-still")
  )
    return "";
  const state = news ? "The kernel is starting." : "The server has stopped.";
  return slide.querySelector("[data-from=recording]") ? `${state} This plays a recording.` : state;
}

/** An explorer that is already there stays, as the hand may be on it.
 * @param {HTMLElement} place @param {string} html */
function replaceResults(place, html) {
  const before = all("[data-explorer]", place);
  const fresh = document.createElement("div");
  fresh.innerHTML = html;
  for (const one of all("[data-explorer]", fresh)) {
    const name = one.dataset.explorer;
    const old = before.find(({ dataset }) => [name, ""].includes(dataset.explorer));
    if (old) old.dataset.explorer = name;
    one.replaceWith(old ?? one);
  }
  place.replaceChildren(...fresh.childNodes);
  tameLinks(place);
  fit(/** @type {Element} */ (place.closest("section")));
}

function setStage() {
  const size = printing ? { width: 1280, height: 720 } : stageSize();
  document.body.style.setProperty("--stage-height", `${size.height}px`);
  return size;
}

function fitAll() {
  for (const slide of all(".slides section")) fit(slide);
}

async function start() {
  // The cookie has the token from here on, and the room need not see it.
  const search = location.search.replace(/^\?token=\w+$/, "");
  history.replaceState(
    null,
    "",
    `${location.pathname}${search}${location.hash || settings.place || ""}`,
  );
  if (settings.handout) document.title = settings.handout;
  tameLinks(document);
  makeAnswersFragments();
  const times = all("[data-timing]").map((slide) => Number(slide.dataset.timing));
  await Reveal.initialize({
    ...setStage(),
    margin: 0,
    maxScale: 10,
    center: false,
    transition: "none",
    backgroundTransition: "none",
    navigationMode: "linear",
    hashOneBasedIndex: !isPreview, // the speaker's view opens its frames by a count from 0
    slideNumber: "c/t",
    controlsTutorial: false,
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    defaultTiming: times.length ? 60 : null,
    keyboardCondition: shareKeys(),
    plugins: [RevealNotes],
  });
  if (printing) return (Reveal.on("pdf-ready", fitAll), fitAll());
  const description = "Fold the answers, and reset every explorer";
  Reveal.addKeyBinding({ keyCode: 82, key: "R", description }, afterRehearsal);
  Reveal.on("slidechanged", onSlide);
  Reveal.on("fragmentshown", onMove);
  Reveal.on("fragmenthidden", onMove);
  Reveal.on("overviewshown", fitAll);
  addEventListener("resize", () => {
    Reveal.configure(setStage());
    fit(Reveal.getCurrentSlide());
  });
  // A readout may grow. The slide makes room for it, but not while a control is in the hand.
  const makeRoom = () =>
    document.querySelector(".slides :active") || fit(Reveal.getCurrentSlide(), true);
  const watcher = new ResizeObserver(() => requestAnimationFrame(makeRoom));
  all(".lecture-body").forEach((body) => watcher.observe(body));
  addEventListener("pointerup", () => setTimeout(makeRoom));
  addEventListener("load", () => fit(Reveal.getCurrentSlide()));
  onSlide();
  const where = () => ({
    place: `#${Reveal.getSlidePath()}`,
    wanted: demosIn(Reveal.getCurrentSlide()).map(({ name }) => name),
  });
  if (settings.edition) tellServer = keepInTouch(() => (isPreview ? null : where()), hear);
}

start();
