// The page that shows the saved boards, chooses the one for new games, and deletes them.

import { ask } from "../api.js";
import { el, pageData } from "../dom.js";
import { recall, remember } from "../memory.js";
import { dialog, guarded } from "../messages.js";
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
for (const each of document.querySelectorAll("[data-draft]")) {
  each.hidden = !recall(`board:${each.dataset.draft}`);
}
for (const each of document.querySelectorAll("[data-delete]")) {
  each.onclick = guarded(async () => {
    const name = each.dataset.delete;
    const content = [
      el("p", "This cannot be undone. Games that are stored keep the board that they had."),
      "isUsual" in each.dataset &&
        el("p.finding", "New games will use the standard board, which is not the one in the box."),
    ];
    if (!(await dialog(`Delete the board “${name}”?`, content, { yes: "Delete it" }))) return;
    await ask("/boards/delete", { name });
    remember(`board:${name}`, null);
    location.reload();
  });
}
