// The form into which a paper sheet is typed.

import { byId, el, numberIn, numberInput } from "../dom.js";
import { recall, rememberForm } from "../memory.js";
import { offerNames } from "../names.js";

export const form = byId("typed");
const seats = [...form.querySelectorAll("[data-seat]")];
const rounds = [];

function addRound() {
  const round = rounds.length + 1;
  const cells = seats.map((_, seat) => numberInput(null, { name: `score-${round}-${seat}` }));
  rounds.push(cells);
  byId("rounds").append(el("div.score-row", el("span.muted", round), cells));
}

const boxes = (key) => seats.map((_, seat) => form[`${key}-${seat}`]);

// Add rounds so that the last one is always empty, and hide the columns of unused seats. A column
// that has numbers in it stays, even if its player has no name.
function arrange() {
  while (rounds.length < 4 || rounds.at(-1).some((cell) => cell.value)) addRound();
  const rows = [...rounds, boxes("left"), boxes("total")];
  const isUsed = seats.map(
    (input, seat) => seat < 2 || input.value.trim() || rows.some((cells) => cells[seat].value),
  );
  for (const row of form.querySelectorAll(".score-row")) {
    const [label, ...cells] = row.children;
    for (const [seat, cell] of cells.entries()) {
      const player = seats[seat].value.trim() || `Player ${seat + 1}`;
      cell.hidden = !isUsed[seat];
      if (cell.tagName === "BDI") cell.textContent = player;
      else cell.setAttribute("aria-label", `${player}, ${label.textContent}`);
    }
  }
}

// Return the sheet as the server expects it: each box as it was typed, or null if it is empty.
export function typedSheet() {
  return {
    players: seats.map((seat) => seat.value.trim()),
    rounds: rounds.map((cells) => cells.map(numberIn)),
    left: boxes("left").map(numberIn),
    final: boxes("total").map(numberIn),
    date: form.date.value || null,
  };
}

const savedRounds = Object.keys(recall("typed-sheet", {})).map(
  (key) => /^score-(\d+)-/.exec(key)?.[1] ?? 0,
);
while (rounds.length < Math.max(...savedRounds)) addRound();
export const forgetTyped = rememberForm(form, "typed-sheet");
offerNames(form, seats);
form.addEventListener("input", arrange);
arrange();
