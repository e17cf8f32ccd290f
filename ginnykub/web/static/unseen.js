// The list of the tiles that a player has not seen.

import { tileRow } from "./cards.js";
import { el } from "./dom.js";

// `rows` has the tiles of each suit, and then the jokers.
export const unseenTiles = (rows) =>
  el(
    "section.unseen",
    el("p", `Not yet seen, in the box or on other racks: ${rows.flat().length}`),
    rows.map((row) => el("p", tileRow(row))),
  );
