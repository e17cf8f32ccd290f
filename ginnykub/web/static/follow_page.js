// Keeps a page that the server rendered up to date with its game.

import { byId } from "./dom.js";
import { changesIn, restoreChanges } from "./memory.js";

const liveParts = (page) => [...page.querySelectorAll("[data-live]")];

// Whenever the game changes, fetch the page again, replace each element that has `data-live` and
// is now different, and call `redraw(game)`. Whatever was typed into such an element is kept.
export function followPage(live, redraw) {
  let shown = live.game.receipt;
  let latest = 0;
  const served = new Map(liveParts(document).map((part) => [part.id, part.outerHTML]));
  function replace(part) {
    if (served.get(part.id) === part.outerHTML) return;
    served.set(part.id, part.outerHTML);
    const typed = changesIn(byId(part.id));
    byId(part.id).replaceWith(part);
    restoreChanges(part, typed);
  }
  async function refresh() {
    if (live.game.receipt === shown) return;
    latest += 1;
    const asked = latest;
    const response = await fetch(location.pathname).catch(() => null);
    const text = await response?.text().catch(() => null);
    if (asked !== latest || !text) return;
    if (!response.ok) return setTimeout(refresh, 1000);
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const part of liveParts(page)) replace(part);
    const { game } = JSON.parse(page.getElementById("data").textContent);
    shown = game.receipt;
    redraw(game);
  }
  live.addEventListener("change", refresh);
  live.addEventListener("connect", refresh);
  redraw(live.game);
  live.follow();
}
