// Points to whatever this phone has entered and not saved.

import { canWrite, el, link } from "../dom.js";
import { recall } from "../memory.js";
import { tell } from "../messages.js";

for (const row of canWrite ? document.querySelectorAll("[data-game]") : []) {
  const isWaiting = recall(`pending:${row.dataset.game}`);
  if (isWaiting) tell("A turn on this phone is not saved yet.", link("Save it", row.href));
  if (isWaiting || recall(`entry:${row.dataset.game}`)?.tiles.length) {
    row.lastElementChild.before(el("span.tag", "a turn is not saved"));
  }
}
