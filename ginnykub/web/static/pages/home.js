// The list of games. It flags each game that has an unsaved turn on this phone, and sends the
// racks that this phone kept in any game that has since ended.

import { ask, Refusal } from "../api.js";
import { canWrite, el, link } from "../dom.js";
import { recall } from "../memory.js";
import { showNotice } from "../messages.js";
import { ownRacks, sendIfEnded } from "../own_racks.js";

for (const row of canWrite ? document.querySelectorAll("[data-game]") : []) {
  const isWaiting = recall(`pending:${row.dataset.game}`);
  if (isWaiting) showNotice("A turn on this phone is not saved yet.", link("Save it", row.href));
  if (isWaiting || recall(`entry:${row.dataset.game}`)?.tiles.length) {
    row.lastElementChild.before(el("span.tag", "a turn is not saved"));
  }
}

for (const [id, rack] of Object.entries(ownRacks())) {
  if (rack.isSent) continue;
  try {
    const done = await sendIfEnded(await ask(`/games/${encodeURIComponent(id)}`));
    if (done) showNotice(done);
  } catch (error) {
    // The racks stay on the phone, and the game's own page says what is wrong.
    if (!(error instanceof Refusal)) throw error;
  }
}
