// Hearing from the server what has run and been recorded, and telling it which slide is on show.

import { post } from "./live.js";

/** @typedef {{ run: string, heard: number, edition: string, ready: boolean, live: string[],
 *   recorded: string[], failure: string, results: Record<string, string> }} News */

const EVERY = 500; // milliseconds

/** Goes on for ever, since a server that has stopped may be started again.
 * @param {() => { place: string, wanted: string[] } | null} where
 * @param {(news: News | null) => void} hear
 * @returns {() => void} a way to tell of a new slide at once */
export function keepInTouch(where, hear) {
  let [last, told] = [{ run: "", heard: 0 }, ""];

  async function ask() {
    const { place = "", wanted = [] } = where() ?? {};
    const message = { ...last, wanted, place: place === told ? "" : place };
    /** @type {News | null} */
    const news = await post("news", message).catch(() => null);
    if (news) [last, told] = [{ run: news.run, heard: news.heard }, place];
    hear(news);
    setTimeout(ask, EVERY);
  }

  ask();
  return () => navigator.sendBeacon("news", JSON.stringify({ ...last, ...where() }));
}
