// The saved boards.

import { ask } from "../api.js";
import { pageData } from "../dom.js";
import { guarded } from "../messages.js";
import { Board } from "../shared/board.js";

for (const root of document.querySelectorAll("[data-board-name]")) {
  new Board(root).show({ colours: pageData.boards[root.dataset.boardName] });
}
for (const key of document.querySelectorAll("[data-default]")) {
  key.onclick = guarded(async () => {
    await ask("/boards/default", { name: key.dataset.default });
    location.reload();
  });
}
