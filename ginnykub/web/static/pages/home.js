// The list of games. It flags each game that has an unsaved turn on this phone, and offers to
// add the racks that this phone kept in any game that has since ended.

import { canWrite, el, link } from "../dom.js";
import { inWords } from "../game/half_entered.js";
import { recall } from "../memory.js";
import { showNotice } from "../messages.js";
import { ADD_RACKS, gameAwaitingRacks, ownRacks } from "../own_racks.js";

for (const row of canWrite ? document.querySelectorAll("[data-game]") : []) {
  const isWaiting = recall(`pending:${row.dataset.game}`);
  if (isWaiting) showNotice("A turn on this phone is not saved yet.", link("Save it", row.href));
  const entered = recall(`entry:${row.dataset.game}`);
  if (isWaiting || (entered && inWords(entered))) {
    row.lastElementChild.before(el("span.tag", "a turn is not saved"));
  }
}

for (const id of Object.keys(ownRacks())) {
  const game = await gameAwaitingRacks(id);
  if (!game) continue;
  const words = el("p", "This phone has your racks from ", game.title, ".");
  const offer = el("div.card.rack-offer", words, link(ADD_RACKS, `/games/${game.id}#rack`));
  document.querySelector("main").prepend(offer);
}
