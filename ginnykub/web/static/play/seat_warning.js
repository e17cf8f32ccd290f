// Tells a player that another phone has held their seat, until they say that they have read it.

import { button, el } from "../dom.js";
import { recall, remember } from "../memory.js";

export class SeatWarning {
  #key;
  #read; // the time in the warning that the player last read
  #onChange;

  constructor(gameId, seat, onChange) {
    this.#key = `seat-warning:${gameId}:${seat}`;
    this.#read = recall(this.#key);
    this.#onChange = onChange;
  }

  // Return the warning that another phone held the seat `until` that time, or null if none is due.
  about(until) {
    if (!until || until === this.#read) return null;
    const time = new Date(until).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    const close = () => {
      this.#read = until;
      remember(this.#key, until);
      this.#onChange();
    };
    const words = `Another phone held your seat until ${time}, and could see your tiles.`;
    return el("div.finding.seat-warning", el("p", words), button("OK", close));
  }
}
