// The page that shows the saved boards, and chooses the one for new games.

import { ask } from "../api.js";
import { pageData } from "../dom.js";
import { guarded } from "../messages.js";
import { Board } from "../shared/board.js";

for (const root of document.querySelectorAll("[data-board-name]")) {
  new Board(root).show({ colours: pageData.boards[root.dataset.boardName] });
}
for (const each of document.querySelectorAll("[data-default]")) {
  each.onclick = guarded(async () => {
    await ask("/boards/default", { name: each.dataset.default });
    location.reload();
  });
}
