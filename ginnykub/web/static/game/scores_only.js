// Whether a game is kept as scores alone. The phone remembers the choice, and from the first score
// on every phone can tell it from the game itself.

import { recall, remember } from "../memory.js";

export const hasNoTiles = (game) => game.turns.every((turn) => turn.kind !== "play");

export const chooseScoresOnly = (id, isChosen) => remember(`scores-only:${id}`, isChosen || null);

export function isScoresOnly(game) {
  const hasScores = game.turns.some((turn) => turn.kind === "unknown");
  return hasNoTiles(game) && (hasScores || recall(`scores-only:${game.id}`, false));
}
