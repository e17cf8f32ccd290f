// What the players remember. A recollection has `squares`, a `seat`, and perhaps a `turn`.

import { tileRow } from "../cards.js";
import { button, el, name } from "../dom.js";

const tilesOn = (squares, tiles) => tileRow(squares.map((square) => tiles[square]).filter(Boolean));

// Return a line for each recollection, with a button that calls `forget(recollection)`.
export function recollectionList(game, tiles, recollections, forget) {
  return recollections.map((each, at) =>
    el(
      "div.prompt.wrapping",
      el(
        "p",
        name(game.players[each.seat]),
        " laid ",
        tilesOn(each.squares, tiles),
        each.turn && ` on turn ${each.turn}`,
      ),
      button("Forget", () => forget(each), { key: `forget-${at}` }),
    ),
  );
}

// Return the controls for a recollection whose tiles are being tapped on the board. They call
// `change` with its next state, or with null to cancel it, and `add` once it is finished.
export function recollectionForm(game, tiles, draft, change, add) {
  const players = game.players.map((player, seat) =>
    button(name(player), () => change({ ...draft, seat, turn: null }), {
      key: `seat-${seat}`,
      "aria-pressed": seat === draft.seat,
    }),
  );
  const turns = game.turns
    .filter((turn) => turn.seat === draft.seat)
    .map(({ number, written_score, score }) =>
      el(
        "option",
        { value: number, selected: number === draft.turn },
        `On turn ${number}, for ${written_score ?? score}`,
      ),
    );
  const when = el(
    "select",
    {
      "aria-label": "On which turn",
      "data-key": "turn",
      disabled: draft.seat === null,
      onchange: () => change({ ...draft, turn: Number(when.value) || null }),
    },
    el("option", { value: "" }, "On any of their turns"),
    turns,
  );
  const hasTiles = draft.squares.length > 0;
  const prompt = hasTiles
    ? ["Who laid ", tilesOn(draft.squares, tiles), "?"]
    : "Tap the tiles that you remember one player laying.";
  const disabled = !hasTiles || draft.seat === null;
  return [
    el("div.prompt.wrapping", el("p", prompt)),
    el("div.chips", players),
    when,
    el(
      "div.actions",
      button("Cancel", () => change(null)),
      button("Search again", () => add(draft), { kind: "main", disabled }),
    ),
  ];
}
