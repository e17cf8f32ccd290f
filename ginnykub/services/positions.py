"""Questions about one position: what is on it, what can be played, and what a play scores."""

from dataclasses import dataclass

from ginnykub.audit.score_sheet import LineWorking, assumptions_of, by_player, working_of
from ginnykub.errors import GinnykubError, RecordError
from ginnykub.game.auditor import Finding, audit_of, finding_of
from ginnykub.game.game import Game
from ginnykub.game.judge import Judge, Verdict
from ginnykub.game.record import Action, Heading, Record, Turn
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.listing import legal_turns
from ginnykub.rules.notation import plays_for, plays_showing, plays_text
from ginnykub.rules.plays import Play
from ginnykub.rules.position import Position, by_name
from ginnykub.rules.tiles import JOKER, Tiles, tiles_text


@dataclass(frozen=True)
class Replay:
    """A game after a turn. `tiles` is the board as far as it is known."""

    id: str
    turn: int
    tiles: dict[str, str]
    board_known: bool
    totals: dict[str, int]
    box: int | None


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
class ScoredPlay:
    """One turn judged on a position. `tiles` is the board after it."""

    score: int
    findings: tuple[Finding, ...]
    working: tuple[LineWorking, ...]
    assumptions: tuple[str, ...]
    tiles: dict[str, str]


def last_known(game: Game, number: int) -> Position:
    game.audit.check_turn(number, 0, len(game.audit.verdicts))
    known = (verdict.after for verdict in reversed(game.audit.verdicts[:number]) if verdict.after)
    return next(known, None) or game.audit.judge.heading.position()


def replay_of(game: Game, number: int | None) -> Replay:
    """With no turn named, the totals of a finished game are less the last racks."""
    audit, at_end = game.audit, number is None
    number = len(audit.verdicts) if number is None else number
    tiles = by_name(last_known(game, number).tiles)
    if number:
        verdict = audit.verdict(number)
        known, totals, box = bool(verdict.after), verdict.totals, verdict.box
    else:
        start = Judge(audit.judge.heading)
        known, totals, box = True, start.totals, start.racks.box
    if at_end:
        totals = audit.result.by_rules
    return Replay(game.id, number, tiles, known, by_player(audit.players, totals), box)


def position_and_rack(game: Game, number: int | None, rack: Tiles | None) -> tuple[Position, Tiles]:
    """Before a turn, or after the last. The record's rack serves unless one is given."""
    audit, following = game.audit, len(game.audit.verdicts) + 1
    number = following if number is None else number
    audit.check_turn(number, 1, following)
    if not (position := audit.position_after(number - 1)):
        raise GinnykubError("The board is not known after a '?' turn. Choose an earlier --turn.")
    if rack is None and number < following:
        verdict = audit.verdict(number)
        recorded = verdict.turn.rack and max(verdict.rack, verdict.turn.rack, key=len)
        rack = recorded or (verdict.rack if verdict.rack_is_whole else None)
    if rack is None:
        raise GinnykubError("The rack is not known here. Give it, as in --rack '5H 6H 7H QD *'.")
    return position, rack


def needs_kernel(rack: Tiles) -> bool:
    """With no joker the referee has finished before the kernel would have loaded."""
    return JOKER in rack


def moves_of(position: Position, rack: Tiles, top: int | None) -> Moves:
    if len(rack) > FULL_RACK:
        raise GinnykubError(f"A rack holds at most {FULL_RACK} tiles, not {len(rack)}.")
    if needs_kernel(rack):
        from ginnykub.engine.kernel.listing import list_legal

        listing = list_legal(position, rack, top)
        count, turns = listing.total, listing.turns()
    else:
        turns = legal_turns(position, rack)
        count, turns = len(turns), turns[:top]
    moves = (Move(plays_text(plays_for(position, new)), score) for new, score, _ in turns)
    return Moves(tiles_text(rack), count, tuple(moves))


def judged_play(
    position: Position, turn: Turn, setup: tuple[Play, ...] | None = None
) -> tuple[ScoredPlay, Verdict]:
    """`setup` stands for the position's tiles, and may have jokers that are not yet named.

    The number of players is not known, so two sets of tiles are allowed.
    """
    setup = plays_showing(position.tiles) if setup is None else setup
    heading = Heading(
        ("North", "East", "South", "West"), position.board, position.rules, setup=setup
    )
    _must_be_a_play(turn.action)
    audit = audit_of(Record(heading, (turn,)))
    for remark in audit.ambiguities:
        raise RecordError(remark.text)
    verdict = audit.verdict(1)
    findings = tuple(finding_of(breach, 1, None) for breach in verdict.breaches)
    tiles = by_name(verdict.after.tiles if verdict.after else {})
    scored = ScoredPlay(verdict.score, findings, working_of(verdict), assumptions_of(audit), tiles)
    return scored, verdict


def _must_be_a_play(action: Action) -> None:
    if not action.plays:
        raise RecordError("Only a play can be scored, such as 'H8 across 5H 6H 7H'.")
