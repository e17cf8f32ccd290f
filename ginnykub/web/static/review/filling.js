// Fills in a served game's report, turn by turn, as its review is worked out.

import { Refusal, resultOf } from "../api.js";
import { button, byId, fill } from "../shared/elements.js";

const POLL_INTERVAL = 700; // milliseconds
const PARTS = "[data-live], [data-live-parts] > *";
const { game } = byId("filling").dataset;
const shown = new Map(); // the markup of each part, as the server last sent it
let done = 0;

// Fetch the page again, and return whether its review is complete. Only the parts that have changed
// are replaced, so that the rest keep the keyboard's focus.
async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) throw new Refusal({ error: "The server did not send the page." });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (
    page.querySelectorAll("[data-panel]").length !==
    document.querySelectorAll("[data-panel]").length
  ) {
    location.reload(); // the game has gained or lost a turn
  }
  for (const part of page.querySelectorAll(PARTS)) {
    const markup = part.outerHTML;
    if (shown.get(part.id) !== markup) byId(part.id)?.replaceWith(part);
    shown.set(part.id, markup);
  }
  document.dispatchEvent(new Event("parts-replaced"));
  return !page.getElementById("filling");
}

async function onProgress(answer) {
  if (answer.done > done) await refresh();
  else if (!done) fill(byId("review-state"), `· ${answer.doing.toLowerCase()}…`);
  done = answer.done;
}

async function follow() {
  try {
    do {
      done = 0;
      await resultOf(`/reviews/${game}`, {}, onProgress, POLL_INTERVAL);
    } while (!(await refresh())); // a game that was added to meanwhile needs another review
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(byId("review-state"), `· ${error.message} `, button("Try again", follow));
  }
}

follow();
