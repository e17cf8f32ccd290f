// How a tile looks, and how a screen reader names it. A tile is text such as "10H", "*9C" or "*".

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const AS_TEXT = "\uFE0E"; // makes a suit symbol appear as text, and not as an emoji

function partsOf(tile) {
  const [, star, rank, suit] = /^(\*?)(10|[2-9AJQK])?([CDHS])?$/.exec(tile) ?? [];
  return { isJoker: Boolean(star), rank, suit };
}

export function tileName(tile) {
  const { isJoker, rank, suit } = partsOf(tile);
  if (!suit) return "joker";
  return `${isJoker ? "joker as " : ""}${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

export function tileFace(tile) {
  const { isJoker, rank, suit } = partsOf(tile);
  const face = document.createElement("span");
  face.className = `tile suit-${suit ?? "none"}${isJoker ? " joker" : ""}`;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", tileName(tile));
  const [top, bottom] = [document.createElement("b"), document.createElement("i")];
  top.textContent = rank ?? "★";
  bottom.textContent = suit ? `${isJoker ? "★" : ""}${SUITS[suit]}${AS_TEXT}` : "";
  face.append(top, bottom);
  return face;
}
