// The racks that players keep on this phone. They are saved only here until the player adds them
// to their game, which they can do once it has ended.

import { ask, Refusal } from "./api.js";
import { recall, remember } from "./memory.js";

// For each game's id, this holds `{ seat, player, taps, skipped, isSent }`.
export const ownRacks = () => recall("racks", {});

// Save a game's rack, or forget it if it is null, and return whether that worked.
export function saveOwnRack(id, rack) {
  return remember("racks", { ...ownRacks(), [id]: rack ?? undefined });
}

// Return the seat of a rack's player, who may have been renamed or moved since it was begun.
export function seatOf({ seat, player }, game) {
  return game.players.includes(player) ? game.players.indexOf(player) : seat;
}

export const ADD_RACKS = "Add my racks to the game";

// Return whether this phone has taps that it could add to a game now.
export const canAddRacks = (game) =>
  Boolean(game.end && !game.void && ownRacks()[game.id]?.taps.length);

export const hasUnsentRacks = (game) => canAddRacks(game) && !ownRacks()[game.id].isSent;

// Fetch and return the game with this id if this phone has racks to add to it, or else null.
export async function gameAwaitingRacks(id) {
  const rack = ownRacks()[id];
  if (!rack || rack.isSent) return null;
  try {
    const game = await ask(`/games/${encodeURIComponent(id)}`);
    return hasUnsentRacks(game) ? game : null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return null; // the racks stay on the phone, and the game's own page says what is wrong
  }
}

// Return a rack's seat and taps as the server takes them.
export function requestFor(rack, game) {
  const taps = rack.taps.map(({ kind, tiles, after }) => ({ kind, tiles, after }));
  return { seat: seatOf(rack, game), taps };
}

// Return a rack with its taps given to the player in another seat. A tap with `seen`, the newest
// turn's key at the time, moves to that player's turn. The rest answer questions about one player's
// turns, and the server ignores them for any other player.
export function movedTo(rack, game, seat) {
  const latest = (seen) => game.turns.findLast((t) => t.seat === seat && t.key <= seen)?.key ?? 0;
  const taps = rack.taps.map((tap) => ("seen" in tap ? { ...tap, after: latest(tap.seen) } : tap));
  return { seat, player: game.players[seat], taps };
}

// Add this phone's racks to their game, and return a sentence about what was done. The taps stay
// saved, so that the player can go on, or add them again, if something is undone.
export async function addRacks(game) {
  const rack = ownRacks()[game.id];
  const body = requestFor(rack, game);
  const { added, whole, turns, disagreeing } = await ask(
    `/racks/${encodeURIComponent(game.id)}`,
    body,
  );
  saveOwnRack(game.id, { ...rack, isSent: true });
  const done = added
    ? `Your tiles were added to ${added} ${added === 1 ? "turn" : "turns"}.`
    : "Nothing was added: the game has these tiles already, or they disagree with it.";
  const known = `${game.players[body.seat]}'s whole rack is known in ${whole} of ${turns} turns.`;
  const where = `${disagreeing.length === 1 ? "turn" : "turns"} ${disagreeing.join(", ")}`;
  const clash = ` Another phone gave different tiles for ${where}. The scorekeeper can correct that.`;
  return `${done} ${known}${disagreeing.length ? clash : ""}`;
}
