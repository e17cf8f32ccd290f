"""Corrections to a game. Each is a list of events to append, so nothing is ever erased."""

from typing import TypedDict

from ginnykub.errors import BadInputError, RecordError
from ginnykub.game import events as ev, steps
from ginnykub.game.event_codec import ending_fields, heading_fields, turn_fields
from ginnykub.game.game import GameState, now
from ginnykub.game.pairing import pair_players, pair_turns
from ginnykub.game.record import Ending, Heading, Record, Turn, one_line
from ginnykub.game.seating import Seats, reseated
from ginnykub.game.tapped_turns import tapped_tiles
from ginnykub.rules.squares import Square, square_name


class Signature(TypedDict):
    """The author of a change, its time, and the reason given for it."""

    by: str
    at: str
    why: str


def signed(by: str, why: str = "") -> Signature:
    return Signature(by=one_line(by), at=now(), why=one_line(why))


def key_of(game: GameState, number: int) -> int:
    """Return the key by which events refer to a turn, which stays the same if it is renumbered."""
    game.audit.check_turn(number, 1, len(game.folded.keys))
    return game.folded.keys[number - 1]


def note(game: GameState, number: int | None, text: str, signature: Signature) -> list[ev.Event]:
    key = None if number is None else key_of(game, number)
    return [ev.NoteAdded(turn=key, text=required(text, "note"), **signature)]


def undo(game: GameState, signature: Signature) -> list[ev.Event]:
    """Return the event that undoes the latest step in force or, in a void game, the voiding."""
    seqs = steps.latest_step(game.events)
    voidings = [s for s in game.folded.in_force if type(game.events[s - 1]) is ev.GameVoided]
    if not set(voidings) <= set(seqs):
        seqs = tuple(voidings)
    if seqs == (1,):
        raise BadInputError("There is nothing to undo: the game is back at its start.")
    if not isinstance(game.events[seqs[0] - 1], ev.Signed):
        require_table_game(game)
    if seqs == game.folded.in_force[-1:]:
        return [ev.EventUndone(seq=seqs[0], **signature)]
    return [ev.StepUndone(seqs=seqs, **signature)]


def redo(game: GameState, signature: Signature) -> list[ev.Event]:
    if not (seq := steps.latest_undo(game.events)):
        raise BadInputError("There is nothing to redo: the latest step was not an undo.")
    return [ev.StepRedone(seq=seq, **signature)]


def amend_turn(
    game: GameState,
    number: int,
    turn: Turn | None,
    signature: Signature,
    tapped: bool | None = None,
) -> list[ev.Event]:
    """Return the events that replace turn `number` with `turn`, or withdraw it if that is None.

    `tapped` says whether the new tiles were entered by tapping squares. By default, a tapped turn
    stays tapped as long as its action does not change.
    """
    require_table_game(game)
    key = key_of(game, number)
    if turn is None:
        return [ev.TurnWithdrawn(turn=key, **signature)]
    old = game.record.turns[number - 1]
    if turn == old:
        return []
    if tapped is None:
        tapped = key in game.folded.tapped and turn.action == old.action
    fields = turn_fields(turn, action=str(turn.action), tapped=tapped)
    return [ev.TurnAmended(turn=key, **fields, **signature)]


def insert_turn(
    game: GameState, number: int, turn: Turn, signature: Signature, tapped: bool = False
) -> list[ev.Event]:
    """Return the event that inserts a missed turn, so that it becomes turn `number`."""
    require_table_game(game)
    keys = game.folded.keys
    game.audit.check_turn(number, 1, len(keys) + 1)
    before = keys[number - 1] if number <= len(keys) else None
    fields = turn_fields(turn, action=str(turn.action), tapped=tapped)
    return [ev.TurnInserted(before=before, **fields, **signature)]


def miscredited(record: Record, number: int) -> dict[int, Turn]:
    """Find the turns from `number` on that are credited to the wrong players, and correct them.

    The result maps each such turn's number to the turn with the player who was due. One missed or
    duplicated turn shifts all later turns by the same number of seats. The shift ends where the
    record breaks the order of play again, as when the scorekeeper noticed and named the right
    player.
    """
    turns, count = record.turns, len(record.heading.players)
    if not 1 < number <= len(turns):
        return {}
    out_by = (turns[number - 2].seat + 1 - turns[number - 1].seat) % count
    if not out_by:
        return {}
    shifted: dict[int, Turn] = {}
    for later, turn in enumerate(turns[number - 1 :], number):
        if turn.seat != (turns[number - 1].seat + later - number) % count:
            break
        shifted[later] = turn._replace(seat=(turn.seat + out_by) % count, mark="")
    return shifted


def shift_turns(game: GameState, number: int, signature: Signature) -> list[ev.Event]:
    """Return the amendments that credit the turns from `number` on to the players who were due."""
    shifted = miscredited(game.record, number)
    return [e for later, turn in shifted.items() for e in amend_turn(game, later, turn, signature)]


def amend_to(
    game: GameState, record: Record, signature: Signature, seats: Seats | None = None
) -> list[ev.Event]:
    """Return the fewest amendments that change the game's record into `record`.

    `seats` gives the new seat for each old seat. If it is omitted, it is inferred from the records.
    """
    old, players, events = game.record, record.heading.players, list[ev.Event]()
    reseating = 0  # the number of `events` that have already been applied to `game`
    if players != old.heading.players:
        seats = tuple(seats or pair_players(old, record))
        for number, turn in enumerate(old.turns, 1):
            if seats[turn.seat] is None:
                events += amend_turn(game, number, None, signature)
        if any(seats[each.seat] is None for each in old.adjustments):
            events.append(ev.AdjustmentsAmended(**signature))
        events.append(ev.PlayersAmended(players=players, seats=seats, **signature))
        if seats != tuple(range(len(players))):
            require_table_game(game)
        game = GameState([*game.events, *events])
        old, reseating = game.record, len(events)
    if record.heading != old.heading:
        if _judged_part(record.heading) != _judged_part(old.heading):
            require_table_game(game)
        events.append(ev.HeadingAmended(**heading_fields(record.heading), **signature))
    events += _turn_amendments(game, record, signature)
    if record.ending != old.ending:
        require_table_game(game)
        events.append(ev.EndingAmended(ending=_written(record.ending), **signature))
    amended = GameState([*game.events, *events[reseating:]])
    if amended.record.adjustments != record.adjustments:
        written = tuple(ev.WrittenAdjustment(**each._asdict()) for each in record.adjustments)
        events.append(ev.AdjustmentsAmended(adjustments=written, **signature))
    return events


def renamed(record: Record, seat: int, name: str, into: int | None) -> tuple[Record, Seats]:
    """Return the record with one player renamed, and the new seat for each old seat.

    If `into` is a seat, the player is instead merged into the player in that seat.
    """
    players, seats = list(record.heading.players), list(range(len(record.heading.players)))
    if into is None:
        players[seat] = name
    else:
        del players[seat]
        seats = [new - (new > seat) for new in (into if old == seat else old for old in seats)]
    return reseated(record, tuple(players), seats), seats


def apply_events(game: GameState, events: list[ev.Event]) -> GameState:
    """Return the game with these events added as one step, which can be undone as a whole.

    Raise `RecordError` if a turn would become ambiguous, and `BadInputError` if a turn would cover
    a square that a later tapped turn uses.
    """
    after = game.extended(steps.as_one_step(game.events, events))
    if ambiguities := after.audit.ambiguities:
        raise RecordError(str(ambiguities[0]))
    for key, square in sorted(_overlaps(after) - _overlaps(game)):
        number = (game if key in game.folded.keys else after).folded.keys.index(key) + 1
        raise BadInputError(
            f"Turn {number} has a tile on {square_name(square)}, so an earlier turn cannot use "
            f"that square. Choose other squares, or correct turn {number} first.",
            "square-in-use",
            turn=number,
        )
    return after


def _overlaps(game: GameState) -> set[tuple[int, Square]]:
    """Return (turn key, square) for each square of a tapped turn that was already covered."""
    if not game.folded.tapped:
        return set()
    overlaps, covered = set(), set(game.heading.position().tiles)
    for key, verdict in zip(game.folded.keys, game.audit.verdicts, strict=False):
        squares = tapped_tiles(verdict.turn.action) if key in game.folded.tapped else verdict.new
        overlaps |= {(key, s) for s in squares if s in covered and key in game.folded.tapped}
        covered |= squares.keys()
    return overlaps


def required(text: str, what: str) -> str:
    """Return a user's text as one line, or raise `BadInputError`, naming `what`, if it is empty."""
    if not (line := one_line(text)):
        raise BadInputError(f"The {what} is empty. Give it in a few words.")
    return line


def _written(ending: Ending | None) -> ev.WrittenEnding | None:
    return ev.WrittenEnding(**ending_fields(ending)) if ending else None


def _judged_part(heading: Heading) -> object:
    """Return the parts of a heading that may not change in a dealt game.

    They are everything that its turns depend on, and the header that identifies a fork.
    """
    return heading._replace(name="", headers=(), notes=()), heading.header("fork")


def _turn_amendments(game: GameState, record: Record, signature: Signature) -> list[ev.Event]:
    old, events = game.record, list[ev.Event]()
    next_old = next_new = 0
    for i, j in (*pair_turns(old, record), (len(old.turns), len(record.turns))):
        for index in reversed(range(next_old, i)):  # go backwards, so that no turn is renumbered
            events += amend_turn(game, index + 1, None, signature)
        for turn in record.turns[next_new:j]:
            events += insert_turn(game, i + 1, turn, signature)
        if i < len(old.turns) and old.turns[i] != record.turns[j]:
            events += amend_turn(game, i + 1, record.turns[j], signature)
        next_old, next_new = i + 1, j + 1
    return events


def require_table_game(game: GameState) -> None:
    """Raise `BadInputError` if the program dealt the game, since its turns cannot be changed."""
    if game.is_dealt:
        raise BadInputError(
            "The program dealt and judged this game, so its turns cannot be changed.",
            "dealt-game",
        )


def require_not_void(game: GameState) -> None:
    if game.is_void:
        raise BadInputError(f"Game {game.id} is void.", "void", game=game.id)
