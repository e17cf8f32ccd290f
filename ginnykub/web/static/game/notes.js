// Adding a note to a turn. The phone keeps the text until it is stored.

import { button, el, field } from "../dom.js";
import { recall, remember } from "../memory.js";
import { askName, dialog, guarded, showNotice } from "../messages.js";

const draftKey = (game, turn) => `note:${game.id}:${turn?.key}`;

export const forgetNote = (game, number) => remember(draftKey(game, game.turns[number - 1]), null);

export function noteButton(live, turn) {
  const label = () => (recall(draftKey(live.game, turn)) ? "Finish my note" : "Add a note");
  const write = guarded(async () => {
    await addNote(live, turn);
    made.textContent = label();
  });
  const made = button(label(), write, { key: "note" });
  return made;
}

async function addNote(live, turn) {
  const key = draftKey(live.game, turn);
  const value = recall(key, "");
  const text = el("input", { value, required: true, maxLength: 2000, autofocus: true });
  text.oninput = () => remember(key, text.value || null);
  const title = `A note on turn ${turn.number}`;
  if (!(await dialog(title, field("Note", text), { yes: "Add it" }))) return;
  if (await askName(live.game.players)) await saveNote(live, turn, text.value);
}

// A note depends only on its own turn, so it is sent again if another phone got in first.
async function saveNote(live, turn, text) {
  let receipt = null;
  while (receipt !== live.game.receipt && !live.pending) {
    receipt = live.game.receipt;
    const number = live.turnWithKey(turn.key)?.number;
    if (!number) {
      showNotice(`Turn ${turn.number} was taken out, so your note was not saved: “${text}”`);
      return;
    }
    if (await live.save({ do: "note", number, text }, receipt)) return;
  }
}
