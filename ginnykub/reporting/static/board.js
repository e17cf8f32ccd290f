// The board component that every screen uses. It knows no rules: it shows what it is given, and
// reports taps.

import { tileFace, tileName } from "./tiles.js";

// For each colour of square: its sign, the word under the sign, and what a screen reader says.
export const SQUARES = {
  plain: ["", "", "plain"],
  yellow: ["×2", "tile", "yellow, double tile"],
  green: ["×3", "tile", "green, triple tile"],
  red: ["×2", "line", "red, double line"],
  blue: ["×3", "line", "blue, triple line"],
  start: ["◇", "start", "start square"],
  centre: ["◆", "centre", "centre"],
};
const OFF_BOARD = ["", "", "off the board"];
const HIGHLIGHTS = {
  last: "just laid",
  draft: "not saved yet",
  fault: "in question",
  stuck: "could not be laid",
  other: "not what was played",
  earlier: "earlier in this line of play",
};
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const THUMB_SIDE = 44; // the side in pixels of a square that is easy to tap
const READABLE_SIDE = 26;
const TINY_SIDE = 19;
const AXIS_WIDTH = 16;

export const squareName = (row, column) => `${String.fromCharCode(65 + column)}${row + 1}`;

function boardPart(className, text = "", tag = "div") {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  return made;
}

export class Board {
  #frame;
  #grid = boardPart("board-grid");
  #zoom = boardPart("board-zoom", "", "button");
  #cells = new Map();
  #size = { rows: 0, columns: 0 };
  #built = "";
  #fittedSide = THUMB_SIDE; // the side of a square when the whole board is in view
  #isZoomed = false;
  #squareInView = null;
  #highlighted = [];

  // If `onTap(square, row, column)` is given, it is called for each tap. Otherwise a tap zooms in.
  constructor(root, onTap = null) {
    this.#frame = boardPart("board-frame");
    this.#frame.append(this.#grid);
    this.#grid.setAttribute("role", "grid");
    this.#grid.setAttribute("aria-label", "Board");
    this.#zoom.type = "button";
    this.#zoom.onclick = () => this.zoom(!this.#isZoomed);
    root.classList.add("board");
    root.append(this.#frame, this.#zoom);
    this.onTap = onTap;
    this.#grid.onclick = (event) => this.#tapped(event.target.closest("[data-square]"));
    this.#grid.onkeydown = (event) => this.#keyPressed(event);
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  // Draw a position. `colours` is row by row, `tiles` and `highlights` are by square, and the
  // `selected` square is scrolled into view. To show only some of the board, give `part` the first
  // and last of its `rows` and `columns`.
  show({ colours, tiles = {}, highlights = {}, selected = null, part: shown = null }) {
    this.#build(shown ?? { rows: [0, colours.length - 1], columns: [0, colours[0].length - 1] });
    for (const [square, cell] of this.#cells) {
      const colour = colours[cell.dataset.row][cell.dataset.column];
      paint(cell, colour, tiles[square], highlights[square]);
      cell.setAttribute("aria-selected", square === selected);
    }
    this.#grid.classList.toggle("playable", Boolean(this.onTap));
    if (selected) this.#moveTabStop(this.#cells.get(selected));
    this.#highlighted = Object.keys(highlights).filter(
      (square) => highlights[square] !== "earlier",
    );
    this.#squareInView = selected;
    this.#reveal();
  }

  focus() {
    this.#tabStop().focus({ preventScroll: true });
  }

  get isZoomed() {
    return this.#isZoomed;
  }

  // Whether the tiles are too small to read when the whole board is in view.
  get isTiny() {
    return this.#fittedSide < TINY_SIDE;
  }

  // Zoom in, or zoom out to the whole board. Zooming in makes the squares large enough to tap, or
  // only large enough to read on a board that takes no taps.
  zoom(isZoomed) {
    if (isZoomed === this.#isZoomed) return;
    this.#isZoomed = isZoomed;
    this.#fit(true);
  }

  #build(shown) {
    if (JSON.stringify(shown) === this.#built) return;
    this.#built = JSON.stringify(shown);
    const [rows, columns] = [shown.rows, shown.columns].map(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, at) => first + at),
    );
    this.#size = { rows: rows.length, columns: columns.length };
    this.#cells.clear();
    const letters = boardPart("board-row board-letters");
    letters.setAttribute("aria-hidden", true);
    letters.append(boardPart("board-axis"));
    for (const column of columns) letters.append(boardPart("board-axis", squareName(0, column)[0]));
    this.#grid.replaceChildren(letters, ...rows.map((row) => this.#row(row, columns)));
    this.#grid.style.setProperty("--columns", columns.length);
    this.#grid.style.setProperty("--rows", rows.length);
    this.#frame.parentElement.style.setProperty("--shape", columns.length / rows.length);
    this.#moveTabStop(
      this.#cells.get(squareName(rows[rows.length >> 1], columns[columns.length >> 1])),
    );
    this.#fit();
  }

  #row(row, columns) {
    const line = boardPart("board-row");
    line.setAttribute("role", "row");
    line.append(boardPart("board-axis", row + 1));
    line.firstChild.setAttribute("aria-hidden", true);
    for (const column of columns) {
      const cell = boardPart("square");
      cell.setAttribute("role", "gridcell");
      Object.assign(cell.dataset, { square: squareName(row, column), row, column });
      cell.tabIndex = -1;
      this.#cells.set(cell.dataset.square, cell);
      line.append(cell);
    }
    return line;
  }

  #fit(centred = false) {
    const { width, height } = this.#frame.getBoundingClientRect();
    if (!width || !this.#size.rows) return;
    const { rows, columns } = this.#size;
    const fittedSide = Math.max(
      8,
      Math.min((width - AXIS_WIDTH - 3) / columns, (height - AXIS_WIDTH) / rows),
    );
    const canZoom =
      fittedSide < THUMB_SIDE * (matchMedia("(pointer: coarse)").matches ? 0.9 : 0.65);
    this.#fittedSide = fittedSide;
    const close = this.onTap ? THUMB_SIDE : this.#sideForReading(width, height);
    const side = this.#isZoomed && canZoom ? close : Math.floor(fittedSide * 2) / 2;
    this.#grid.style.setProperty("--side", `${side}px`);
    this.#grid.classList.toggle("small", side < 30);
    this.#grid.classList.toggle("tiny", side < TINY_SIDE);
    this.#grid.classList.toggle("close", this.#isZoomed && canZoom);
    this.#zoom.hidden = !canZoom;
    this.#zoom.classList.toggle("unused", !this.#isZoomed);
    this.#zoom.textContent = this.#isZoomed ? "−" : "+";
    this.#zoom.setAttribute("aria-label", this.#isZoomed ? "Show the whole board" : "Zoom in");
    this.#reveal(centred);
  }

  // Return a readable side for the squares that, if it can, leaves room for all the highlights.
  #sideForReading(width, height) {
    if (this.isTiny) return READABLE_SIDE;
    const cells = this.#highlightedCells();
    if (!cells.length) return THUMB_SIDE;
    const sideFor = (room, axis) => {
      const places = cells.map((cell) => Number(cell.dataset[axis]));
      return Math.floor((room - AXIS_WIDTH) / (Math.max(...places) - Math.min(...places) + 2));
    };
    const side = Math.min(THUMB_SIDE, sideFor(width, "column"), sideFor(height, "row"));
    return Math.max(side, READABLE_SIDE, this.#fittedSide);
  }

  #highlightedCells() {
    return this.#highlighted.map((square) => this.#cells.get(square)).filter(Boolean);
  }

  // Return the box around the squares to keep in view. These are the current square, or else all
  // the highlighted ones, or the middle one of those if the frame has no room for them all.
  #boxToReveal(frame) {
    const current = this.#cells.get(this.#squareInView);
    const cells = current ? [current] : this.#highlightedCells();
    if (!cells.length) return null;
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    const [left, top] = ["left", "top"].map((edge) => Math.min(...boxes.map((box) => box[edge])));
    const [right, bottom] = ["right", "bottom"].map((edge) =>
      Math.max(...boxes.map((box) => box[edge])),
    );
    const spare = Math.min(frame.width - (right - left), frame.height - (bottom - top));
    return spare >= AXIS_WIDTH ? { left, top, right, bottom } : boxes[boxes.length >> 1];
  }

  // Scroll the squares that matter into view. The board moves only if it must, so that the next tap
  // lands where the thumb was aimed.
  #reveal(centred = false) {
    const frame = this.#frame.getBoundingClientRect();
    const tabStop = this.#tabStop()?.getBoundingClientRect();
    const at = this.#boxToReveal(frame) ?? (centred && tabStop);
    if (!at) return;
    const room = tabStop.width;
    if (centred || at.left - room < frame.left + AXIS_WIDTH || at.right + room > frame.right) {
      this.#frame.scrollLeft += (at.left + at.right - frame.left - frame.right - AXIS_WIDTH) / 2;
    }
    const isOut = at.top - room < frame.top + AXIS_WIDTH || at.bottom + room > frame.bottom;
    if (centred || isOut || (!this.onTap && this.#buttonCoversHighlight())) {
      this.#frame.scrollTop += (at.top + at.bottom - frame.top - frame.bottom - AXIS_WIDTH) / 2;
    }
  }

  #buttonCoversHighlight() {
    if (!this.#isZoomed || this.#zoom.hidden) return false;
    const button = this.#zoom.getBoundingClientRect();
    return this.#highlighted.some((square) => {
      const at = this.#cells.get(square)?.getBoundingClientRect();
      return at?.right > button.left && at.bottom > button.top;
    });
  }

  #tabStop() {
    return this.#grid.querySelector('[tabindex="0"]');
  }

  // Make this cell the board's only stop for the Tab key. The arrow keys move within the board.
  #moveTabStop(cell) {
    const before = this.#tabStop();
    if (!cell || cell === before) return;
    cell.tabIndex = 0;
    if (before === document.activeElement) cell.focus({ preventScroll: true });
    if (before) before.tabIndex = -1;
  }

  #tapped(cell) {
    if (!cell) return;
    this.#moveTabStop(cell);
    const { square, row, column } = cell.dataset;
    if (this.onTap) return this.onTap(square, Number(row), Number(column));
    this.#squareInView = square;
    this.zoom(true);
  }

  #keyPressed(event) {
    const cell = event.target;
    if (event.key === " " || event.key === "Enter") {
      this.#tapped(cell);
    } else if (ARROWS[event.key] && !event.altKey && !event.metaKey) {
      const [down, across] = ARROWS[event.key];
      const to = squareName(Number(cell.dataset.row) + down, Number(cell.dataset.column) + across);
      this.#moveTabStop(this.#cells.get(to));
      this.#squareInView = to;
      this.#reveal();
    } else {
      return;
    }
    event.preventDefault();
  }
}

function paint(cell, colour, tile = "", highlight = "") {
  const className = `square colour-${colour} ${highlight}`;
  if (cell.className === className && cell.dataset.tile === tile) return;
  const [sign, word, spoken] = SQUARES[colour] ?? OFF_BOARD;
  cell.className = className;
  cell.dataset.tile = tile;
  if (tile) cell.replaceChildren(tileFace(tile));
  else
    cell.replaceChildren(...(sign ? [boardPart("", sign, "b"), boardPart("", word, "small")] : []));
  const words = [cell.dataset.square, tile ? tileName(tile) : spoken, HIGHLIGHTS[highlight]];
  cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
}
