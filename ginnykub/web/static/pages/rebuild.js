// The screen for copying in the final board, and checking the score sheet against it.

import { ask, pause, Refusal } from "../api.js";
import { tileRow } from "../cards.js";
import { button, byId, el, fill, name, pageData } from "../dom.js";
import { tilesAfter } from "../game/sheet.js";
import { Laying, workingLines } from "../laying.js";
import { recall, remember } from "../memory.js";
import { askName, guarded, showNotice } from "../messages.js";
import { Board } from "../shared/board.js";

const { game } = pageData;
const known = tilesAfter(game, Infinity);
const key = `final-board:${game.id}`;
const table = { board: game.layout, rules: game.rules, players: game.players.length };
let outcome = null; // the search's status: its progress, its result or its refusal
let searchId = null;
let highlighted = {};

const laying = new Laying({
  isFixed: (square) => square in known,
  judge: (tiles, square) =>
    ask("/drafts/board", { ...table, tiles: Object.entries(known), entry: { tiles }, square }),
  onChange: draw,
});
const board = new Board(byId("board"), (square) => {
  if (outcome && !outcome.refusal) return;
  showOutcome(null);
  laying.tap(square);
  board.zoom(true);
});

function showOutcome(next, highlights = {}) {
  outcome = next;
  highlighted = highlights;
  laying.isActive = !next;
  draw();
}

const highlightsOn = (squares, highlight) =>
  Object.fromEntries(squares.map((square) => [square, highlight]));

const search = guarded(async (options) => {
  showNotice();
  board.zoom(false);
  const tiles = [...Object.entries(known), ...laying.tiles];
  const { id } = await ask(`/games/${game.id}/reconstructions`, { tiles, ...options });
  await follow(id);
});

async function follow(id) {
  searchId = id;
  showOutcome({ doing: "Starting" });
  try {
    while (outcome.doing) {
      await pause(300);
      const next = await ask(`/searches/${id}`);
      showOutcome(
        next,
        highlightsOn(next.refusal?.faults?.flatMap((fault) => fault.squares) ?? [], "fault"),
      );
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showOutcome(null);
    showNotice(`${error.message} Your tiles are kept.`);
  }
}

const store = guarded(async () => {
  const by = await askName(game.players);
  if (!by) return;
  await ask(`/searches/${searchId}/store`, { by });
  remember(key, null);
  location.replace(`/games/${game.id}`);
});

function turnRow(turn, suspects) {
  const show = () => showOutcome(outcome, highlightsOn(Object.keys(turn.tiles), "last"));
  const flag = suspects.includes(turn.turn) ? "in doubt" : !turn.certain && "uncertain";
  const action = el(
    "span.turn-action",
    tileRow(Object.values(turn.tiles)),
    flag && el("span.tag", flag),
  );
  const cells = [
    el("span.muted", turn.turn),
    name(turn.player),
    action,
    el("b", turn.claimed ?? turn.score),
  ];
  return button(cells, show, { kind: "row", key: turn.turn });
}

function resultPanel(result) {
  const [headline, ...rest] = result.verdict;
  const toggled = (rule) =>
    result.rules.includes(rule)
      ? result.rules.filter((each) => each !== rule)
      : [...result.rules, rule];
  const explanations = result.explanations
    .slice(0, 6)
    .map((each, at) => [
      el("h3", result.explanation_count > 1 ? `Explanation ${at + 1}` : "The explanation"),
      each.turns.map((turn) => [
        el("p", `Turn ${turn.turn}, `, name(turn.player), " ", tileRow(Object.values(turn.tiles))),
        workingLines(turn.working, true),
        el("p", `That is ${turn.score}, not ${turn.claimed}.`),
      ]),
      el("p", el("b", `${each.outcome}.`)),
    ]);
  const hasTurns = result.turns.some((turn) => Object.keys(turn.tiles).length);
  const canStore = hasTurns && !result.rules_that_fit.length;
  return [
    el(
      "div.scrolling",
      el("h2", { id: "verdict" }, headline),
      rest.map((line) => el("p", line)),
      result.rules_that_fit.map((rule) =>
        button(`Check it with ${rule} switched`, () => search({ rules: toggled(rule) }), {
          kind: "choice",
        }),
      ),
      !result.complete &&
        button("Search for longer", () => search({ budget: 2, rules: result.rules }), {
          kind: "choice",
        }),
      explanations,
      hasTurns &&
        el(
          "div.sheet",
          result.turns.map((turn) => turnRow(turn, result.suspects)),
        ),
    ),
    el(
      "div.actions",
      editButton(),
      canStore && button("Store these turns", store, { kind: "main" }),
    ),
  ];
}

const editButton = () => button("Change the board", () => showOutcome(null));

function panel() {
  if (outcome?.result) return resultPanel(outcome.result);
  if (outcome?.refusal) {
    return [
      el("div.scrolling", el("p.finding.lines", outcome.refusal.error)),
      el("div.actions", editButton()),
    ];
  }
  if (outcome) {
    const bar = el("progress", outcome.share ? { value: outcome.share } : {});
    return el("div.result", { role: "status" }, el("p", `${outcome.doing}…`), bar);
  }
  const count = Object.keys(known).length + laying.tiles.length;
  const prompt = laying.square
    ? `Which tile is on ${laying.square}?`
    : "Tap a square, and copy the board at the end.";
  const check = button("Check the scores", () => search({}), { kind: "main", disabled: !count });
  return [
    el("div.prompt", el("p", prompt), el("span.muted", `Tiles: ${count}`)),
    laying.isBegun && laying.buttons(),
    el("div.actions", laying.backButton(), check),
  ];
}

function draw() {
  remember(key, { tiles: laying.tiles, search: outcome && !outcome.refusal ? searchId : null });
  document.body.dataset.view = outcome ? "outcome" : "";
  document.body.dataset.laying = !outcome;
  const scrolled = document.querySelector(".scrolling")?.scrollTop ?? 0;
  fill(byId("panel"), panel());
  document.querySelector(".scrolling")?.scrollTo(0, scrolled);
  const { tiles, selected } = laying.over(known);
  board.show({
    colours: game.colours,
    tiles,
    highlights: highlighted,
    selected: outcome ? null : selected,
  });
}

const saved = recall(key, { tiles: [] });
laying.load(saved.tiles.filter(([square]) => !(square in known)));
if (saved.search) follow(saved.search);
