// Decides what becomes of a half-entered turn when someone else changes the game.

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

// Return what should be kept of a half-entered next turn now that the game has changed, or null.
// The user is told about anything that is dropped.
export function stillWantedAsNext(saved, game) {
  const [then, now] = [saved.anchor, anchorOf(game, "next", game.next_turn)];
  if (then.key === now.key) {
    if (then.number !== now.number)
      showNotice(`The sheet has changed, so this is now turn ${now.number}.`);
    return saved;
  }
  const before = game.turns.findIndex((turn) => turn.key === then.key);
  const theirs = before >= 0 || !then.key ? game.turns[before + 1] : null;
  const what = theirs ? `Someone else entered turn ${theirs.number}` : "A turn was taken back";
  const { note } = saved.details;
  const details = [summaryOf({ ...saved.details, note: "" }), note && `“${note}”`].filter(Boolean);
  const unsaved = details.length ? ` Yours had ${details.join(", ")}, which was not saved.` : "";
  if (saved.tiles.length && !(theirs && sameTiles(saved.tiles, theirs.laid))) {
    showNotice(`${what}. Your tiles are still here, now as turn ${now.number}. Check them first.`);
    return { ...saved, details: { ...saved.details, seat: null } };
  }
  if (saved.tiles.length) showNotice(`${what}, with the same tiles.${unsaved}`);
  else if (unsaved)
    showNotice(`${what}${theirs ? `: ${theirs.player}, ${theirs.counts}` : ""}.${unsaved}`);
  return null;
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
