// Draws the pictures of the page that teaches the game.

import { tileRow } from "../cards.js";
import { el, pageData } from "../dom.js";
import { Board } from "../shared/board.js";

const AROUND_THE_CENTRE = { rows: [5, 8], columns: [6, 10] };

function drawTurn(root, { old, laid }) {
  new Board(root).show({
    colours: pageData.colours,
    tiles: { ...old, ...laid },
    highlights: Object.fromEntries(Object.keys(laid).map((square) => [square, "last"])),
    part: AROUND_THE_CENTRE,
  });
}

for (const place of document.querySelectorAll("[data-part]")) {
  for (const picture of pageData.pictures[place.dataset.part] ?? []) {
    const drawing = picture.row.length ? tileRow(picture.row) : el("div");
    place.append(el("figure", drawing, el("figcaption", picture.caption)));
    if (!picture.row.length) drawTurn(drawing, picture);
  }
}
