// Reviews, one after another, the games that a player's page has no review of.

import { Refusal, resultOf } from "../api.js";
import { byId, fill } from "../shared/elements.js";

const POLL_INTERVAL = 700; // milliseconds
const start = byId("review-missing");
const state = byId("review-missing-state");

start.onclick = async () => {
  const games = JSON.parse(start.dataset.games);
  start.disabled = true;
  try {
    for (const [done, game] of games.entries()) {
      fill(state, `Reviewing game ${done + 1} of ${games.length}. Keep this page open.`);
      await resultOf(`/reviews/${game}`, {}, undefined, POLL_INTERVAL);
    }
    location.reload();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(state, `${error.message} The reviews that were finished are saved.`);
    start.disabled = false;
  }
};
