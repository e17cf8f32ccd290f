// The order of the tiles on a rack, which is the player's own business.

import { recall, remember } from "../memory.js";
import { RANKS, SUITS } from "../shared/tiles.js";

const rankOf = (tile) => (tile === "*" ? 99 : RANKS.indexOf(tile.slice(0, -1)));
const suitOf = (tile) => (tile === "*" ? 99 : Object.keys(SUITS).indexOf(tile.at(-1)));
const ORDERS = {
  suit: (one, other) => suitOf(one) - suitOf(other) || rankOf(one) - rankOf(other),
  rank: (one, other) => rankOf(one) - rankOf(other) || suitOf(one) - suitOf(other),
};

export const asHeld = (tile) => (tile.startsWith("*") ? "*" : tile);

// What is left of `tiles` once each of `gone` is taken out, once.
export function without(tiles, gone) {
  const left = [...tiles];
  for (const tile of gone) if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
  return left;
}

export class Rack {
  tiles = [];
  #order = recall("rack-order", "suit"); // or "own", once a tile has been moved
  #key;

  // An order of the player's own is remembered under `key`.
  constructor(key) {
    this.#key = key;
    this.tiles = recall(key, []);
    if (this.tiles.length) this.#order = "own";
  }

  // Tiles that were there already keep the places that the player gave them.
  set(tiles) {
    const kept = without(this.tiles, without(this.tiles, tiles));
    this.tiles = [...kept, ...without(tiles, kept)];
    if (this.#order in ORDERS) this.tiles.sort(ORDERS[this.#order]);
    this.#keep();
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
    this.#keep();
  }

  #keep() {
    remember(this.#key, this.#order === "own" && this.tiles.length ? this.tiles : null);
  }
}
