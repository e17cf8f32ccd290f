// The screen for copying in the final board, and checking the score sheet against it.

import { ask, pause, Refusal } from "../api.js";
import { button, byId, el, fill, pageData } from "../dom.js";
import { tilesAfter } from "../game/sheet.js";
import { Laying } from "../laying.js";
import { LiveGame } from "../live_game.js";
import { recall, remember } from "../memory.js";
import { askName, guarded, showNotice, showNoticeOnNextPage } from "../messages.js";
import { askToStore } from "../preview.js";
import { explanationList, explanationTitle, turnList } from "../rebuild/findings.js";
import { recollectionForm, recollectionList } from "../rebuild/recollections.js";
import { Board } from "../shared/board.js";

const { game } = pageData;
const live = new LiveGame(game);
const known = tilesAfter(game, Infinity);
const key = `final-board:${game.id}`;
const saved = recall(key, { tiles: [] });
// Tiles that stored turns now cover stay saved, in case those turns are undone.
const covered = saved.tiles.filter(([square]) => square in known);
const table = { board: game.layout, rules: game.rules, players: game.players.length };
let outcome = null; // the search's status: its progress, its result or its refusal
let searchId = null;
let highlighted = {};
let options = saved.options ?? {}; // the house rules and the budget of the latest search
let recollections = saved.recollections ?? [];
let recalling = null; // the recollection that is being entered
let isStoring = false;

const laying = new Laying({
  isFixed: (square) => square in known,
  judge: (tiles, square) =>
    ask("/drafts/board", { ...table, tiles: Object.entries(known), entry: { tiles }, square }),
  onChange: draw,
});
const board = new Board(byId("board"), (square) => {
  if (recalling) return toggleRecalled(square);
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

const allTiles = () => ({ ...known, ...Object.fromEntries(laying.tiles) });

const search = guarded(async (wanted) => {
  showNotice();
  board.zoom(false);
  options = wanted;
  const body = { tiles: Object.entries(allTiles()), remember: recollections, ...options };
  const { id } = await ask(`/games/${game.id}/reconstructions`, body);
  await follow(id);
});

function setRecalling(next) {
  recalling = next;
  if (!next) board.zoom(false);
  draw();
}

function toggleRecalled(square) {
  const { squares } = recalling;
  const others = squares.filter((each) => each !== square);
  const isNew = square in allTiles() && !squares.includes(square);
  setRecalling({ ...recalling, squares: isNew ? [...squares, square] : others, tapped: square });
  board.zoom(true);
}

// The old verdict is dropped first, so that it is never shown with other recollections.
function searchWith(next) {
  recollections = next;
  recalling = null;
  showOutcome(null);
  search(options);
}

const rememberedList = () =>
  recollectionList(game, allTiles(), recollections, (gone) =>
    searchWith(recollections.filter((each) => each !== gone)),
  );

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

// A verdict holds only for the game as it was, so the page starts again when the game changes.
function reloadIfChanged() {
  if (!isStoring && live.game.receipt !== game.receipt) location.reload();
}

async function store(body, notice = null) {
  const by = await askName(game.players);
  if (!by) return;
  isStoring = true;
  try {
    await ask(`/searches/${searchId}/store`, { by, ...body });
  } catch (error) {
    isStoring = false;
    reloadIfChanged();
    throw error;
  }
  showOutcome(null);
  showNoticeOnNextPage(notice);
  location.replace(`/games/${game.id}`);
}

const storeAsWritten = guarded(() => store({}));

const choose = guarded(async (choice) => {
  const title = explanationTitle(outcome.result, choice);
  const proposal = await ask(`/searches/${searchId}/proposals`, { choice });
  const agreed = await askToStore(title, { do: "choose" }, proposal, "Correct and store");
  if (!agreed) return;
  const body = { choice, keep_total: agreed.change.keep_total, why: agreed.why };
  await store(body, `${title} is stored, and the sheet is corrected.`);
});

function resultPanel(result) {
  const [headline, ...rest] = result.verdict;
  const toggled = (rule) =>
    result.rules.includes(rule)
      ? result.rules.filter((each) => each !== rule)
      : [...result.rules, rule];
  const show = (turn) => showOutcome(outcome, highlightsOn(Object.keys(turn.tiles), "last"));
  const isSettled = result.fits && result.turns.every((turn) => !turn.tag);
  const startRecalling = () => setRecalling({ squares: [], seat: null, turn: null });
  const canChoose = result.explanations.some((each) => each.can_choose);
  const storeButton = (kind) =>
    result.can_store && button("Store these turns", storeAsWritten, { kind });
  const showExplanations = () => document.querySelector(".explanation").scrollIntoView();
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
      rememberedList(),
      !isSettled && button("Say what you remember", startRecalling, { kind: "choice" }),
      explanationList(result, choose),
      canChoose && storeButton("choice"),
      turnList(result, show),
    ),
    el(
      "div.actions",
      editButton(),
      canChoose
        ? button("See what went wrong", showExplanations, { kind: "main" })
        : storeButton("main"),
    ),
  ];
}

const editButton = () => button("Change the board", () => showOutcome(null));

function panel() {
  if (recalling) {
    const add = ({ squares, seat, turn }) =>
      searchWith([...recollections, { squares, seat, turn }]);
    return recollectionForm(game, allTiles(), recalling, setRecalling, add);
  }
  if (outcome?.result) return resultPanel(outcome.result);
  if (outcome?.refusal) {
    return [
      el("div.scrolling", el("p.finding.lines", outcome.refusal.error), rememberedList()),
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
  const shown = outcome && !outcome.refusal ? searchId : null;
  const typed = { tiles: [...covered, ...laying.tiles], recollections, options };
  remember(key, { ...typed, search: shown, receipt: game.receipt });
  document.body.dataset.view = outcome && !recalling ? "outcome" : "";
  document.body.dataset.laying = !outcome || Boolean(recalling);
  const scrolled = document.querySelector(".scrolling")?.scrollTop ?? 0;
  fill(byId("panel"), panel());
  document.querySelector(".scrolling")?.scrollTo(0, scrolled);
  const { tiles, selected } = laying.over(known);
  board.show({
    colours: game.colours,
    tiles,
    highlights: recalling ? highlightsOn(recalling.squares, "last") : highlighted,
    selected: outcome ? recalling?.tapped : selected,
  });
}

laying.load(saved.tiles.filter(([square]) => !(square in known)));
if (saved.search && saved.receipt === game.receipt) follow(saved.search);
else if (saved.search) showNotice("The game has changed, so check the scores again.");
live.addEventListener("change", reloadIfChanged);
live.follow();
