"""An amendment as a user types it, made into events."""

from typing import NamedTuple

from ginnykub.errors import GinnykubError
from ginnykub.game import corrections
from ginnykub.game.corrections import Signature
from ginnykub.game.events import Event
from ginnykub.game.game import Game
from ginnykub.game.record import Record, Turn, require_score
from ginnykub.records import settings
from ginnykub.records.names import seat_of
from ginnykub.records.typed_lines import read_ending, read_one_turn
from ginnykub.records.typed_notation import read_number, read_rack, read_turn


class Amendment(NamedTuple):
    """Whatever is None stays as it is."""

    turn: int | None = None
    play: str | None = None
    rack: str | None = None
    score: str | None = None
    player: str | None = None
    insert: str | None = None
    withdraw: bool = False
    left: str | None = None
    final: str | None = None
    agreed: bool = False
    board: str | None = None
    rules: str | None = None
    edited: Record | None = None


def events_for(game: Game, change: Amendment, signature: Signature) -> list[Event]:
    in_turn = any(
        part is not None for part in (change.play, change.rack, change.score, change.player)
    )
    whole = change.agreed or any(
        part is not None for part in (change.left, change.final, change.board, change.rules)
    )
    kinds = [in_turn, change.insert is not None, change.withdraw, whole, bool(change.edited)]
    if sum(kinds) != 1 or (change.turn is not None) != any(kinds[:3]):
        raise GinnykubError(
            "Give one kind of change: --turn N with --play, --rack, --score or --player; --turn N "
            "with --insert or --withdraw; --left, --final, --agreed, --board or --rules; or --from."
        )
    if change.turn is None:
        return corrections.amend_to(game, change.edited or _whole(game.record, change), signature)
    heading, turns, _ = game.record
    if change.insert is not None:
        before = turns[max(0, change.turn - 2) : max(0, change.turn - 1)]
        due = before[0].seat + 1 if before else turns[0].seat - 1 if turns else 0
        turn = read_one_turn(change.insert, heading.players, due % len(heading.players))
        return corrections.insert_turn(game, change.turn, turn, signature)
    corrections.key_of(game, change.turn)
    changed = None if change.withdraw else _turn(turns[change.turn - 1], change, heading.players)
    return corrections.amend_turn(game, change.turn, changed, signature)


def _turn(turn: Turn, change: Amendment, players: tuple[str, ...]) -> Turn:
    seat, action, rack, claimed, notes = turn
    if change.play is not None:
        held, action, written = read_turn(change.play)
        rack, claimed = held or rack, claimed if written is None else written
    if change.rack is not None:
        rack = read_rack(change.rack)
    if change.score is not None:
        claimed = None if change.score.casefold() in ("", "none") else read_number(change.score)
    if change.player is not None:
        seat = seat_of(change.player, players)
    return require_score(Turn(seat, action, rack, claimed, notes))


def _whole(record: Record, change: Amendment) -> Record:
    heading, ended = record.heading, "agreed" if change.agreed else None
    if change.board is not None:
        heading = heading._replace(board=settings.read_board(change.board))
    if change.rules is not None:
        heading = heading._replace(rules=settings.read_rules(change.rules))
    lines = {"left": change.left, "final": change.final, "ended": ended}
    return Record(heading, record.turns, read_ending(record.ending, heading.players, **lines))
