// The list of games. It flags each game that has an unsaved turn on this phone.

import { canWrite, el, link } from "../dom.js";
import { recall } from "../memory.js";
import { showNotice } from "../messages.js";

for (const row of canWrite ? document.querySelectorAll("[data-game]") : []) {
  const isWaiting = recall(`pending:${row.dataset.game}`);
  if (isWaiting) showNotice("A turn on this phone is not saved yet.", link("Save it", row.href));
  if (isWaiting || recall(`entry:${row.dataset.game}`)?.tiles.length) {
    row.lastElementChild.before(el("span.tag", "a turn is not saved"));
  }
}
