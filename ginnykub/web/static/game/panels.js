// The panels that are shown beside the board when no turn is being entered.

import { ask } from "../api.js";
import { pickRack, tileRow } from "../cards.js";
import { button, canWrite, el, link, name } from "../dom.js";
import { findingLine, workingLines } from "../laying.js";
import { askName, guarded } from "../messages.js";
import { ADD_RACKS, hasUnsentRacks } from "../own_racks.js";
import { isDecided } from "./claims.js";
import { noteButton } from "./notes.js";
import { ownRackLink } from "./own_rack.js";
import { actionOf, tilesAfter } from "./sheet.js";

export const canCorrect = (game) => canWrite && game.kind === "table" && !game.void;

export function turnPanel(live, turn) {
  const { game, path } = live;
  const { number } = turn;
  const step = (label, words, to) =>
    button(label, () => location.replace(`#turn-${to}`), {
      kind: "narrow",
      "aria-label": words,
      disabled: to < 1 || to > game.turns.length,
    });
  const remarks = [
    turn.counts !== turn.score &&
      `The table counts it ${turn.counts}. By the rules it is ${turn.score}.`,
    turn.mark && `This play is ${turn.mark}: it was worked out from the final board.`,
    !turn.board_known &&
      (turn.kind === "play" && turn.written_score === null
        ? "An earlier turn's tiles are missing, so this is scored on the tiles that are known."
        : "The board is not known here, so the score is as it was written."),
    ...turn.assumptions,
  ];
  const withdraw = guarded(() =>
    live.confirm(`Take out turn ${number}?`, { do: "withdraw", number }, "Take it out"),
  );
  const addTile = guarded(() => (canWrite ? editRack : addRemembered)(live, turn));
  const canAddTile = canCorrect(game) || (game.kind === "table" && game.end && !game.void);
  const hasBoard = game.turns[number - 2]?.board_known ?? true;
  return [
    el("div.prompt", el("p", `Turn ${number}: `, el("b", name(turn.player))), actionOf(turn)),
    el(
      "div.status.in-full",
      el("b.points", turn.counts),
      el(
        "div",
        turn.findings.map(findingLine),
        workingLines(turn.working, true),
        remarks.map((text) => text && el("p.muted", text)),
        turn.rack.length > 0 && el("p", el("span.muted", "Rack "), tileRow(turn.rack)),
        turn.notes.map((note) => el("p.note", note)),
        Boolean(canAddTile) && button("Add a tile to the rack", addTile, { kind: "quiet.in-text" }),
      ),
    ),
    el(
      "div.actions.many",
      canCorrect(game) && [
        link("Correct", `#correct-${number}`),
        link("Insert before", `#insert-${number}`),
        button("Take out", withdraw),
      ],
      link(canWrite ? "Dispute" : "Evidence", `${path}/turns/${number}/dispute`),
      hasBoard && link("Try a play", `/try?game=${game.id}&after=${number - 1}`),
      canWrite && !game.void && noteButton(live, turn),
    ),
    el(
      "div.actions",
      step("‹", "The turn before", number - 1),
      link("Back to the game", "#", "main"),
      step("›", "The turn after", number + 1),
    ),
  ];
}

function pickRackOf(game, number, before) {
  const gone = game.players.length === 2 ? Object.values(tilesAfter(game, number - 1)) : [];
  return pickRack(`The rack in turn ${number}`, before, gone);
}

// Let a watcher add tiles that they remember to a turn's rack. They cannot remove any.
async function addRemembered({ game }, { number }) {
  const tiles = await pickRackOf(game, number, []);
  const by = tiles?.length && (await askName(game.players));
  const path = `/racks/${encodeURIComponent(game.id)}/remembered`;
  if (by) await ask(path, { receipt: game.receipt, number, tiles, by });
}

// Let a scorekeeper add tiles to a turn's recorded rack, or remove wrong ones.
async function editRack(live, { number, rack }) {
  const { game } = live;
  const tiles = await pickRackOf(game, number, rack);
  const change = { do: "rack", number, tiles };
  if (tiles) await live.confirm(`Change the rack of turn ${number}?`, change, "Save", game.receipt);
}

function newGameLink({ kind, players }) {
  const names = new URLSearchParams(players.map((player) => ["player", player]));
  return link("New game", kind === "dealt" ? "/play" : `/new?${names}`);
}

// Return the panel with the game's result, or with the reason that no turn can be entered here.
export function standingPanel(live) {
  const { game, path } = live;
  const isDealt = game.kind === "dealt";
  const lacksTiles = game.turns.some((turn) => !turn.board_known);
  const canCheck = canCorrect(game) && lacksTiles;
  const decided = game.turns.filter((turn) => isDecided(game, turn));
  const faulty = game.turns.filter((turn) => turn.findings.length && !decided.includes(turn));
  const turnLink = (turn) => [" ", el("a", { href: `#turn-${turn.number}` }, turn.number)];
  return [
    el(
      "div.result",
      el("h2", { id: "outcome" }, game.void ? "This game does not count" : game.outcome),
      !game.is_plain_result && el("p", game.summary),
      game.finished &&
        game.provisional &&
        el("p.muted", "A last rack or a score is not sure, so this may change."),
      game.end_findings.map(findingLine),
      faulty.length > 0 && el("p.finding", "Something is wrong on turn", faulty.map(turnLink)),
      decided.length > 0 && el("p", "The table has decided turn", decided.map(turnLink)),
      game.halted && el("p", "The last turn cannot lie on the board. Correct it to go on."),
      game.finished && el("p.muted.receipt", "Receipt ", el("code", game.receipt)),
    ),
    hasUnsentRacks(game) && el("div.actions", link(ADD_RACKS, "#rack")),
    canCheck && el("div.actions", link("Check the board", `${path}/rebuild`, "main")),
    el(
      "div.actions",
      !hasUnsentRacks(game) && ownRackLink(game),
      canCorrect(game) && game.finished && link("Last racks", "#end"),
      canWrite && game.finished && newGameLink(game),
      game.finished && link("Review", `${path}/review`, canCheck ? "" : "main"),
      canWrite &&
        isDealt &&
        !game.finished &&
        !game.void &&
        link("Play on", `${path}/play`, "main"),
    ),
  ];
}
