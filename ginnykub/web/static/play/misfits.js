// Says why a tile does not fit a square. It is the server that decides which cards fit.

import { tileRow } from "../cards.js";
import { squareName } from "../shared/board.js";

function hasNeighbour(square, tiles) {
  const [row, column] = [Number(square.slice(1)) - 1, square.charCodeAt(0) - 65];
  return [-1, 1].some(
    (step) => squareName(row + step, column) in tiles || squareName(row, column + step) in tiles,
  );
}

// Return the words that say why `tile` does not fit the square of `draft`, or null if it fits. With
// no `tile`, return why no tile fits. `old` has the tiles of earlier turns, and `laid` those of this
// turn, by square.
export function whyNot(draft, old, laid, tile = null) {
  const { square, cards, jokers } = draft;
  const fits = tile ? jokers.includes(tile.startsWith("*") ? tile : `*${tile}`) : jokers.length;
  if (fits) return null;
  if (!hasNeighbour(square, { ...old, ...laid })) {
    return Object.keys(old).length
      ? "A play must touch the tiles on the board, or cover a free start square, ◇."
      : "The first play must cover the centre, ◆.";
  }
  if (!jokers.length) {
    return `No tile fits ${square}. It would leave a line that is no run or meld, or link two start squares.`;
  }
  return [
    tileRow([tile]),
    " makes no run or meld with what lies beside it. ",
    cards.length ? [`These fit ${square}: `, tileRow(cards)] : `Only a joker fits ${square}.`,
  ];
}
