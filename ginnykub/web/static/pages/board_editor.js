// Colouring in a board, square by square.

import { ask } from "../api.js";
import { button, byId, el, field, fill, numberInput, pageData } from "../dom.js";
import { recall, remember } from "../memory.js";
import { dialog, dialogUntilAccepted, guarded, showNotice } from "../messages.js";
import { Board, SQUARES } from "../shared/board.js";

const MIRRORS = {
  1: "No mirroring",
  2: "Mirror: half turn",
  4: "Mirror: 4 ways",
  8: "Mirror: 8 ways",
};
const key = `board:${pageData.name ?? ""}`;
const earlier = []; // the earlier states of the board, for Undo
const original = pageData.colours ?? blank(15, 15);
let colours = recall(key) ?? original;
let brush = "yellow";
let selected = null;

function blank(rows, columns) {
  const made = Array.from({ length: rows }, () => Array(columns).fill("plain"));
  made[rows >> 1][columns >> 1] = "centre";
  return made;
}

function mirrored(row, column, ways) {
  const [far, other] = [colours.length - 1 - row, colours[0].length - 1 - column];
  const squares = [
    [row, column],
    [far, other],
    [row, other],
    [far, column],
  ].slice(0, ways);
  const isSquare = colours.length === colours[0].length;
  return ways === 8 && isSquare ? [...squares, ...squares.map(([r, c]) => [c, r])] : squares;
}

const isChanged = () => JSON.stringify(colours) !== JSON.stringify(original);

function show(next) {
  colours = next;
  remember(key, isChanged() ? colours : null);
  draw();
}

function change(next) {
  earlier.push(colours);
  show(next);
}

// Paint a square and its mirror images. A second tap with the same colour makes them plain again.
function paint(square, row, column) {
  if (colours[row][column] === "centre")
    return showNotice("To move the centre, paint it elsewhere.");
  const colour = colours[row][column] === brush ? "plain" : brush;
  showNotice();
  const isCentre = brush === "centre";
  const next = colours.map((line) =>
    line.map((old) => (isCentre && old === brush ? "plain" : old)),
  );
  for (const [r, c] of mirrored(row, column, isCentre ? 1 : Number(mirror.value))) {
    if (next[r][c] !== "centre") next[r][c] = colour;
  }
  selected = square;
  change(next);
}

async function resize() {
  const side = (value) => numberInput(value, { min: 5, max: 26, required: true });
  const [columns, rows] = [side(colours[0].length), side(colours.length)];
  const content = [field("Squares across", columns), field("Squares down", rows)];
  if (!(await dialog("Start with an empty board", content, { yes: "Start" }))) return;
  selected = null;
  change(blank(Number(rows.value), Number(columns.value)));
}

async function store(board) {
  try {
    await ask("/boards", board);
  } catch (error) {
    if (error.code !== "board-exists") throw error;
    const text = el("p", `${error.message} Games that are stored keep the board that they had.`);
    if (!(await dialog("Replace it?", text, { yes: "Replace" }))) throw error;
    await ask("/boards", { ...board, replace: true });
  }
}

const save = guarded(async () => {
  const usual = pageData.name && pageData.name !== "standard" ? pageData.name : "boxed";
  const name = el("input", { required: true, maxLength: 40, value: usual });
  const isDefault = el("input", { type: "checkbox", checked: true });
  const counts = Object.keys(SQUARES)
    .slice(1)
    .map((colour) => `${colours.flat().filter((c) => c === colour).length} ${colour}`);
  const content = [
    el("p", `Count them on your board: ${counts.join(", ")}.`),
    field("Its name", name),
    el("label.tick", isDefault, "Use it for new games"),
  ];
  const attempt = () => store({ name: name.value, colours, is_default: isDefault.checked });
  if (!(await dialogUntilAccepted("Save this board", content, "Save", attempt))) return;
  remember(key, null);
  location.replace("/boards");
});

const undo = () => show(earlier.pop());

function discard() {
  showNotice();
  selected = null;
  change(original);
}

function brushButton([colour, [sign, word, spoken]]) {
  const choose = () => {
    brush = colour;
    draw();
  };
  const face = [el("b", sign || "–"), el("small", word || "plain")];
  const more = { kind: `brush.colour-${colour}`, key: colour, "aria-label": spoken };
  return button(face, choose, { ...more, "aria-pressed": colour === brush });
}

const options = Object.entries(MIRRORS).map(
  ([ways, label]) => new Option(label, ways, false, ways === "4"),
);
const mirror = el("select", { "aria-label": "Mirroring", "data-key": "mirror" }, options);
const board = new Board(byId("board"), paint);

function draw() {
  fill(
    byId("panel"),
    el("p.muted.hint", "Choose a colour, then tap each square that has it on your board."),
    el(
      "div.brushes",
      { role: "group", "aria-label": "Colours" },
      Object.entries(SQUARES).map(brushButton),
    ),
    el(
      "div.actions",
      mirror,
      button("Size", resize, { kind: "narrow" }),
      button("Zoom", () => board.zoom(!board.isZoomed), { kind: "narrow" }),
    ),
    el(
      "div.actions",
      button("Undo", undo, { disabled: !earlier.length }),
      button("Save", save, { kind: "main" }),
    ),
  );
  board.show({ colours, selected });
}

show(colours);
if (isChanged())
  showNotice(
    "This shows changes that you made earlier and did not save.",
    button("Discard", discard),
  );
