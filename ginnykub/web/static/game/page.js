// The screen for keeping score. The URL's fragment says what is shown, so Back and reload work.

import { byId, el, fill, pageData } from "../dom.js";
import { LiveGame } from "../live_game.js";
import { remember } from "../memory.js";
import { showNotice } from "../messages.js";
import { Board } from "../shared/board.js";
import { claimLink } from "./claims.js";
import { endingKey, endingPanel } from "./ending.js";
import { Entry } from "./entry.js";
import { forgetNote } from "./notes.js";
import { canKeepRack, OwnRack } from "./own_rack.js";
import { canCorrect, standingPanel, turnPanel } from "./panels.js";
import { isScoresOnly } from "./scores_only.js";
import { boardAfter, sheetRows, totals } from "./sheet.js";

const live = new LiveGame(pageData.game);
const board = new Board(byId("board"));
const entry = new Entry(live, draw);
const ownRack = new OwnRack(live);
const claims = el("div", { id: "claims", role: "status" });
byId("notice").after(claims);
const drawn = { sheet: "", view: "", turns: live.game.turns.length, isLaying: false };

function viewInAddress() {
  const { game } = live;
  const [, view, digits] = /^#([a-z]+)(?:-(\d+))?$/.exec(location.hash) ?? [];
  const turn = game.turns[Number(digits) - 1];
  if (turn && view === "turn") return { view, turn };
  if (turn && canCorrect(game) && ["correct", "insert"].includes(view)) return { view, turn };
  if (view === "sheet" || (view === "end" && canCorrect(game))) return { view };
  if (view === "rack" && canKeepRack(game)) return { view };
  const isUnderWay = canCorrect(game) && game.to_move !== null && !game.halted;
  return { view: isUnderWay ? "next" : "standing" };
}

// Keep showing the same turn when it gets a different number.
function followTurn() {
  const { view, turn } = drawn;
  const now = turn && live.turnWithKey(turn.key);
  if (!turn || now?.number === turn.number || location.hash !== `#${view}-${turn.number}`) return;
  history.replaceState(null, "", now ? `#${view}-${now.number}` : "#");
  showNotice(
    `The sheet has changed: turn ${turn.number} ${now ? `is now turn ${now.number}` : "was taken out"}.`,
  );
}

function update() {
  const { view, turn } = viewInAddress();
  const isEntering = ["next", "correct", "insert"].includes(view);
  entry.open(isEntering ? view : null, turn?.number ?? live.game.next_turn);
  draw();
}

function draw() {
  const { game } = live;
  const { view, turn } = viewInAddress();
  const isLaying = Boolean(entry.mode) && entry.laying.isBegun;
  const hasBoard = !isScoresOnly(game) && (game.turns[0]?.board_known ?? !game.finished);
  Object.assign(document.body.dataset, {
    view,
    laying: isLaying,
    board: entry.mode ? !entry.isByScore : hasBoard,
    byScore: entry.isByScore,
  });
  fill(byId("totals"), totals(game));
  const backLabel = hasBoard ? "Board" : "Game";
  byId("sheet-link").href = view === "sheet" ? "#" : "#sheet";
  byId("sheet-link").textContent = view === "sheet" ? backLabel : "Sheet";
  drawPanel(view, turn);
  drawSheet(view, turn);
  const canLay = entry.canLay && !live.pending;
  board.onTap = canLay ? (square) => entry.laying.tap(square) : null;
  board.show(entry.mode ? entry.board() : boardAfter(game, turn?.number ?? game.turns.length));
  if (isLaying !== drawn.isLaying) board.zoom(isLaying);
  Object.assign(drawn, { view, turn, isLaying, end: JSON.stringify(game.end) });
}

function drawPanel(view, turn) {
  const panel = byId("panel");
  panel.inert = Boolean(live.pending) && !entry.isTypingAhead;
  if (view === "end") {
    const isChanged = drawn.view === view && drawn.end !== JSON.stringify(live.game.end);
    if (isChanged && !live.pending)
      showNotice("Someone else has entered the end. Theirs is shown with yours.");
    // The form is drawn again only when it must be, since the user may be typing in it.
    if (drawn.view !== view || isChanged) fill(panel, endingPanel(live));
  } else if (view === "rack") {
    ownRack.showIn(panel);
  } else if (entry.mode) {
    entry.showIn(panel);
  } else if (view === "turn") {
    fill(panel, turnPanel(live, turn));
  } else {
    fill(panel, view === "standing" && standingPanel(live));
  }
}

function drawSheet(view, turn) {
  const { game } = live;
  const sheet = byId("sheet");
  const state = `${game.receipt} ${view} ${turn?.number} ${document.body.dataset.laying}`;
  if (state === drawn.sheet) return;
  drawn.sheet = state;
  fill(claims, claimLink(live));
  const rows = sheetRows(game, turn?.number);
  fill(sheet, rows.length ? rows : el("p.muted.empty", "The score sheet fills in here."));
  const current = sheet.querySelector('[aria-current="true"]');
  if (current) current.scrollIntoView({ block: "nearest" });
  else if (rows.length) sheet.scrollTop = sheet.scrollHeight;
  if (game.turns.length > drawn.turns) {
    const last = game.turns.at(-1);
    byId("spoken").textContent =
      `Turn ${last.number} saved: ${last.player}, ${last.counts} points.`;
  }
  drawn.turns = game.turns.length;
}

live.onSaved = (change) => {
  drawn.turn = null;
  if (change.do === "turn" && document.activeElement === document.body) board.focus();
  if (change.do === "turn") entry.forget(!change.number);
  if (change.do === "end") remember(endingKey(live.game), null);
  if (change.do === "note") forgetNote(live.game, change.number);
  if (change.do === "turn" && change.number)
    history.replaceState(null, "", `#turn-${change.number}`);
  if (["end", "withdraw"].includes(change.do)) history.replaceState(null, "", "#");
};
live.onRefused = (error) => entry.interruptTyping(error.message);
live.addEventListener("change", () => {
  followTurn();
  update();
});
remember("key:/games", null); // this game exists, so the next new game is not a retry
live.addEventListener("connect", () => entry.mode && !entry.laying.draft && entry.laying.refresh());
live.addEventListener("connect", () => drawn.view === "rack" && draw());
addEventListener("hashchange", update);
update();
live.follow();
