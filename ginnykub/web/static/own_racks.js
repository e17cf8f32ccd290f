// The racks that players keep on this phone. They are saved only here until their game has ended.

import { ask } from "./api.js";
import { recall, remember } from "./memory.js";

// For each game's id, this holds `{ seat, player, taps, isSent }`.
export const ownRacks = () => recall("racks", {});

// Save a game's rack, or forget it if it is null, and return whether that worked.
export function saveOwnRack(id, rack) {
  return remember("racks", { ...ownRacks(), [id]: rack ?? undefined });
}

// Return the seat of a rack's player, who may have been renamed or moved since it was begun.
export function seatOf({ seat, player }, game) {
  return game.players.includes(player) ? game.players.indexOf(player) : seat;
}

// Send this phone's racks if their game has ended, and return a sentence about what was done, or
// "". The taps are saved even afterwards, so that the player can go on if the end is undone.
export async function sendIfEnded(game) {
  const rack = ownRacks()[game.id];
  if (rack?.isSent && !game.end) saveOwnRack(game.id, { ...rack, isSent: false });
  if (!rack?.taps.length || rack.isSent || !game.end || game.void) return "";
  const seat = seatOf(rack, game);
  const { turns } = await ask(`/racks/${encodeURIComponent(game.id)}`, { seat, taps: rack.taps });
  saveOwnRack(game.id, { ...rack, isSent: true });
  const own = game.turns.filter((turn) => turn.seat === seat).length;
  return `The game now has ${game.players[seat]}'s rack for ${turns} of ${own} turns.`;
}
