// The board of every screen. It knows no rules: it shows what it is given, and reports taps.

import { tileFace, tileName } from "./tiles.js";

// For each colour: its sign, the word under that, and how it is read out.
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
const MARKS = {
  last: "just laid",
  draft: "not saved yet",
  fault: "in question",
  stuck: "could not be laid",
  other: "not what was played",
  earlier: "earlier in this line of play",
};
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const THUMB = 44; // pixels
const READABLE = 26;
const TINY = 19;
const AXIS = 16;

export const squareName = (row, column) => `${String.fromCharCode(65 + column)}${row + 1}`;

function part(className, text = "", tag = "div") {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  return made;
}

export class Board {
  #frame;
  #grid = part("board-grid");
  #zoom = part("board-zoom", "", "button");
  #cells = new Map();
  #size = { rows: 0, columns: 0 };
  #built = "";
  #whole = THUMB; // the side of a square when the whole board is in view
  #isClose = false;
  #inView = null;
  #marked = [];

  // `onTap(square, row, column)` makes it one that can be played on. Otherwise a tap zooms in.
  constructor(root, onTap = null) {
    this.#frame = part("board-frame");
    this.#frame.append(this.#grid);
    this.#grid.setAttribute("role", "grid");
    this.#grid.setAttribute("aria-label", "Board");
    this.#zoom.type = "button";
    this.#zoom.onclick = () => this.zoom(!this.#isClose);
    root.classList.add("board");
    root.append(this.#frame, this.#zoom);
    this.onTap = onTap;
    this.#grid.onclick = (event) => this.#tapped(event.target.closest("[data-square]"));
    this.#grid.onkeydown = (event) => this.#keyed(event);
    new ResizeObserver(() => this.#fit()).observe(root);
  }

  // `colours` is by row, `tiles` and `marks` are by square, and `selected` is kept in view.
  // A `part` has the first and last of the only `rows` and `columns` to show.
  show({ colours, tiles = {}, marks = {}, selected = null, part: shown = null }) {
    this.#build(shown ?? { rows: [0, colours.length - 1], columns: [0, colours[0].length - 1] });
    for (const [square, cell] of this.#cells) {
      const colour = colours[cell.dataset.row][cell.dataset.column];
      paint(cell, colour, tiles[square], marks[square]);
      cell.setAttribute("aria-selected", square === selected);
    }
    this.#grid.classList.toggle("playable", Boolean(this.onTap));
    if (selected) this.#enter(this.#cells.get(selected));
    this.#marked = Object.keys(marks).filter((square) => marks[square] !== "earlier");
    this.#inView = selected ?? this.#marked[this.#marked.length >> 1] ?? null;
    this.#reveal();
  }

  focus() {
    this.#tabStop().focus({ preventScroll: true });
  }

  get isClose() {
    return this.#isClose;
  }

  // Whether the tiles are too small to read when the whole board is in view.
  get isTiny() {
    return this.#whole < TINY;
  }

  // Close enough for a thumb or, with nothing to tap, to read. Or else the whole board.
  zoom(isClose) {
    if (isClose === this.#isClose) return;
    this.#isClose = isClose;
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
    const letters = part("board-row board-letters");
    letters.setAttribute("aria-hidden", true);
    letters.append(part("board-axis"));
    for (const column of columns) letters.append(part("board-axis", squareName(0, column)[0]));
    this.#grid.replaceChildren(letters, ...rows.map((row) => this.#row(row, columns)));
    this.#grid.style.setProperty("--columns", columns.length);
    this.#grid.style.setProperty("--rows", rows.length);
    this.#frame.parentElement.style.setProperty("--shape", columns.length / rows.length);
    this.#enter(this.#cells.get(squareName(rows[rows.length >> 1], columns[columns.length >> 1])));
    this.#fit();
  }

  #row(row, columns) {
    const line = part("board-row");
    line.setAttribute("role", "row");
    line.append(part("board-axis", row + 1));
    line.firstChild.setAttribute("aria-hidden", true);
    for (const column of columns) {
      const cell = part("square");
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
    const whole = Math.max(8, Math.min((width - AXIS - 3) / columns, (height - AXIS) / rows));
    const canZoom = whole < THUMB * (matchMedia("(pointer: coarse)").matches ? 0.9 : 0.65);
    this.#whole = whole;
    const close = this.isTiny && !this.onTap ? READABLE : THUMB;
    const side = this.#isClose && canZoom ? close : Math.floor(whole * 2) / 2;
    this.#grid.style.setProperty("--side", `${side}px`);
    this.#grid.classList.toggle("small", side < 30);
    this.#grid.classList.toggle("tiny", side < TINY);
    this.#grid.classList.toggle("close", this.#isClose && canZoom);
    this.#zoom.hidden = !canZoom;
    this.#zoom.classList.toggle("unused", !this.#isClose);
    this.#zoom.textContent = this.#isClose ? "−" : "+";
    this.#zoom.setAttribute("aria-label", this.#isClose ? "Show the whole board" : "Zoom in");
    this.#reveal(centred);
  }

  // It moves only if it must, so that the next tap lands where the thumb was aimed.
  #reveal(centred = false) {
    const cell = this.#cells.get(this.#inView) ?? (centred && this.#tabStop());
    if (!cell) return;
    const [frame, at] = [this.#frame, cell].map((each) => each.getBoundingClientRect());
    const room = at.width;
    if (centred || at.left - room < frame.left + AXIS || at.right + room > frame.right) {
      this.#frame.scrollLeft += at.left + room / 2 - (frame.left + frame.right + AXIS) / 2;
    }
    const isOut = at.top - room < frame.top + AXIS || at.bottom + room > frame.bottom;
    if (centred || isOut || (!this.onTap && this.#isAMarkCovered())) {
      this.#frame.scrollTop += at.top + room / 2 - (frame.top + frame.bottom + AXIS) / 2;
    }
  }

  #isAMarkCovered() {
    if (!this.#isClose || this.#zoom.hidden) return false;
    const button = this.#zoom.getBoundingClientRect();
    return this.#marked.some((square) => {
      const at = this.#cells.get(square)?.getBoundingClientRect();
      return at?.right > button.left && at.bottom > button.top;
    });
  }

  #tabStop() {
    return this.#grid.querySelector('[tabindex="0"]');
  }

  // The board is one stop for the Tab key, and the arrows move within it.
  #enter(cell) {
    const before = this.#tabStop();
    if (!cell || cell === before) return;
    cell.tabIndex = 0;
    if (before === document.activeElement) cell.focus({ preventScroll: true });
    if (before) before.tabIndex = -1;
  }

  #tapped(cell) {
    if (!cell) return;
    this.#enter(cell);
    const { square, row, column } = cell.dataset;
    if (this.onTap) return this.onTap(square, Number(row), Number(column));
    this.#inView = square;
    this.zoom(true);
  }

  #keyed(event) {
    const cell = event.target;
    if (event.key === " " || event.key === "Enter") {
      this.#tapped(cell);
    } else if (ARROWS[event.key] && !event.altKey && !event.metaKey) {
      const [down, across] = ARROWS[event.key];
      const to = squareName(Number(cell.dataset.row) + down, Number(cell.dataset.column) + across);
      this.#enter(this.#cells.get(to));
      this.#inView = to;
      this.#reveal();
    } else {
      return;
    }
    event.preventDefault();
  }
}

function paint(cell, colour, tile = "", mark = "") {
  const className = `square colour-${colour} ${mark}`;
  if (cell.className === className && cell.dataset.tile === tile) return;
  const [sign, word, spoken] = SQUARES[colour] ?? OFF_BOARD;
  cell.className = className;
  cell.dataset.tile = tile;
  if (tile) cell.replaceChildren(tileFace(tile));
  else cell.replaceChildren(...(sign ? [part("", sign, "b"), part("", word, "small")] : []));
  const words = [cell.dataset.square, tile ? tileName(tile) : spoken, MARKS[mark]];
  cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
}
