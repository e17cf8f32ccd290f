// A game's history, and what is done to a game as a whole.

import { byId, pageData } from "../dom.js";
import { followPage } from "../follow_page.js";
import { LiveGame } from "../live_game.js";
import { askName, guarded, knownName } from "../messages.js";

const live = new LiveGame(pageData.game);
const QUESTIONS = {
  undo: ["Undo the last entry?", "Undo"],
  redo: ["Redo what was undone?", "Redo"],
  void: ["Void this game?", "Void it"],
};

const step = guarded((name) => live.confirm(QUESTIONS[name][0], { do: name }, QUESTIONS[name][1]));
const saveHeading = guarded(() => {
  const values = new FormData(byId("heading"));
  const name = values.get("name") === live.game.name ? null : values.get("name");
  const change = {
    do: "heading",
    name,
    board: values.get("board") || null,
    rules: values.getAll("rule"),
  };
  return live.confirm("Change the game?", change);
});

function redraw() {
  for (const key of document.querySelectorAll("[data-step]"))
    key.onclick = () => step(key.dataset.step);
  if (byId("heading")) byId("heading").onsubmit = saveHeading;
  if (!byId("signer")) return;
  byId("signer").textContent = knownName() ? `You sign as ${knownName()}` : "Say who you are";
  byId("signer").onclick = () => askName(live.game.players, true).then(redraw);
}

followPage(live, redraw);
