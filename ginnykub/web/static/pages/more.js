// The page with a game's history, and the actions that apply to the game as a whole.

import { byId, pageData } from "../dom.js";
import { followPage } from "../follow_page.js";
import { LiveGame, peopleOf } from "../live_game.js";
import { isChanged } from "../memory.js";
import { askName, guarded, knownName } from "../messages.js";

const live = new LiveGame(pageData.game);
const QUESTIONS = {
  undo: ["Undo the last entry?", "Undo"],
  redo: ["Redo what was undone?", "Redo"],
  void: ["Void this game?", "Void it"],
  stop: ["Does everyone agree to stop?", "End the game"],
};

const step = guarded((name) => live.confirm(QUESTIONS[name][0], { do: name }, QUESTIONS[name][1]));
const saveHeading = guarded(() => {
  const values = new FormData(byId("heading"));
  const { name, date, board } = byId("heading").elements;
  const renamed = [...document.querySelectorAll("[data-seat]")].filter(isChanged);
  const switches = [...document.querySelectorAll("[name=rule]")];
  const isSwitched = switches.some(isChanged);
  // Only what was changed here is sent, so as not to undo a change from another phone.
  const change = {
    do: "heading",
    name: isChanged(name) ? name.value : null,
    date: isChanged(date) ? date.value : null,
    rename: renamed.map((input) => [input.defaultValue, input.value]),
    board: board?.value || null,
    rules: isSwitched ? values.getAll("rule") : null,
  };
  return live.confirm("Change the game?", change);
});

function redraw() {
  for (const each of document.querySelectorAll("[data-step]"))
    each.onclick = () => step(each.dataset.step);
  if (!byId("signer")) return;
  byId("heading").onsubmit = saveHeading;
  byId("heading").hidden = live.game.void;
  byId("signer").textContent = knownName() ? `You sign as ${knownName()}` : "Say who you are";
  byId("signer").onclick = () => askName(peopleOf(live.game), true).then(redraw);
}

live.onSaved = (change) => change.do === "heading" && location.reload();
followPage(live, redraw);
