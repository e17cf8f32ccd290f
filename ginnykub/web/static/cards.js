// Choosing tiles: keys for some cards or for all, and a rack.

import { button, el, fill } from "./dom.js";
import { insistentDialog } from "./messages.js";
import { RANKS, SUITS, tileFace, tileName } from "./shared/tiles.js";

export const tileRow = (tiles) => el("span.tiles", tiles.map(tileFace));

export function cardKey(tile, onPick, more = {}) {
  const properties = { kind: "key", key: tile, "data-tile": tile, "aria-label": tileName(tile) };
  return button(tileFace(tile), () => onPick(tile), { ...properties, ...more });
}

// Two rows of seven for each suit. `prefix` is "*" for the cards that a joker names.
export function allCards(onPick, { prefix = "", isLikely = () => true, corner = null } = {}) {
  const keys = Object.keys(SUITS).map((suit, index) => [
    RANKS.map((rank) => `${prefix}${rank}${suit}`).map((tile) =>
      cardKey(tile, onPick, isLikely(tile) ? {} : { kind: "key.unlikely" }),
    ),
    (index === 3 && corner) || el("span"),
  ]);
  return el("div.all-cards", { role: "group", "aria-label": "All cards" }, keys);
}

// The tiles that the person settles on, or null. `gone` are shown as unlikely.
// `check(tiles)` may refuse them.
export async function pickRack(title, before, gone = [], check = () => {}) {
  const tiles = [...before];
  const chosen = el("div.chosen", { "aria-live": "polite" });
  const change = (edit) => {
    edit();
    const keys = tiles.map((tile, at) =>
      cardKey(tile, () => change(() => tiles.splice(at, 1)), {
        "aria-label": `Remove ${tileName(tile)}`,
      }),
    );
    fill(chosen, keys.length ? keys : el("span.muted", "No tiles. Tap each one below."));
  };
  const add = (tile) => change(() => tiles.length < 9 && tiles.push(tile));
  change(() => {});
  const keys = allCards(add, {
    isLikely: (tile) => !gone.includes(tile),
    corner: cardKey("*", add),
  });
  return (await insistentDialog(title, [chosen, keys], "Done", () => check(tiles))) ? tiles : null;
}

// Typing a card: its rank and then its suit, with * first for a joker. 1 or T is a ten.
export function onCardTyped(onCard) {
  let typed = "";
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const key = event.key.toUpperCase();
    const rank = key === "1" || key === "T" ? "10" : key;
    if (key === "*") {
      typed = "*";
    } else if (RANKS.includes(rank)) {
      typed = `${typed.startsWith("*") ? "*" : ""}${rank}`;
    } else if (key in SUITS && typed.replace("*", "")) {
      onCard(typed + key);
      typed = "";
    }
  });
}

export const isTyping = (event) =>
  Boolean(event.target.closest("input, textarea, select") || document.querySelector("dialog"));
