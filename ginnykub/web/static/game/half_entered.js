// What becomes of a half-entered turn when the game changes under it.

import { tell } from "../messages.js";
import { inBrief } from "./details.js";

const sameTiles = (tiles, laid) =>
  tiles.length === Object.keys(laid).length && tiles.every(([at, tile]) => laid[at] === tile);

// Where a turn is being entered, in a form that outlasts renumbering, and shows a correction.
export function anchorOf(game, mode, number) {
  const turn = game.turns[mode === "next" ? number - 2 : number - 1];
  const { key = 0, seat, action, written_score, rack } = turn ?? {};
  return { mode, number, key, content: JSON.stringify([seat, action, written_score, rack]) };
}

// What is still wanted of a turn that was meant to be the next. Nothing is dropped in silence.
export function stillWantedAsNext(kept, game) {
  const [then, now] = [kept.anchor, anchorOf(game, "next", game.next_turn)];
  if (then.key === now.key) {
    if (then.number !== now.number)
      tell(`The sheet has changed, so this is now turn ${now.number}.`);
    return kept;
  }
  const before = game.turns.findIndex((turn) => turn.key === then.key);
  const theirs = before >= 0 || !then.key ? game.turns[before + 1] : null;
  const what = theirs ? `Someone else entered turn ${theirs.number}` : "A turn was taken back";
  const { note } = kept.details;
  const details = [inBrief({ ...kept.details, note: "" }), note && `“${note}”`].filter(Boolean);
  const unsaved = details.length ? ` Yours had ${details.join(", ")}, which was not saved.` : "";
  if (kept.tiles.length && !(theirs && sameTiles(kept.tiles, theirs.laid))) {
    tell(`${what}. Your tiles are still here, now as turn ${now.number}. Check them first.`);
    return { ...kept, details: { ...kept.details, seat: null } };
  }
  if (kept.tiles.length) tell(`${what}, with the same tiles.${unsaved}`);
  else if (unsaved)
    tell(`${what}${theirs ? `: ${theirs.player}, ${theirs.counts}` : ""}.${unsaved}`);
  return null;
}

// And of a correction, or a missed turn.
export function stillWantedAt(kept, anchor) {
  if (kept.anchor.key !== anchor.key || kept.anchor.mode !== anchor.mode) return null;
  if (kept.anchor.content !== anchor.content) {
    tell(
      `Someone else has changed turn ${anchor.number}. Yours is still here. Cancel to see theirs.`,
    );
  }
  return kept;
}
