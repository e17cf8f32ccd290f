// Controls for choosing tiles: buttons for cards, a dialog for a rack, and typing on a keyboard.

import { button, el, fill } from "./dom.js";
import { dialogUntilAccepted } from "./messages.js";
import { RANKS, SUITS, tileFace, tileName } from "./shared/tiles.js";

export const tileRow = (tiles) => el("span.tiles", tiles.map(tileFace));

export function cardButton(tile, onPick, more = {}) {
  const properties = { kind: "key", key: tile, "data-tile": tile, "aria-label": tileName(tile) };
  return button(tileFace(tile), () => onPick(tile), { ...properties, ...more });
}

// Return a button for every card, in two rows of seven for each suit. A `prefix` of "*" makes them
// the cards that a joker can name.
export function allCards(onPick, { prefix = "", isLikely = () => true, corner = null } = {}) {
  const buttons = Object.keys(SUITS).map((suit, index) => [
    RANKS.map((rank) => `${prefix}${rank}${suit}`).map((tile) =>
      cardButton(tile, onPick, isLikely(tile) ? {} : { kind: "key.unlikely" }),
    ),
    (index === 3 && corner) || el("span"),
  ]);
  return el("div.all-cards", { role: "group", "aria-label": "All cards" }, buttons);
}

// Ask the user for a rack, starting from the tiles in `before`. Return its tiles, or null if they
// cancel. The tiles in `gone` are shown as unlikely, and `check(tiles)` may throw a `Refusal`.
// `more` is any further content for the dialog.
export async function pickRack(title, before, gone = [], check = () => {}, more = null) {
  const tiles = [...before];
  const chosen = el("div.chosen", { "aria-live": "polite" });
  const change = (edit) => {
    edit();
    const buttons = tiles.map((tile, at) =>
      cardButton(tile, () => change(() => tiles.splice(at, 1)), {
        "aria-label": `Remove ${tileName(tile)}`,
      }),
    );
    fill(chosen, buttons.length ? buttons : el("span.muted", "No tiles. Tap each one below."));
  };
  const add = (tile) => change(() => tiles.length < 9 && tiles.push(tile));
  change(() => {});
  const buttons = allCards(add, {
    isLikely: (tile) => !gone.includes(tile),
    corner: cardButton("*", add),
  });
  return (await dialogUntilAccepted(title, [chosen, buttons, more], "Done", () => check(tiles)))
    ? tiles
    : null;
}

// Call `onCard(tile)` whenever a card is typed: its rank and then its suit, with * first for a
// joker. Both 1 and T stand for a ten.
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
