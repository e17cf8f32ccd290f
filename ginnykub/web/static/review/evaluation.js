// A position from a game, on which the user lays a turn of their own for the engine to evaluate.

import { ask, resultOf } from "../api.js";
import { pickRack } from "../cards.js";
import { button, byId, el, fill, link, name, pageData } from "../dom.js";
import { boardAfter } from "../game/sheet.js";
import { recall, remember } from "../memory.js";
import { guarded, showNotice } from "../messages.js";
import { RackTurn } from "../play/rack_turn.js";
import { Board } from "../shared/board.js";
import { Variations } from "../shared/variations.js";

const { game, choice, played, practice } = pageData;
const number = choice.turn;
const before = boardAfter(game, number - 1);
const board = new Board(byId("board"));
const turn = new RackTurn(() => ({ game, number, seat: choice.seat }), draw);
const caption = el("div", { id: "caption", role: "status" });
const chips = el("div", { id: "variations", role: "group", "aria-label": "Show on the board" });
let variations = null;
let shown = null; // the evaluation that is shown, with the tiles of its turn
let isEvaluating = false;
let zoomedOn = ""; // what the board was last zoomed in on, or "" for the whole board

const isRackKnown = choice.rack.length === choice.rack_size;
const rackKey = `given-rack:${game.id}:${game.turns[number - 1].key}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);

const evaluate = guarded(async (move) => {
  isEvaluating = true;
  showNotice();
  draw();
  try {
    const rack = isRackKnown ? [] : turn.rack.tiles;
    const body = { receipt: game.receipt, number, turn: move, rack };
    const evaluation = await resultOf(`/reviews/${game.id}/evaluations`, body);
    show({ ...evaluation, tiles: Object.fromEntries(move.tiles ?? []), isOwn: true });
  } finally {
    isEvaluating = false;
    draw();
  }
});

const swap = guarded(async () => {
  const swapped = await turn.chooseSwap();
  if (swapped) await evaluate({ swapped });
});

async function changeRack() {
  const title = `The rack, up to ${choice.rack_size} tiles`;
  const check = (rack) => ask(`/reviews/${game.id}/racks`, { receipt: game.receipt, number, rack });
  const tiles = await pickRack(title, turn.rack.tiles, Object.values(before.tiles), check);
  if (!tiles) return;
  showNotice();
  remember(rackKey, tiles);
  turn.rack.set(tiles);
  turn.load([]);
}

function show(evaluation) {
  shown = evaluation;
  showNotice();
  const markup = new DOMParser().parseFromString(evaluation.options, "text/html");
  const options = el("div", [...markup.body.childNodes]);
  const words = { own: evaluation.isOwn ? "Yours" : "Played", warning: "Not what was played" };
  variations = new Variations(chips, words, draw);
  variations.offer(options);
  const inTheGame = evaluation.isOwn && played && `In the game: ${played.play}, ${played.grade}.`;
  const again = () => {
    shown = null;
    turn.load([]);
  };
  fill(
    byId("panel"),
    caption,
    chips,
    el(
      "div.scrolling",
      el("h2", { id: "grade" }, capital(evaluation.grade)),
      el("p", evaluation.reason),
      inTheGame && el("p.muted", inTheGame),
      options,
    ),
    el("div.actions", button("Try another", again), onward()),
  );
  draw();
}

function onward() {
  const review = `/games/${game.id}/review#turn-${number}`;
  if (!practice) return link("Back to the review", review, "main");
  if (practice.place === practice.count) return link("That was the last", practice.back, "main");
  return link("Next mistake", practice.next, "main");
}

function draw() {
  const isLaying = !shown && turn.laying.isBegun;
  Object.assign(document.body.dataset, { view: shown ? "outcome" : "", laying: isLaying });
  turn.laying.isActive = !shown && !isEvaluating;
  byId("panel").inert = isEvaluating;
  board.onTap = turn.laying.isActive ? (square) => turn.tap(square) : null;
  if (shown) {
    zoomOn(drawEvaluation().join());
  } else {
    fill(byId("panel"), layingPanel());
    board.show(isLaying ? { ...before, ...turn.laying.over(before.tiles) } : before);
    zoomOn(isLaying ? "laying" : "");
  }
}

// Zoom in afresh whenever there is something else to look at. Beside a grade the whole board is too
// small for its tiles to be read.
function zoomOn(subject) {
  if (subject === zoomedOn) return;
  zoomedOn = subject;
  board.zoom(false);
  board.zoom(Boolean(subject));
}

// Draw the graded turn or the option that is open, and return the squares of its tiles.
function drawEvaluation() {
  const { isOwn, tiles, play, score } = shown;
  const highlights = Object.keys(tiles).map((square) => [square, isOwn ? "other" : "last"]);
  const own = { tiles: { ...before.tiles, ...tiles }, highlights: Object.fromEntries(highlights) };
  const drawn = variations.isOpen ? variations.over(before.tiles) : own;
  board.show({ ...before, ...drawn });
  caption.classList.toggle("other", variations.isOpen || isOwn);
  const title = el("b", isOwn ? "Your turn, only tried" : "What was played");
  const words = el("p", title, el("small", highlights.length ? `${score} for ${play}` : play));
  fill(caption, variations.isOpen ? variations.caption() : words);
  return Object.keys(drawn.highlights);
}

function layingPanel() {
  const title = el(
    "div.prompt",
    el("p", `Turn ${number}: `, el("b", name(game.players[choice.seat]))),
    turn.sortButton(),
  );
  if (turn.laying.isBegun) {
    const { tiles } = turn.laying;
    const confirm = button(isEvaluating ? "Grading…" : "Grade it", () => evaluate({ tiles }), {
      kind: turn.isLegal ? "main" : "",
      id: "confirm",
      key: "confirm",
      disabled: !turn.isLegal,
    });
    return [title, turn.status(), turn.buttons(), turn.actions(confirm)];
  }
  const scores = Object.entries(choice.totals).map(([who, total]) => [name(who), ` ${total} · `]);
  const isPartial = turn.rack.tiles.length < choice.rack_size;
  const answer = () => {
    show({ ...played, tiles: game.turns[number - 1].laid, isOwn: false });
    variations.openFirst();
  };
  return [
    title,
    el("p.muted.hint", scores, `${choice.box} in the box`),
    el("p.hint", practice ? "Find a better turn than the one that was played." : "Lay a turn."),
    isPartial &&
      el("p.muted.hint", "Not all of the rack is known, so only a sure fault can be found."),
    turn.buttons(),
    el(
      "div.actions",
      !isRackKnown && button("Give the rack", changeRack),
      isEvaluating && button("Grading…", null),
      !isEvaluating && (choice.box ? button("Swap", swap) : button("Pass", () => evaluate({}))),
      practice && button("Show the answer", answer),
    ),
  ];
}

turn.rack.set(isRackKnown ? choice.rack : recall(rackKey, choice.rack));
turn.load([]);
