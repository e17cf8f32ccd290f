// Scores that are typed while an earlier turn is still being saved. Each waits for its own turn.

import { recall, remember } from "../memory.js";
import { showNotice } from "../messages.js";

export class TypedAhead {
  #key;
  #players;
  #waiting; // each `score` with its turn's `number` and `seat`, and `isDone` once Save was tapped

  constructor(game) {
    this.#key = `scores-ahead:${game.id}`;
    this.#players = game.players.length;
    this.#waiting = recall(this.#key, []);
  }

  // The score that is still being typed, or null.
  get score() {
    return this.#waiting.find((each) => !each.isDone)?.score ?? null;
  }

  get doneScores() {
    return this.#done.map((each) => each.score);
  }

  get #done() {
    return this.#waiting.filter((each) => each.isDone);
  }

  // Set the score that is being typed. `saving` has the number and seat of the turn being saved.
  set(score, saving, isDone = false) {
    const { number, seat } = this.#done.at(-1) ?? saving;
    const typed = { score, number: number + 1, seat: (seat + 1) % this.#players, isDone };
    this.#keep(score === null ? this.#done : [...this.#done, typed]);
  }

  // Return what was typed for this turn, or null. If the game has taken another course, the waiting
  // scores are dropped and the user is told.
  takeFor(number, seat) {
    const [first, ...rest] = this.#waiting;
    if (!first || number === first.number - 1) return null;
    if (number === first.number && seat === first.seat) {
      this.#keep(rest);
      return first;
    }
    const lost = this.takeAll().join(", ");
    showNotice(`The sheet has changed, so what you typed was not saved: ${lost}.`);
    return null;
  }

  // Drop all the waiting scores, and return each in words.
  takeAll() {
    const words = this.#waiting.map((each) => `${each.score} for turn ${each.number}`);
    this.#keep([]);
    return words;
  }

  #keep(waiting) {
    this.#waiting = waiting;
    remember(this.#key, waiting.length ? waiting : null);
  }
}
