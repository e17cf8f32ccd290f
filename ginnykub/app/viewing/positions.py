"""Answers questions about one position: what can be played, and what a play scores and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ginnykub.analysis.position_advice import PositionAdvice
from ginnykub.app.access import GameRef, Jobs
from ginnykub.app.viewing.diagram import diagram_of
from ginnykub.archive.settings import board_and_rules, name_of_board
from ginnykub.audit.diagram import Diagram
from ginnykub.audit.turn_view import LineWorking, working_of
from ginnykub.errors import (
    BadInputError,
    IllegalTurnError,
    RecordError,
)
from ginnykub.game.auditor import Finding, audit_of, finding_of
from ginnykub.game.judge import Verdict
from ginnykub.game.record import SEAT_NAMES, Heading, Record, Turn
from ginnykub.progress import Progress, silent
from ginnykub.reconstruction.setup_check import setup_faults
from ginnykub.records.formats.game_builder import read_setup
from ginnykub.records.formats.typed_notation import read_rack, read_turn
from ginnykub.rules import position as referee
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.listing import TurnOption, legal_turns
from ginnykub.rules.notation import plays_showing, plays_text
from ginnykub.rules.plays import Play
from ginnykub.rules.tiles import JOKER, Tiles, tiles_text
from ginnykub.rules.turn_texts import turn_texts

if TYPE_CHECKING:
    from ginnykub.analysis.questions import PositionQuestion


@dataclass(frozen=True)
class Move:
    """A legal turn that lays tiles.

    Attributes:
        play: The turn in record notation.
        score: The points that it scores.
    """

    play: str
    score: int


@dataclass(frozen=True)
class Moves:
    """The legal turns of a rack on a position. Swaps and passes are not included.

    Attributes:
        rack: The tiles of the rack, in record notation.
        count: The number of legal turns, including any that `top` left out of `moves`.
        moves: The legal turns, highest score first.
    """

    rack: str
    count: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class MoveStream:
    """The legal turns of a rack, like `Moves`, but with each turn produced only when it is read.

    `count` is the number of legal turns, and `listed` is how many of them `moves` yields.
    """

    rack: str
    count: int
    listed: int
    moves: Iterator[Move]

    def whole(self) -> Moves:
        """Read all the remaining turns into a `Moves`."""
        return Moves(self.rack, self.count, tuple(self.moves))


@dataclass(frozen=True)
class ScoredPlay:
    """The referee's judgement of one turn on a position.

    Attributes:
        score: The points that the rules give the turn.
        findings: The rules that it breaks, including a written score that is wrong.
        working: How each line was scored.
        assumptions: Sentences about anything that had to be assumed, such as the card that a joker
            stands for.
        tiles: The tiles on the board after the turn, by square. It is empty if the turn cannot lie
            on the board.
    """

    score: int
    findings: tuple[Finding, ...]
    working: tuple[LineWorking, ...]
    assumptions: tuple[str, ...]
    tiles: dict[str, str]


@dataclass(frozen=True)
class TriedPlay:
    """A play judged on a position that the user typed, with the board and house rules used."""

    scored: ScoredPlay
    board: str
    rules: tuple[str, ...]
    diagram: Diagram


class Position:
    """The tiles on a board at one moment, with the house rules that apply.

    Get one from `position`, `Game.position` or `View.position`. It never changes, and in a notebook
    it is drawn as a picture.
    """

    def __init__(
        self, _position: referee.BoardPosition, _players: int, _doubts: tuple[str, ...] = ()
    ) -> None:
        self._position, self._players = _position, _players
        self._doubts = _doubts  # sentences about anything in a typed set-up that looks mistyped

    @property
    def tiles(self) -> dict[str, str]:
        """The tiles on the board by square, such as `{"H8": "5H", "L9": "*9C"}`."""
        return referee.by_name(self._position.tiles)

    @property
    def layout(self) -> str:
        """The board's squares, as the rows of a record's `Board:` header."""
        return self._position.board.layout

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of the house rules in force."""
        return self._position.rules.names

    def moves(self, rack: str | Sequence[str], top: int | None = None) -> Moves:
        """List the legal turns of a rack on this position.

        Args:
            rack: The tiles in record notation, such as `5H 6H *`, or a list of them.
            top: How many of the highest-scoring turns to list. The default is all of them.

        Returns:
            The number of legal turns, and the turns themselves with the highest score first.

        Raises:
            RecordError: The rack cannot be read.
            BadInputError: The rack has more tiles or jokers than a rack can hold, or too many legal
                turns to list, or `top` is negative.
        """
        return _moves(self._position, _rack_from(rack), top).whole()

    def advise(
        self,
        rack: str | Sequence[str],
        *,
        box: int | None = None,
        effort: str = "normal",
        seed: int = 0,
    ) -> PositionAdvice:
        """Find the best plays or swaps for a rack, taking the players' totals to be level.

        Args:
            rack: The whole rack after the draw that opens the turn, as text or as a list of tiles.
            box: The number of tiles in the box. The default is all those that are neither on the
                board nor on a rack.
            effort: How hard to search: `quick`, `normal` or `deep`.
            seed: The seed of the search. The same seed and effort give the same advice.

        Returns:
            The options with their reasons, the worth of the tiles that each keeps, and the tiles
            that are not yet seen.

        Raises:
            RecordError: The rack cannot be read.
            BadInputError: The rack or the box is impossible here, or the effort is unknown.
        """
        from ginnykub.analysis.practice import advice_on  # This avoids loading Numba.

        return advice_on(self._question(rack, box), effort, seed)

    def _question(self, rack: str | Sequence[str], box: int | None) -> "PositionQuestion":
        from ginnykub.analysis.questions import on_position  # `score` does not need the analysis.

        if box is not None and not isinstance(box, Integral):
            raise BadInputError(f"box must be a whole number, not {box!r}.")
        count = None if box is None else int(box)
        question = on_position(self._position, _rack_from(rack), self._players, count)
        return question._replace(assumptions=(*self._doubts, *question.assumptions))

    def score(self, play: str) -> ScoredPlay:
        """Judge and score one turn on this position.

        A broken rule is reported as a finding, and does not raise an error.

        Args:
            play: The turn in record notation, such as `J6 down 7S 7D (7H)`. It may include a rack
                and a written score, which are then checked too.

        Returns:
            The score with its working, the findings, and the board after the turn.

        Raises:
            RecordError: The turn cannot be read, can be read in several ways, or lays no tiles.
            BadInputError: The turn is not given as text.
        """
        return self._judge(play)[0]

    def after(self, play: str | Move) -> "Position":
        """Return the position that a turn would lead to.

        Args:
            play: The turn in record notation, or a `Move` from `moves`. A swap or a pass leaves the
                position as it is, and a written score is ignored.

        Returns:
            The new position.

        Raises:
            IllegalTurnError: The turn breaks a rule.
            RecordError: The turn cannot be read, can be read in several ways, or is a `?` turn.
            BadInputError: The turn is neither text nor a `Move`.
        """
        typed = play.play if isinstance(play, Move) else play
        if isinstance(typed, str) and read_turn(typed)[1].kind in ("swap", "pass"):
            return self
        scored, verdict = self._judge(typed)
        for finding in scored.findings:
            if finding.code != "wrong-score":
                raise IllegalTurnError(finding.message, finding.code)
        return Position(self._position.with_tiles(verdict.new), self._players)

    def _judge(self, play: str) -> tuple[ScoredPlay, Verdict]:
        if not isinstance(play, str):
            raise BadInputError(f"play must be text in record notation, not {play!r}.")
        return _judge(self._position, plays_showing(self._position.tiles), play, self._players)

    def __repr__(self) -> str:
        return f"<Position {plays_text(plays_showing(self._position.tiles)) or 'empty'}>"

    def _repr_svg_(self) -> str:
        from ginnykub.reporting.pages import board_svg  # This avoids loading Jinja2.

        return board_svg(self._position.board, self.tiles).strip()


class PositionJobs(Jobs):
    """The jobs that list and score plays on a position."""

    def after_turn(self, game: GameRef, turn: int | None = None) -> Position:
        """Return the position after a turn, by default the last. Turn 0 is the start."""
        audit = self._access.game(game).audit
        position = audit.position_after(len(audit.verdicts) if turn is None else turn)
        return Position(_require_known(position), len(audit.players))

    def moves(
        self,
        game: GameRef,
        turn: int | None = None,
        rack: str | None = None,
        top: int | None = None,
    ) -> Moves:
        """List the legal turns of the position before a turn, or by default after the last turn.

        The rack on record for that turn is used unless `rack` is given.
        """
        return self.stream_moves(game, turn, rack, top).whole()

    def stream_moves(
        self,
        game: GameRef,
        turn: int | None = None,
        rack: str | None = None,
        top: int | None = None,
        progress: Progress = silent,
    ) -> MoveStream:
        """List the same turns as `moves`, but one at a time, since there may be millions."""
        audit = self._access.game(game).audit
        following = len(audit.verdicts) + 1
        number = following if turn is None else turn
        audit.check_turn(number, 1, following)
        position = _require_known(audit.position_after(number - 1))
        if rack is not None:
            tiles = read_rack(rack)
        elif number < following and (recorded := _recorded_rack(audit.verdict(number))) is not None:
            tiles = recorded
        else:
            raise BadInputError("The rack is not known here.", "rack-unknown")
        if _needs_kernel(tiles):
            self._access.load_kernel()
        return _moves(position, tiles, top, progress)

    def typed(self, setup: str, board: str | None, rules: str | None, players: int) -> Position:
        """Return the position that the plays in `setup` make."""
        if players not in range(2, len(SEAT_NAMES) + 1):
            raise BadInputError(f"A game has 2 to 4 players, not {players}.")
        empty = referee.BoardPosition(*board_and_rules(board, rules))
        plays = read_setup(setup, empty.board)
        audit = audit_of(
            Record(Heading(SEAT_NAMES[:players], empty.board, empty.rules, setup=plays))
        )
        if audit.ambiguities:
            raise RecordError(audit.ambiguities[0].text)
        doubts = (*setup_faults(empty, plays, players), *map(str, audit.assumed))
        return Position(_require_known(audit.position_after(0)), players, doubts)

    def stream_moves_on(
        self, position: Position, rack: str, top: int | None, progress: Progress = silent
    ) -> MoveStream:
        """List the legal turns of a rack on any position, one at a time."""
        for doubt in position._doubts:
            self._access.notify(doubt)
        if _needs_kernel(tiles := read_rack(rack)):
            self._access.load_kernel()
        return _moves(position._position, tiles, top, progress)

    def try_play(
        self, play: str, setup: str = "", board: str | None = None, rules: str | None = None
    ) -> TriedPlay:
        """Judge a turn on the position that the plays in `setup` make. Nothing is stored."""
        empty = referee.BoardPosition(*board_and_rules(board, rules))
        # The number of players is not known, so two sets are allowed.
        plays = read_setup(setup, empty.board)
        scored, verdict = _judge(empty, plays, play, players=4)
        faults = setup_faults(empty, plays, players=4)
        scored = replace(scored, assumptions=(*faults, *scored.assumptions))
        diagram = diagram_of(verdict.after or empty, verdict.new)
        return TriedPlay(scored, name_of_board(empty.board), empty.rules.names, diagram)


def _rack_from(rack: str | Sequence[str]) -> Tiles:
    tiles: Sequence[Any] = rack if isinstance(rack, list | tuple) else [rack]
    if not all(isinstance(tile, str) for tile in tiles):
        raise BadInputError(f"rack must be text or a list of texts, not {rack!r}.")
    return read_rack(" ".join(tiles))


def _require_known(position: referee.BoardPosition | None) -> referee.BoardPosition:
    if not position:
        raise BadInputError("The board is not known after a '?' turn. Choose an earlier turn.")
    return position


def _recorded_rack(verdict: Verdict) -> Tiles | None:
    """Return the rack of a turn, or None if it is neither recorded nor can be fully inferred."""
    if verdict.turn.rack:
        return max(verdict.rack, verdict.turn.rack, key=len)
    return verdict.rack if verdict.rack_is_whole else None


def _needs_kernel(rack: Tiles) -> bool:
    """Return whether a rack's turns should be listed by the compiled kernel.

    Without a joker, the plain Python referee finishes sooner than the kernel would load.
    """
    return JOKER in rack


def _moves(
    position: referee.BoardPosition, rack: Tiles, top: int | None, progress: Progress = silent
) -> MoveStream:
    if len(rack) > FULL_RACK:
        raise BadInputError(f"A rack holds at most {FULL_RACK} tiles, not {len(rack)}.")
    if top is not None and (not isinstance(top, Integral) or top < 0):
        raise BadInputError(f"top must be a whole number that is 0 or more, not {top!r}.")
    turns: Iterable[TurnOption]
    if _needs_kernel(rack):
        from ginnykub.engine.kernel.listing import list_legal  # This avoids loading Numba.

        listing = list_legal(position, rack, top, progress)
        count, listed = listing.total, len(listing.rows)
        turns = map(listing.turn, range(listed))
    else:
        legal = legal_turns(position, rack)
        turns = legal[:top]
        count, listed = len(legal), len(turns)
    moves = (Move(play, score) for play, score in turn_texts(position, turns))
    return MoveStream(tiles_text(rack), count, listed, moves)


def _judge(
    table: referee.BoardPosition, setup: Sequence[Play], typed: str, players: int
) -> tuple[ScoredPlay, Verdict]:
    """Judge a typed turn on a position, and return the public result with the full verdict.

    Only the board and the house rules are taken from `table`. The tiles come from the plays of
    `setup`, whose jokers need not name their cards.
    """
    rack, action, claimed = read_turn(typed)
    if not action.plays:
        raise RecordError("Only a play can be scored, such as 'H8 across 5H 6H 7H'.")
    heading = Heading(SEAT_NAMES[:players], table.board, table.rules, setup=tuple(setup))
    audit = audit_of(Record(heading, (Turn(0, action, rack, claimed),)))
    if audit.ambiguities:
        raise RecordError(audit.ambiguities[0].text)
    verdict = audit.verdict(1)
    scored = ScoredPlay(
        score=verdict.score,
        findings=tuple(finding_of(breach, 1, None) for breach in verdict.breaches),
        working=working_of(verdict),
        assumptions=tuple(map(str, audit.assumed)),
        tiles=referee.by_name(verdict.after.tiles if verdict.after else {}),
    )
    return scored, verdict
