// Choosing the players, the board and the rules.

import { askOnce } from "../api.js";
import { byId } from "../dom.js";
import { chooseScoresOnly } from "../game/scores_only.js";
import { recall, remember, rememberForm } from "../memory.js";
import { guarded, showNotice } from "../messages.js";
import { offerNames } from "../names.js";

const form = byId("new-game");
const isDealt = form.dataset.kind === "dealt";
const seats = [...form.querySelectorAll("[data-seat]")];
// The address names the players when the last game's table plays again.
const again = new URLSearchParams(location.search).getAll("player");
for (const [at, seat] of seats.entries()) seat.defaultValue = again[at] ?? "";
for (const way of form.querySelectorAll("[name=keeping]"))
  way.defaultChecked = way.value === recall("keeping", "tiles");
const forget = rememberForm(form, `${isDealt ? "new-deal" : "new-game"}${location.search}`);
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
  if (!isDealt) {
    remember("keeping", values.get("keeping"));
    chooseScoresOnly(id, values.get("keeping") === "scores");
  }
  forget();
  form.inert = true;
  location.replace(`/games/${id}${isDealt ? "/play" : ""}`);
});
