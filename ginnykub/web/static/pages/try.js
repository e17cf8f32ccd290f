// Trying plays on a position. Nothing is stored.

import { chooseFromAdvice } from "../advice.js";
import { ask } from "../api.js";
import { button, byId, el, fill, pageData } from "../dom.js";
import { Laying } from "../laying.js";
import { recall, remember } from "../memory.js";
import { guarded, showNotice } from "../messages.js";
import { Board } from "../shared/board.js";

const { colours, tiles: given, is_board_assumed: isBoardAssumed, ...table } = pageData;
const BOARD_NOTE = "This is our standard board, which is not the layout in the box. ";
const key = `try:${location.search}`;
const saved = recall(key);
const isSameTable = JSON.stringify(saved?.table) === JSON.stringify([table, given]);
let left = isSameTable ? saved.left : []; // earlier tries that were left on the board
const oldTiles = () => ({ ...given, ...Object.fromEntries(left.flat()) });
const position = () => ({ ...table, tiles: Object.entries(oldTiles()) });

const laying = new Laying({
  isFixed: (square) => square in oldTiles(),
  judge: (tiles, square) =>
    ask("/drafts/table", { ...position(), players: table.players ?? 4, entry: { tiles }, square }),
  onChange: draw,
});
const board = new Board(byId("board"), (square) => laying.tap(square));
let wasBegun = false;

function leaveOnBoard() {
  left = [...left, laying.tiles];
  laying.load([]);
}

function takeBack() {
  const last = left.at(-1);
  left = left.slice(0, -1);
  laying.load(last);
}

const advise = guarded(async () => {
  const option = await chooseFromAdvice(position(), showNotice);
  if (option) laying.load(Object.entries(option.tiles));
});

function draw() {
  const { isBegun, tiles } = laying;
  remember(key, isBegun || left.length ? { table: [table, given], left, tiles } : null);
  document.body.dataset.laying = isBegun;
  const leave = button("Leave on the board", leaveOnBoard, { disabled: !tiles.length });
  const clear = button("Clear", () => laying.load([]), { kind: "narrow" });
  const help =
    "Tap a square and lay tiles to see what they score. Nothing is stored. To build a position, leave each play on the board.";
  fill(
    byId("panel"),
    isBegun
      ? [laying.status(), laying.buttons(), el("div.actions", laying.backButton(), clear, leave)]
      : [
          el("p.muted.hint", help),
          isBoardAssumed &&
            el("p.hint", BOARD_NOTE, el("a", { href: "/boards" }, "Colour in yours")),
          el(
            "div.actions",
            left.length > 0 && button("Take back a play", takeBack),
            button("What should I play?", advise, { key: "advise" }),
          ),
        ],
  );
  board.show({ colours, ...laying.over(oldTiles()) });
  if (isBegun !== wasBegun) board.zoom(isBegun);
  wasBegun = isBegun;
}

laying.load(isSameTable ? saved.tiles : []);
