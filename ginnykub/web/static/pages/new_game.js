// Choosing the players, the board and the rules.

import { ask } from "../api.js";
import { byId } from "../dom.js";
import { keepForm, randomKey, recall, remember } from "../memory.js";
import { guarded, tell } from "../messages.js";
import { offerNames } from "../names.js";

const A_RETRY = 2 * 60 * 1000; // milliseconds
const form = byId("new-game");
const isDealt = form.dataset.kind === "dealt";
const forget = keepForm(form, isDealt ? "new-deal" : "new-game");
const seats = [...form.querySelectorAll("[data-seat]")];
offerNames(form, seats);

async function startRecording(game) {
  const tried = recall("new-game-key"); // so that a repeat starts no second game
  const key = Date.now() - tried?.at < A_RETRY ? tried.key : randomKey();
  remember("new-game-key", { key, at: Date.now() });
  const { id } = await ask("/games", { key, ...game });
  remember("new-game-key", null);
  forget();
  return `/games/${id}`;
}

// The form is kept, for a return match.
const deal = async (game) => `/games/${(await ask("/deals", game)).id}/play`;

form.onsubmit = guarded(async () => {
  const players = seats.map((seat) => seat.value.trim()).filter(Boolean);
  if (players.length < 2) return tell("A game needs at least two players.");
  const values = new FormData(form);
  const path = await (isDealt ? deal : startRecording)({
    players,
    name: values.get("name"),
    board: values.get("board"),
    rules: values.getAll("rule"),
  });
  form.inert = true;
  location.replace(path);
});
