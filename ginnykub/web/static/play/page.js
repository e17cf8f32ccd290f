// The screen for playing one seat of a game that the program deals.

import { button, byId, canWrite, el, fill, link, name, pageData } from "../dom.js";
import { ignoreTapsBriefly } from "../double_taps.js";
import { standingPanel } from "../game/panels.js";
import { actionOf, boardAfter, playerOf, sheetRows, totals } from "../game/sheet.js";
import { workingLines } from "../laying.js";
import { LiveGame } from "../live_game.js";
import { recall, remember } from "../memory.js";
import { dialog, guarded, showNotice } from "../messages.js";
import { Board } from "../shared/board.js";
import { unseenTiles } from "../unseen.js";
import { chooseFromHint } from "./hints.js";
import { RackTurn } from "./rack_turn.js";
import { SeatWarning } from "./seat_warning.js";

const { id, own } = pageData.game;
const { seat } = own;
const live = new LiveGame(pageData.game, `/seats/${id}/${seat}`);
const board = new Board(byId("board"));
const turn = new RackTurn(() => ({ game: live.game, number: live.game.next_turn, seat }), draw);
const warning = new SeatWarning(id, seat, draw);
const lessonPath = `/how-to-play?game=${id}`;
const tilesKey = `seat:${id}:${seat}`;
const drawn = { number: null, sheet: "", isLaying: false };
let isHinting = false;
let isCovered = own.held.length > 1; // a phone that is passed round hides the rack until asked
let shutOut = null; // why this phone has lost its seat

const isMyTurn = () => live.game.to_move === seat && !live.game.void;
const earlierTurn = () => live.game.turns[/^#turn-(\d+)$/.exec(location.hash)?.[1] - 1];

function update() {
  const { game } = live;
  const isForAnother = game.to_move !== seat && game.own.held.includes(game.to_move) && !game.void;
  isCovered ||= isForAnother;
  if (isForAnother && !live.pending) location.replace(`${live.path}/seats/${game.to_move}`);
  turn.rack.set(game.own.rack);
  if (game.next_turn === drawn.number) return draw();
  drawn.number = game.next_turn;
  if (own.held.length > 1) ignoreTapsBriefly();
  const saved = recall(tilesKey);
  turn.load(isMyTurn() && saved?.number === game.next_turn ? saved.tiles : []);
  const last = game.turns.at(-1);
  const said = last ? `${last.player}: ${last.kind === "play" ? last.score : last.kind}. ` : "";
  byId("spoken").textContent = said + (isMyTurn() ? "Your turn." : "");
  document.title = `${isMyTurn() ? "Your turn" : game.title} · Ginnykub`;
}

function draw() {
  const { game } = live;
  const { laying } = turn;
  const earlier = earlierTurn();
  const isAtRack = !(earlier || isCovered || shutOut);
  const isLaying = laying.isBegun && isAtRack;
  const view = earlier ? "turn" : location.hash === "#sheet" ? "sheet" : "seat";
  laying.isActive = isMyTurn() && isAtRack && !live.pending;
  remember(tilesKey, laying.tiles.length ? { number: drawn.number, tiles: laying.tiles } : null);
  Object.assign(document.body.dataset, { view, laying: isLaying && view === "seat", board: true });
  fill(byId("totals"), totals(game, seat));
  byId("sheet-link").href = view === "sheet" ? "#" : "#sheet";
  byId("sheet-link").textContent = view === "sheet" ? "Board" : "Sheet";
  byId("panel").inert = Boolean(live.pending && !shutOut);
  fill(byId("panel"), isAtRack && warning.about(game.own.held_by_another_until), panel(earlier));
  drawSheet(earlier);
  board.onTap = laying.isActive ? (square) => turn.tap(square) : null;
  board.show(earlier ? boardAfter(game, earlier.number) : boardNow(isLaying));
  if (isLaying !== drawn.isLaying) board.zoom(isLaying);
  drawn.isLaying = isLaying;
}

// Return the present board, highlighting the draft or else the other players' latest tiles.
function boardNow(isLaying) {
  const { game } = live;
  const now = boardAfter(game, game.turns.length);
  if (isLaying) return { ...now, ...turn.laying.over(now.tiles) };
  const lately = game.turns
    .slice(1 - game.players.length)
    .flatMap((each) => Object.keys(each.laid));
  return { ...now, highlights: Object.fromEntries(lately.map((square) => [square, "last"])) };
}

function drawSheet(earlier) {
  const state = `${live.game.receipt} ${location.hash} ${document.body.dataset.laying}`;
  if (state === drawn.sheet) return;
  drawn.sheet = state;
  const sheet = fill(byId("sheet"), sheetRows(live.game, earlier?.number));
  if (!earlier) sheet.scrollTop = sheet.scrollHeight;
}

function panel(earlier) {
  const { game } = live;
  if (earlier) return earlierPanel(earlier);
  if (game.to_move === null || game.void) return standingPanel(live);
  if (shutOut) return shutOutPanel();
  if (isCovered) return isMyTurn() || !game.own.held.includes(game.to_move) ? coveredPanel() : [];
  const who = isMyTurn() ? el("b", "Your turn") : [playerOf(game, game.to_move), "'s turn"];
  const title = el(
    "div.prompt",
    el("p", who),
    button(`Box: ${game.own.box}`, showUnseen, { kind: "quiet.box", key: "unseen" }),
    turn.sortButton(),
  );
  if (!isMyTurn()) return [title, turn.buttons(), waiting()];
  if (!turn.laying.isBegun)
    return [title, el("p.muted.hint", advice()), turn.buttons(), otherActions()];
  const { draft, tiles } = turn.laying;
  const label = turn.isLegal ? `Confirm ${draft.score}` : "Confirm";
  const confirm = button(live.pending ? "Saving…" : label, () => live.save({ tiles }), {
    kind: turn.isLegal ? "main" : "",
    id: "confirm",
    key: "confirm",
    disabled: !turn.isLegal || isHinting,
  });
  const lesson = el("a.button.narrow", { href: lessonPath, "aria-label": "How to play" }, "?");
  return [title, turn.status(), turn.buttons(), turn.actions([lesson, confirm])];
}

const showUnseen = () => dialog("Unseen tiles", unseenTiles(live.game.own.unseen), {}, "Close");

function coveredPanel() {
  const player = name(live.game.players[seat]);
  const uncover = () => {
    isCovered = false;
    ignoreTapsBriefly();
    draw();
  };
  return [
    el("div.prompt", el("p", "Pass the phone to ", el("b", player))),
    el("div.actions", button("Show my tiles", uncover, { kind: "main", key: "uncover" })),
  ];
}

const shutOutPanel = () => [
  el("p.finding", { role: "alert" }, shutOut),
  canWrite && el("div.actions", link("Take a seat", `${live.path}/play`, "main")),
];

function advice() {
  const { can_lay, must_lay, box } = live.game.own;
  if (!can_lay) return `None of your tiles can be laid, so ${box ? "swap some" : "pass"}.`;
  const how = "Tap a tile and its square, or drag it there.";
  return must_lay ? `${how} You have a play, so you may not ${box ? "swap" : "pass"}.` : how;
}

function waiting() {
  const { game, path } = live;
  const due = game.to_move;
  const text = game.bots[due] ? game.own.waiting || "It is thinking…" : "Waiting for them.";
  const seats = canWrite && !game.bots[due] && link("Seats", `${path}/seats`, "narrow");
  return el("div.actions.waiting", el("p.muted", text), link("How to play", lessonPath), seats);
}

// Return a dialog's answer, or null if the turn was played elsewhere while the dialog was open.
async function inThisTurn(asked) {
  const number = live.game.next_turn;
  const answer = await asked;
  if (!answer || number === live.game.next_turn) return answer;
  showNotice("That turn has been taken meanwhile, so nothing was done.");
  return null;
}

const swap = guarded(async (suggested) => {
  const swapped = await inThisTurn(turn.chooseSwap(suggested));
  if (swapped) await live.save({ swapped });
});

const hint = guarded(async () => {
  isHinting = true;
  draw();
  const option = await inThisTurn(chooseFromHint(live.api, live.game.own.can_lay)).finally(() => {
    isHinting = false;
    draw();
  });
  if (option?.swapped.length) await swap(option.swapped);
  else if (option) turn.load(Object.entries(option.tiles));
});

function otherActions() {
  const { can_lay, must_lay, box } = live.game.own;
  const look = { kind: can_lay ? "" : "main", disabled: must_lay || isHinting };
  return el(
    "div.actions",
    link("How to play", lessonPath),
    button(isHinting ? "Thinking…" : "Hint", hint, { key: "hint" }),
    box ? button("Swap", () => swap([]), look) : button("Pass", () => live.save({}), look),
  );
}

const earlierPanel = (earlier) => [
  el(
    "div.prompt",
    el("p", `Turn ${earlier.number}: `, el("b", name(earlier.player))),
    actionOf(earlier),
  ),
  el("div.status", el("b.points", earlier.score), el("div", workingLines(earlier.working, true))),
  el("div.actions", link("Back to the game", "#", "main")),
];

live.onShutOut = (error) => {
  shutOut = error.message;
  showNotice();
  draw();
};
live.addEventListener("change", update);
live.addEventListener("connect", () => {
  shutOut = null;
  if (turn.laying.draft) draw();
  else turn.laying.refresh();
});
addEventListener("pagehide", () => {
  isCovered = own.held.length > 1;
  draw();
});
remember("key:/deals", null); // this game exists, so the next new game is not a retry
addEventListener("hashchange", draw);
update();
live.follow();
