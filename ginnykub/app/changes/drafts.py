"""Checks a turn or a board while it is entered tile by tile, and says what may come next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ginnykub.app.access import GameRef, Jobs
from ginnykub.app.changes.entries import (
    last_racks_of,
    placements_of,
    require_seat,
    seat_due_at,
    square_on,
    taps_of,
    turn_from_entry,
)
from ginnykub.app.changes.requests import RackTap, TurnEntry
from ginnykub.app.viewing.positions import Position
from ginnykub.archive.settings import RuleNames, board_and_rules
from ginnykub.audit.turn_view import LineWorking, working_of
from ginnykub.errors import BadInputError
from ginnykub.game.auditor import Finding, finding_of
from ginnykub.game.corrections import require_table_game
from ginnykub.game.deduced_racks import last_racks
from ginnykub.game.judge import Judge
from ginnykub.game.own_rack import own_rack
from ginnykub.game.rack_taps import Answer
from ginnykub.game.record import SEAT_NAMES, Heading
from ginnykub.reconstruction.setup_check import setup_faults_of
from ginnykub.rules.notation import plays_showing
from ginnykub.rules.partial_turns import PartialTurn
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import Tiles, copies_of


@dataclass(frozen=True)
class Draft:
    """What is known about a partly entered turn: what could be laid next, and its score so far."""

    square: str | None  # The square for the next tile.
    cards: tuple[str, ...]  # The cards that fit that square and have a copy not yet on the board.
    jokers: tuple[str, ...]  # A joker for each card that fits that square, such as "*9C".
    taken: tuple[str, ...] = ()  # The entered squares that already had a tile.
    is_unfinished: bool = False  # Whether a tile is alone or in a line of two, so more must follow.
    score: int | None = None
    working: tuple[LineWorking, ...] = ()
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class LoosePosition:
    """A position that belongs to no stored game. `tiles` has pairs of a square and its tile."""

    board: str
    rules: RuleNames
    tiles: Sequence[tuple[str, str]] = ()
    players: int = len(SEAT_NAMES)


@dataclass(frozen=True)
class RackQuestion:
    """What a player could say about their latest turn. See `game.own_rack.Question`."""

    kind: Answer
    turn: int
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class RackDraft:
    """The present rack of a player who keeps their own. See `game.own_rack.OwnRack`."""

    tiles: tuple[str, ...]
    early: tuple[str, ...]
    to_tap: int
    question: RackQuestion | None
    impossible: tuple[str, ...]
    after: int  # The key of the player's latest turn, or 0 if they have had none.
    latest_turn: int  # The number of that turn, or 0.
    kept: tuple[str, ...]


@dataclass(frozen=True)
class DeducedRack:
    """A last rack that follows from the rest of a game, and the points that it is worth."""

    tiles: tuple[str, ...]
    value: int


class DraftJobs(Jobs):
    """The jobs that check partly entered tiles. None of them stores anything.

    Where one takes the `square` on which the next tile is to go, None chooses the most likely one.
    """

    def in_game(
        self, game: GameRef, number: int, entry: TurnEntry, square: str | None = None
    ) -> Draft:
        """Judge a partly entered turn as if it were turn `number` of a game."""
        found = self._access.game(game)
        audit = found.audit
        audit.check_turn(number, 1, len(audit.verdicts) + (not audit.judge.halted))
        if number > len(audit.verdicts):
            judge = audit.judge.copy()
        else:
            judge = Judge(audit.judge.heading)
            for verdict in audit.verdicts[: number - 1]:
                judge.take(verdict.turn)
        return _judged(judge, seat_due_at(found, number), entry, square, named=True)

    def on_position(
        self, table: LoosePosition, entry: TurnEntry, square: str | None = None
    ) -> Draft:
        """Judge a partly entered turn on a position that belongs to no game."""
        return _judged(Judge(_heading_of(table)), 0, entry, square, named=False)

    def position_of(self, table: LoosePosition) -> Position:
        """Return a position that was entered tile by tile, in order to ask about it."""
        heading = _heading_of(table)
        return Position(heading.position(), table.players, tuple(setup_faults_of(heading)))

    def for_whole_board(
        self, table: LoosePosition, entry: TurnEntry, square: str | None = None
    ) -> Draft:
        """Suggest the next tile while a whole board is being copied down.

        The tiles do not form one turn, so they are not judged or scored.
        """
        position = _heading_of(table).position()
        return _next_tile_options(
            position, placements_of(position.board, entry.tiles), table.players, square
        )

    def own_rack(self, game: GameRef, seat: int, taps: Sequence[RackTap]) -> RackDraft:
        """Work out a player's present rack in a table game from what they have tapped."""
        found = self._access.game(game)
        require_table_game(found)
        require_seat(seat, len(found.heading.players))
        rack = own_rack(found, seat, taps_of(taps))
        asked, latest = rack.question, rack.turns[-1].verdict.number if rack.turns else 0
        return RackDraft(
            tiles=_texts(rack.tiles),
            early=_texts(rack.early),
            to_tap=rack.to_tap,
            question=RackQuestion(asked.kind, asked.turn, _texts(asked.tiles)) if asked else None,
            impossible=_texts(rack.impossible),
            after=found.folded.keys[latest - 1] if latest else 0,
            latest_turn=latest,
            kept=_texts(rack.kept),
        )

    def last_racks(
        self, game: GameRef, left: Sequence[Sequence[str] | int | None]
    ) -> list[DeducedRack | None]:
        """Return each seat's last rack where it follows from a table game and the tiles in `left`.

        A value in `left` is ignored, so that the caller can show a rack that disagrees with it.
        """
        found = self._access.game(game)
        require_table_game(found)
        entered = last_racks_of(left, len(found.heading.players))
        racks = last_racks(found.audit.judge, [None if isinstance(r, int) else r for r in entered])
        return [None if r is None else DeducedRack(_texts(r), rack_value(r)) for r in racks]


def _texts(tiles: Tiles) -> tuple[str, ...]:
    return tuple(tile.text for tile in tiles)


def _heading_of(table: LoosePosition) -> Heading:
    board, rules = board_and_rules(table.board, table.rules)
    setup = plays_showing(placements_of(board, table.tiles))
    return Heading(SEAT_NAMES[: table.players], board, rules, setup=setup)


def _judged(judge: Judge, seat: int, entry: TurnEntry, square: str | None, named: bool) -> Draft:
    """Return the draft of a turn with its score and findings, which name the player if `named`."""
    position, players = judge.position, judge.heading.players
    if not position:
        raise BadInputError("The board is not known here, so only the score can be entered.")
    laid = placements_of(position.board, entry.tiles)
    draft = _next_tile_options(position, laid, len(players), square)
    if not laid or draft.taken:
        return draft
    verdict = judge.take(turn_from_entry(entry, position, seat, len(players)))
    player = players[verdict.turn.seat] if named else None
    return replace(
        draft,
        score=verdict.score,
        working=working_of(verdict),
        findings=tuple(finding_of(breach, verdict.number, player) for breach in verdict.breaches),
    )


def _next_tile_options(
    before: BoardPosition, laid: Placements, players: int, chosen: str | None
) -> Draft:
    """Return an unscored draft that has the square for the next tile and the cards that fit it."""
    turn = PartialTurn(before, {s: tile for s, tile in laid.items() if s not in before.tiles})
    square = turn.next_square() if chosen is None else square_on(before.board, chosen)
    cards = sorted(
        turn.cards_for(square) if square else (), key=lambda card: (card.rank, card.suit)
    )
    in_sight = Counter({**laid, **before.tiles}.values())
    return Draft(
        square=square_name(square) if square else None,
        cards=tuple(card.text for card in cards if in_sight[card] < copies_of(card, players)),
        jokers=tuple(f"*{card.text}" for card in cards),
        taken=tuple(square_name(square) for square in laid if square in before.tiles),
        is_unfinished=turn.is_unfinished(),
    )
