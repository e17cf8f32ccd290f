// The optional details of a turn: the score that was called, the rack, a note, and who played.

import { pickRack, tileRow } from "../cards.js";
import { button, el, field, fill, numberIn, numberInput } from "../dom.js";
import { dialog } from "../messages.js";

export const NO_DETAILS = { seat: null, rack: [], score: null, note: "" };

// Return a summary of the details, such as "called 35, note", or "" if there are none.
export function summaryOf({ rack, score, note }) {
  const given = [score !== null && `called ${score}`, rack.length && "rack", note && "note"];
  return given.filter(Boolean).join(", ");
}

// Show the dialog for the details. Each edit goes to `onChange` at once, so that none is lost
// however the dialog is closed. Return "unknown" if the user wants to record only the score.
export function editDetails(details, { players, seat, mayLackTiles, onChange }) {
  let { rack } = details;
  const who = el(
    "select",
    players.map((player, at) => new Option(player, at, false, at === seat)),
  );
  const score = numberInput(details.score, { autofocus: true });
  const note = el("input", { value: details.note, maxLength: 2000 });
  const changed = () => {
    const chosen = Number(who.value) === seat ? details.seat : Number(who.value);
    onChange({ seat: chosen, rack, score: numberIn(score), note: note.value });
  };
  const shown = () => (rack.length ? tileRow(rack) : "Choose its tiles");
  const rackButton = button(shown(), async () => {
    rack = (await pickRack("The rack, after drawing", rack)) ?? rack;
    fill(rackButton, shown());
    if (rackButton.isConnected) changed();
  });
  const onlyScore = () => {
    score.required = true;
    if (score.reportValidity()) score.closest("dialog").close("unknown");
    score.required = false;
  };
  const content = el(
    "div",
    { oninput: changed },
    field("The score that was called", score),
    el("div.field", el("span", "The rack, or part of it"), rackButton),
    field("A note", note),
    field("Played by", who),
    mayLackTiles &&
      button("I missed the tiles: keep only the score", onlyScore, { kind: "choice" }),
  );
  return dialog("Details, all optional", content, { yes: "Done" }, null);
}
