// The totals and the score sheet.

import { tileRow } from "../cards.js";
import { el, name } from "../dom.js";

const ACTION_NAMES = { swap: "Swap", pass: "Pass", unknown: "Score only" };

export function tilesAfter(game, number) {
  return Object.assign({}, game.setup, ...game.turns.slice(0, number).map((turn) => turn.laid));
}

export function boardAfter(game, number) {
  const laid = Object.keys(game.turns[number - 1]?.laid ?? {});
  const highlights = Object.fromEntries(laid.map((square) => [square, "last"]));
  for (const finding of game.turns[number - 1]?.findings ?? []) {
    for (const square of finding.squares) highlights[square] = "fault";
  }
  return { colours: game.colours, tiles: tilesAfter(game, number), highlights };
}

export const actionOf = (turn) =>
  turn.kind === "play"
    ? tileRow(Object.values(turn.laid))
    : el("span.muted", ACTION_NAMES[turn.kind]);

// Return a player's shortened name. Long names that begin alike keep the part that differs, so such
// a label wraps where there is no room for it, while any other is cut short.
function labelOf(game, seat) {
  const label = game.labels[seat];
  const alike = game.labels.filter((each) => each.startsWith(label.slice(0, 2)));
  return el(alike.length > 1 ? "bdi.alike" : "bdi", { title: game.players[seat] }, label);
}

// Return whether a bot is playing under a person's name, as it does in a fork.
const isStandIn = (game, seat) =>
  game.bots[seat] && !game.players[seat].startsWith(game.bots[seat]);

export const playerOf = (game, seat) => [
  name(game.players[seat]),
  isStandIn(game, seat) && " (bot)",
];

export function totals(game, ownSeat = null) {
  return game.players.map((player, seat) => {
    const isDue = seat === game.to_move;
    const properties = { "data-player": player, "aria-current": isDue };
    const role = seat === ownSeat ? "you" : isStandIn(game, seat) && "bot";
    const total = el("b", minus(game.decided_totals[player]), role && el("small", role));
    return el("div.total", properties, labelOf(game, seat), total);
  });
}

// Return the tags for a turn's row, such as a finding, a dispute, a hint or a note.
function flagsOf(game, turn) {
  const disputes = game.disputes.filter((dispute) => dispute.turn === turn.number);
  const isMiscalled = turn.written_score !== null && turn.written_score !== turn.score;
  return [
    turn.findings.length && (isMiscalled ? `called ${turn.written_score}` : "breaks a rule"),
    disputes.length && (disputes.some((dispute) => dispute.open) ? "disputed" : "decided"),
    turn.mark,
    game.hinted.includes(turn.number) && "hint",
    turn.notes.length && "note",
  ].filter(Boolean);
}

export function sheetRows(game, current = null, linked = true) {
  const rows = game.turns.map((turn) => {
    const flags = flagsOf(game, turn).map((flag) => el("span.tag", flag));
    return el(
      linked ? "a.row" : "div.row",
      {
        href: `#turn-${turn.number}`,
        "aria-current": turn.number === current,
        "data-key": turn.number,
      },
      el("span.muted", turn.number),
      labelOf(game, turn.seat),
      el("span.turn-action", actionOf(turn), flags),
      el("b", turn.counts),
    );
  });
  const extra = (player, what, points) =>
    el(
      "div.row",
      el("span"),
      labelOf(game, game.players.indexOf(player)),
      el("span.turn-action", what),
      el("b", signed(points)),
    );
  for (const { player, points, reason } of game.adjustments) {
    rows.push(extra(player, el("span.muted", points < 0 ? "Penalty " : "Bonus ", reason), points));
  }
  for (const [seat, value] of (game.end?.rack_values ?? []).entries()) {
    const left = game.end.left[seat];
    const what = [el("span.muted", "Last rack "), Array.isArray(left) && tileRow(left)];
    rows.push(extra(game.players[seat], what, left === null && !value ? null : -value));
  }
  return rows;
}

function signed(points) {
  if (points === null) return "?";
  return points > 0 ? `+${points}` : minus(points);
}

const minus = (points) => `${points}`.replace("-", "−");
