// A score that is typed while the turn before it is still being saved. It waits for its own turn.

import { recall, remember } from "../memory.js";
import { showNotice } from "../messages.js";

export class TypedAhead {
  #key;
  #typed; // the score with the number and seat of its turn, or null

  constructor(game) {
    this.#key = `typed-ahead:${game.id}`;
    this.#typed = recall(this.#key);
  }

  get score() {
    return this.#typed?.score ?? null;
  }

  set(score, number, seat) {
    this.#typed = score === null ? null : { score, number, seat };
    remember(this.#key, this.#typed);
  }

  // Return the score if it was typed for this turn, and otherwise null. If the game has gone past
  // its turn, the user is told.
  takeFor(number, seat) {
    const typed = this.#typed;
    if (!typed || number === typed.number - 1) return null;
    this.set(null);
    if (number === typed.number && seat === typed.seat) return typed.score;
    showNotice(
      `The sheet has changed, so the ${typed.score} that you typed for turn ${typed.number} was not saved.`,
    );
    return null;
  }
}
