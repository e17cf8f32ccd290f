// Choosing the players, the board and the rules.

import { askOnce } from "../api.js";
import { byId } from "../dom.js";
import { rememberForm } from "../memory.js";
import { guarded, showNotice } from "../messages.js";
import { offerNames } from "../names.js";

const form = byId("new-game");
const isDealt = form.dataset.kind === "dealt";
const forget = rememberForm(form, isDealt ? "new-deal" : "new-game");
const seats = [...form.querySelectorAll("[data-seat]")];
offerNames(form, seats);

form.onsubmit = guarded(async () => {
  const players = seats.map((seat) => seat.value.trim()).filter(Boolean);
  if (players.length < 2) return showNotice("A game needs at least two players.");
  const values = new FormData(form);
  const { id } = await askOnce(isDealt ? "/deals" : "/games", {
    players,
    name: values.get("name"),
    board: values.get("board"),
    rules: values.getAll("rule"),
  });
  forget();
  form.inert = true;
  location.replace(`/games/${id}${isDealt ? "/play" : ""}`);
});
