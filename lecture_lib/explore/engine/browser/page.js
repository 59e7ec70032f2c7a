// Opens the recordings on a page of the site.

import { Recorded, unpack } from "./recorded.js";

function openRecordings() {
  document.querySelectorAll("[data-recording]").forEach(async (place) => {
    const folder = place.getAttribute("data-recording") ?? "";
    place.replaceChildren(new Recorded(folder, await unpack(`${folder}/0.js`)).view.node);
  });
}

if (document.readyState === "loading")
  document.addEventListener("DOMContentLoaded", openRecordings);
else openRecordings();
