"""Questions about one position: what can be played, what a play scores, and by which rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ginnykub.app.access import GameRef, Jobs
from ginnykub.app.viewing.diagram import Diagram, diagram_of
from ginnykub.archive.settings import board_and_rules, name_of_board
from ginnykub.audit.turn_view import LineWorking, working_of
from ginnykub.errors import (
    BadInputError,
    IllegalTurnError,
    NotFoundError,
    RecordError,
    did_you_mean,
)
from ginnykub.game.auditor import Finding, audit_of, finding_of
from ginnykub.game.judge import Verdict
from ginnykub.game.record import Heading, Record, Turn
from ginnykub.progress import Progress, silent
from ginnykub.reconstruction.setup_check import setup_faults
from ginnykub.records.formats.game_builder import read_setup
from ginnykub.records.formats.typed_notation import read_rack, read_turn
from ginnykub.rules import position as referee
from ginnykub.rules.breaches import RULES
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.listing import TurnOption, legal_turns
from ginnykub.rules.notation import plays_showing, plays_text
from ginnykub.rules.plays import Play
from ginnykub.rules.tiles import JOKER, Tiles, tiles_text
from ginnykub.rules.topics import rules_about
from ginnykub.rules.turn_texts import turn_texts


@dataclass(frozen=True)
class Move:
    """A legal turn, in record notation."""

    play: str
    score: int


@dataclass(frozen=True)
class Moves:
    """`count` is of all legal turns; `moves` are the highest scores among them."""

    rack: str
    count: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class MoveStream:
    """As `Moves`, but each of the `listed` moves is made only when it is read."""

    rack: str
    count: int
    listed: int
    moves: Iterator[Move]

    def whole(self) -> Moves:
        return Moves(self.rack, self.count, tuple(self.moves))


@dataclass(frozen=True)
class ScoredPlay:
    """One turn judged on a position. `tiles` is the board after it."""

    score: int
    findings: tuple[Finding, ...]
    working: tuple[LineWorking, ...]
    assumptions: tuple[str, ...]
    tiles: dict[str, str]


@dataclass(frozen=True)
class TriedPlay:
    """A play on a typed position, with the board and house rules that applied."""

    scored: ScoredPlay
    board: str
    rules: tuple[str, ...]
    diagram: Diagram


@dataclass(frozen=True)
class RuleBook:
    rules: tuple[dict[str, str], ...]  # each with its code, published and ruling
    house_rules: dict[str, str]


class Position:
    """Tiles on a board. Get one from `Game.position`. In a notebook it draws itself."""

    def __init__(self, _position: referee.BoardPosition, _players: int) -> None:
        self._position, self._players = _position, _players

    @property
    def tiles(self) -> dict[str, str]:
        """Such as `{"H8": "5H", "L9": "*9C"}`."""
        return referee.by_name(self._position.tiles)

    @property
    def layout(self) -> str:
        """The board, as in a record's `Board:` header."""
        return self._position.board.layout

    @property
    def rules(self) -> tuple[str, ...]:
        """The house rules in force."""
        return self._position.rules.names

    def moves(self, rack: str, top: int | None = None) -> Moves:
        """The legal turns of a rack such as `"5H 6H *"`, highest score first."""
        return _moves(self._position, read_rack(rack), top).whole()

    def score(self, play: str) -> ScoredPlay:
        """Judge and score one turn. An illegal one has findings, and raises nothing."""
        return self._judge(play)[0]

    def after(self, play: str | Move) -> "Position":
        """The position after a turn. An illegal play raises `IllegalTurnError`."""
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
        from ginnykub.reporting.pages import board_svg

        return board_svg(self._position.board, self.tiles).strip()


class PositionJobs(Jobs):
    def after_turn(self, game: GameRef, turn: int | None = None) -> Position:
        """Turn 0 is the deal. With none named, after the last."""
        audit = self._access.game(game).audit
        position = audit.position_after(len(audit.verdicts) if turn is None else turn)
        return Position(_known(position), len(audit.players))

    def moves(
        self,
        game: GameRef,
        turn: int | None = None,
        rack: str | None = None,
        top: int | None = None,
    ) -> Moves:
        """Before a turn, or after the last. The record's rack serves unless one is given."""
        return self.stream_moves(game, turn, rack, top).whole()

    def stream_moves(
        self,
        game: GameRef,
        turn: int | None = None,
        rack: str | None = None,
        top: int | None = None,
        progress: Progress = silent,
    ) -> MoveStream:
        """As `moves`, for a caller that need not hold them all."""
        audit = self._access.game(game).audit
        following = len(audit.verdicts) + 1
        number = following if turn is None else turn
        audit.check_turn(number, 1, following)
        position = _known(audit.position_after(number - 1))
        if rack is not None:
            tiles = read_rack(rack)
        elif number < following and (recorded := _recorded_rack(audit.verdict(number))) is not None:
            tiles = recorded
        else:
            raise BadInputError("The rack is not known here.", "rack-unknown")
        if _needs_kernel(tiles):
            self._access.load_kernel()
        return _moves(position, tiles, top, progress)

    def try_play(
        self, play: str, setup: str = "", board: str | None = None, rules: str | None = None
    ) -> TriedPlay:
        """Judge a turn on the plays of `setup`. Nothing is stored."""
        empty = referee.BoardPosition(*board_and_rules(board, rules))
        # The number of players is not known, so two sets are allowed.
        plays = read_setup(setup, empty.board)
        scored, verdict = _judge(empty, plays, play, players=4)
        faults = setup_faults(empty, plays, players=4)
        scored = replace(scored, assumptions=(*faults, *scored.assumptions))
        diagram = diagram_of(verdict.after or empty, verdict.new)
        return TriedPlay(scored, name_of_board(empty.board), empty.rules.names, diagram)

    def rule_book(self, topic: str | None = None) -> RuleBook:
        """The rules for a finding's code, a house rule or a word; with no topic, all of them."""
        wanted = rules_about(topic) if topic else [*RULES, *HOUSE_RULES]
        rules = tuple(
            {"code": code, **rule._asdict()} for code, rule in RULES.items() if code in wanted
        )
        house = {name: effect for name, effect in HOUSE_RULES.items() if name in wanted}
        if topic and not rules and not house:
            hint = did_you_mean(topic, [*RULES, *HOUSE_RULES])
            raise NotFoundError(f"There is no rule about {topic!r}. {hint}")
        return RuleBook(rules, house)


def _known(position: referee.BoardPosition | None) -> referee.BoardPosition:
    if not position:
        raise BadInputError("The board is not known after a '?' turn. Choose an earlier turn.")
    return position


def _recorded_rack(verdict: Verdict) -> Tiles | None:
    """None if the record neither gives the rack nor lets all of it be worked out."""
    if verdict.turn.rack:
        return max(verdict.rack, verdict.turn.rack, key=len)
    return verdict.rack if verdict.rack_is_whole else None


def _needs_kernel(rack: Tiles) -> bool:
    """With no joker the referee has finished before the kernel would have loaded."""
    return JOKER in rack


def _moves(
    position: referee.BoardPosition, rack: Tiles, top: int | None, progress: Progress = silent
) -> MoveStream:
    if len(rack) > FULL_RACK:
        raise BadInputError(f"A rack holds at most {FULL_RACK} tiles, not {len(rack)}.")
    turns: Iterable[TurnOption]
    if _needs_kernel(rack):
        from ginnykub.engine.kernel.listing import list_legal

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
    """`table` gives the board and rules, and `setup` the tiles, whose jokers may be unnamed."""
    rack, action, claimed = read_turn(typed)
    if not action.plays:
        raise RecordError("Only a play can be scored, such as 'H8 across 5H 6H 7H'.")
    names = ("North", "East", "South", "West")[:players]
    heading = Heading(names, table.board, table.rules, setup=tuple(setup))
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
