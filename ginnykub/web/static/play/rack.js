// The order of the tiles on a rack, which the player chooses and which does not affect the game.

import { recall, remember } from "../memory.js";
import { RANKS, SUITS } from "../shared/tiles.js";

const rankOf = (tile) => (tile === "*" ? 99 : RANKS.indexOf(tile.slice(0, -1)));
const suitOf = (tile) => (tile === "*" ? 99 : Object.keys(SUITS).indexOf(tile.at(-1)));
const ORDERS = {
  suit: (one, other) => suitOf(one) - suitOf(other) || rankOf(one) - rankOf(other),
  rank: (one, other) => rankOf(one) - rankOf(other) || suitOf(one) - suitOf(other),
};

export const asHeld = (tile) => (tile.startsWith("*") ? "*" : tile);

// Return `tiles` with one copy of each tile in `gone` removed.
export function without(tiles, gone) {
  const left = [...tiles];
  for (const tile of gone) if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
  return left;
}

export class Rack {
  tiles = [];
  #order = recall("rack-order", "suit"); // "suit", "rank", or "own" after a tile is moved
  #key;

  // If the player arranges the tiles by hand, that order is saved under `key`.
  constructor(key) {
    this.#key = key;
    this.tiles = recall(key, []);
    if (this.tiles.length) this.#order = "own";
  }

  // Replace the rack's tiles. Those that were already there keep the order that the player chose.
  set(tiles) {
    const staying = without(this.tiles, without(this.tiles, tiles));
    this.tiles = [...staying, ...without(tiles, staying)];
    if (this.#order in ORDERS) this.tiles.sort(ORDERS[this.#order]);
    this.#save();
  }

  get nextOrder() {
    return this.#order === "suit" ? "rank" : "suit";
  }

  sort() {
    this.#order = this.nextOrder;
    remember("rack-order", this.#order);
    this.set(this.tiles);
  }

  move(from, to) {
    if (from === to) return;
    this.#order = "own";
    this.tiles.splice(to, 0, ...this.tiles.splice(from, 1));
    this.#save();
  }

  #save() {
    remember(this.#key, this.#order === "own" && this.tiles.length ? this.tiles : null);
  }
}
