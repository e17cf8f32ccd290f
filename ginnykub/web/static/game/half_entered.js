// Decides what becomes of a half-entered turn when someone else changes the game.

import { el, name } from "../dom.js";
import { showNotice } from "../messages.js";
import { summaryOf } from "./details.js";

const sameTiles = (tiles, laid) =>
  tiles.length === Object.keys(laid).length && tiles.every(([at, tile]) => laid[at] === tile);

// Return an anchor, which says where in the game a turn is being entered. Its `key` survives the
// renumbering of turns, and its `content` changes if the turn there is corrected.
export function anchorOf(game, mode, number) {
  const turn = game.turns[mode === "next" ? number - 2 : number - 1];
  const { key = 0, seat, action, written_score, rack } = turn ?? {};
  return { mode, number, key, content: JSON.stringify([seat, action, written_score, rack]) };
}

// Return the turn that now stands where a next turn was being entered, if there is one.
export function turnEnteredAt(anchor, game) {
  const before = game.turns.findIndex((turn) => turn.key === anchor.key);
  return before >= 0 || !anchor.key ? game.turns[before + 1] : undefined;
}

// Return what was entered in words, such as "3 tiles, called 35", or "" if there is nothing.
export function inWords({ tiles, details }) {
  const count = tiles.length && `${tiles.length} ${tiles.length === 1 ? "tile" : "tiles"}`;
  const note = details.note && `“${details.note}”`;
  return [count, summaryOf({ ...details, note: "" }), note].filter(Boolean).join(", ");
}

// Return what should be kept of a half-entered next turn now that the game has changed, or null.
// It has `isOvertaken` if it cannot simply go on as the next turn, so that the user must say what
// becomes of it. It then keeps its old anchor.
export function stillWantedAsNext(saved, game) {
  const [then, now] = [saved.anchor, anchorOf(game, "next", game.next_turn)];
  const hasTiles = saved.tiles.length > 0;
  const overtaken = { ...saved, isOvertaken: true };
  if (hasTiles && game.turns.at(-1)?.board_known === false) return overtaken;
  if (then.key === now.key) {
    if (then.number !== now.number)
      showNotice(`The sheet has changed, so this is now turn ${now.number}.`);
    return saved;
  }
  const theirs = turnEnteredAt(then, game);
  const what = theirs ? `Someone else entered turn ${theirs.number}` : "A turn was taken back";
  if (hasTiles && !(theirs && sameTiles(saved.tiles, theirs.laid))) {
    showNotice(`${what}. Your tiles are still here, now as turn ${now.number}. Check them first.`);
    return { ...saved, details: { ...saved.details, seat: null } };
  }
  if (inWords({ ...saved, tiles: [] })) return overtaken;
  if (hasTiles) showNotice(`${what}, with the same tiles.`);
  return null;
}

// Return a message that says what overtook an entry, and what the entry holds.
export function overtakenMessage(entered, game) {
  const theirs = turnEnteredAt(entered.anchor, game);
  const what = theirs
    ? [`Someone else entered turn ${theirs.number}: `, name(theirs.player), `, ${theirs.counts}.`]
    : "The sheet has changed.";
  const words = inWords(entered);
  return el("p.finding.overtaken", what, ` Yours is not saved${words && `: ${words}`}.`);
}

// Return a half-entered correction or insertion if it belongs at this anchor, and otherwise null.
export function stillWantedAt(saved, anchor) {
  if (saved.anchor.key !== anchor.key || saved.anchor.mode !== anchor.mode) return null;
  if (saved.anchor.content !== anchor.content) {
    showNotice(
      `Someone else has changed turn ${anchor.number}. Yours is still here. Cancel to see theirs.`,
    );
  }
  return saved;
}
