// Keeps a page that the server rendered up to date with its game.

import { byId } from "./dom.js";

// Whenever the game changes, fetch the page again, replace each element that has `data-live`, and
// call `redraw(game)`.
export function followPage(live, redraw) {
  let shown = live.game.receipt;
  let latest = 0;
  async function refresh() {
    if (live.game.receipt === shown) return;
    latest += 1;
    const asked = latest;
    const response = await fetch(location.pathname).catch(() => null);
    const text = await response?.text().catch(() => null);
    if (asked !== latest || !text) return;
    if (!response.ok) return setTimeout(refresh, 1000);
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const part of page.querySelectorAll("[data-live]")) byId(part.id).replaceWith(part);
    const { game } = JSON.parse(page.getElementById("data").textContent);
    shown = game.receipt;
    redraw(game);
  }
  live.addEventListener("change", refresh);
  live.addEventListener("connect", refresh);
  redraw(live.game);
  live.follow();
}
