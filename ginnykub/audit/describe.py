"""Descriptions of a game's events in plain words, for its history."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ginnykub.game import events as ev
from ginnykub.game.event_codec import (
    FACE_DOWN,
    adjustment_from,
    ending_from,
    heading_from,
    turn_from,
)
from ginnykub.game.fold_state import FoldState
from ginnykub.game.game import GameState
from ginnykub.game.phrases import names_phrase, turn_phrase
from ginnykub.game.record import Adjustment, Heading, Turn, adjustment_line, ending_lines
from ginnykub.game.steps import taken_back_by, undone
from ginnykub.game.tapped_turns import tapped_tiles
from ginnykub.game.timeline import Timeline
from ginnykub.messages import Message, Notation, UserText, joined
from ginnykub.rules.board import Board
from ginnykub.rules.notation import plays_text
from ginnykub.rules.tiles import tiles_text

# This returns a board's name. Layers that know the user's saved boards pass their own function.
BoardNamer = Callable[[Board], str]


def unsaved_name(board: Board) -> str:
    """Return `standard`, or `custom` and the size, without consulting the user's saved boards."""
    return board.name


@dataclass(frozen=True)
class HistoryEntry:
    """One event of a game's log, described in words."""

    seq: int
    type: str
    text: str
    turn: int | None  # the turn that it concerns, as turns are numbered now
    undone: bool
    by: str | None = None
    at: str | None = None
    why: str | None = None

    def __str__(self) -> str:
        why = Message(": ", UserText(self.why)) if self.why else ""
        signed = Message(" (", UserText(self.by), ", ", time_text(self.at), why, ")")
        return Message(self.text, signed if self.at else "", " [undone]" if self.undone else "")


def time_text(at: str | None) -> str:
    """Format a stored time, as in `2026-12-18 20:15 UTC`."""
    return f"{(at or '')[:16].replace('T', ' ')} UTC"


def describe_history(
    game: GameState,
    after_seq: int = 0,
    name_of: BoardNamer = unsaved_name,
    *,
    label_merged: bool = True,
) -> list[HistoryEntry]:
    """Return a description of each event after the event `after_seq`.

    If `label_merged` is true, an event that a merge added says that it came from another copy.
    """
    events = game.events
    numbers = {key: number for number, key in enumerate(game.folded.keys, 1)}
    gone, keys, needed = undone(events), _turn_keys(events), _needed(events, after_seq)
    timeline = Timeline(events[:1])
    # This has each event's text for an undo to quote, with the turn numbers of that time.
    quotes: dict[int, Message] = {}
    entries = []
    for seq, event in enumerate(events, 1):
        if seq in needed:
            state, turn = timeline.state, numbers.get(keys[seq])
            if isinstance(event, ev.Signed):
                text = _describe_undo(event, events, quotes) or _describe_signed(
                    event, state, name_of
                )
                quotes[seq] = Message("From another copy: " if event.origin else "", text)
                text = quotes[seq] if label_merged else text
                signature = [event.by, event.at, event.why or None]
            else:
                fact = _describe_play(event, state.heading, name_of)
                is_turn = isinstance(event, ev.TurnTaken)
                quotes[seq] = _numbered(len(state.keys) + 1 if is_turn else None, fact)
                text, signature = _numbered(turn, fact), []
            if seq > after_seq:
                entries.append(HistoryEntry(seq, event.type, text, turn, seq in gone, *signature))
        if seq > 1:
            timeline.add(event)
    return entries


def _needed(events: Sequence[ev.Event], after_seq: int) -> set[int]:
    """Return the events to describe: those after `after_seq`, and those that their undos quote."""
    needed = set(range(after_seq + 1, len(events) + 1))
    for seq in range(len(events), 0, -1):
        if seq in needed:
            needed.update(taken_back_by(events[seq - 1]))
    return needed


def _turn_keys(events: Sequence[ev.Event]) -> list[int]:
    """Return the key of the turn that each event concerns, in a list indexed by `seq`.

    An event that concerns no single turn gets a number that is not the key of any turn.
    """
    keys = [0]
    for seq, event in enumerate(events, 1):
        is_answer = isinstance(event, ev.DisputeResolved | ev.DisputeReplied)
        fields = vars(event)
        if about := (fields["dispute"],) if is_answer else taken_back_by(event):
            found = {keys[earlier] for earlier in about if 0 < earlier < seq}
            keys.append(found.pop() if len(found) == 1 else 0)
        else:
            keys.append(fields.get("key") or fields.get("turn", seq) or 0)
    return keys


def _numbered(number: int | None, fact: Message) -> Message:
    return Message(f"Turn {number}: ", fact) if number else fact


def _describe_play(event: ev.Event, heading: Heading, name_of: BoardNamer) -> Message:
    """Describe an event of play, such as the start, a draw, a turn or the end."""
    players = heading.players
    match event:
        case ev.TilesDealt() | ev.TilesDrawn():
            verb = " was dealt " if isinstance(event, ev.TilesDealt) else " drew "
            hidden = event.tiles.count(FACE_DOWN)
            tiles = f"{hidden} face down" if hidden else Notation(event.tiles) or "nothing"
            return Message(UserText(players[event.seat]), verb, tiles, ".")
        case ev.TurnTaken():
            return turn_phrase(turn_from(event), players)
        case ev.ScoreAdjusted():
            return adjustment_line(adjustment_from(event), players)
        case ev.HintGiven():
            advice = Message(": ", Notation(event.advice)) if event.advice else "."
            return Message(UserText(players[event.seat]), " took a hint", advice)
        case ev.GameEnded():
            seed = [f"Seed: {event.seed}"] if event.seed else []
            ending = ending_lines(ending_from(event), players)
            return joined(". ", ["The game ended", *ending, *seed])
    board, rules = UserText(name_of(heading.board)), f". House rules: {heading.rules}."
    return Message(names_phrase(players), " began. Board: ", board, rules)


def _describe_undo(
    event: ev.Event, events: Sequence[ev.Event], quotes: dict[int, Message]
) -> Message | None:
    """Describe an undo or a redo by quoting its events, or return None for any other event."""
    if isinstance(event, ev.StepRedone):
        seqs, how = taken_back_by(events[event.seq - 1]), "redone"
    elif isinstance(event, ev.EventUndone | ev.StepUndone):
        seqs, how = taken_back_by(event), "undone"
    else:
        return None
    is_long_run = len(seqs) > 3 and list(seqs) == list(range(seqs[0], seqs[-1] + 1))
    listed = f"{seqs[0]} to {seqs[-1]}" if is_long_run else ", ".join(map(str, seqs))
    which = f"Event {listed} was" if len(seqs) == 1 else f"Events {listed} were"
    return Message(f"{which} {how}: ", joined(" ", (quotes.get(seq, "") for seq in seqs)))


def _describe_signed(event: ev.Signed, before: FoldState, name_of: BoardNamer) -> Message:
    """Describe an event that a person added, given the state of the game just before it."""
    players, keys = before.heading.players, before.keys
    key = event.before if isinstance(event, ev.TurnInserted) else vars(event).get("turn")
    number = keys.index(key) + 1 if key in before.turns else len(keys) + 1
    match event:
        case ev.TurnAmended():
            return Message(f"Turn {number} was amended: ", _turn_changes(event, before), ".")
        case ev.TurnInserted():
            return Message(f"Turn {number} was inserted: ", turn_phrase(turn_from(event), players))
        case ev.TurnWithdrawn():
            was = turn_phrase(before.turns[event.turn].turn, players)
            return Message(f"Turn {number} was withdrawn: ", was)
        case ev.HeadingAmended():
            changed = _heading_changes(before.noted_heading(), heading_from(event), name_of)
            return Message("The headers were changed: ", changed, ".")
        case ev.EndingAmended():
            lines = ending_lines(ending_from(event.ending), players) if event.ending else []
            return Message("The end was changed to: ", joined(". ", lines) or "not finished")
        case ev.AdjustmentsAmended():
            now = Counter(map(adjustment_from, event.adjustments))
            return _adjustment_changes(Counter(before.all_adjustments()), now, players)
        case ev.NoteAdded():
            place = f"turn {number}" if key else "the game"
            return Message(f"Note on {place}: ", UserText(event.text))
        case ev.DisputeOpened():
            turn = f"Turn {number}" if key in before.turns else "A withdrawn turn"
            return Message(f"{turn} was disputed: ", UserText(event.claim))
        case ev.DisputeReplied():
            return Message("Reply to the claim: ", UserText(event.text))
        case ev.DisputeResolved():
            award = "" if event.score is None else f" The turn counts {event.score}."
            award = " The turn counts by the rules." if event.by_rules else award
            return Message("The table decided: '", UserText(event.decision), "'", award)
        case ev.GameVoided():
            return Message("The game was made void.")
        case ev.PlayersAmended():
            return _players_change(players, event)
    raise AssertionError(f"no words for a {event.type} event")


def _players_change(old: tuple[str, ...], event: ev.PlayersAmended) -> Message:
    parts = [Message("The players are now ", names_phrase(event.players), ".")]
    for name, seat in zip(old, event.seats, strict=True):
        if seat is not None and (new := event.players[seat]) != name:
            verb = " was joined into " if event.seats.count(seat) > 1 else " was renamed "
            parts.append(Message(UserText(name), verb, UserText(new), "."))
    return joined(" ", parts)


def _adjustment_changes(
    old: Counter[Adjustment], new: Counter[Adjustment], players: tuple[str, ...]
) -> Message:
    parts = [adjustment_line(each, players) for each in (new - old).elements()]
    parts += [
        Message("Taken back: ", adjustment_line(each, players)) for each in (old - new).elements()
    ]
    return joined(". ", parts or ["The penalties and bonuses stay as they were."])


def _turn_changes(event: ev.TurnAmended, before: FoldState) -> Message:
    def parts(turn: Turn) -> dict[str, str]:
        return {
            "player": UserText(before.heading.players[turn.seat]),
            "play": Notation(turn.action),
            "rack": Notation(tiles_text(turn.rack)) or "unknown",
            "written score": "none" if turn.claimed is None else str(turn.claimed),
            "notes": _notes(turn.notes) or "none",
            "mark": turn.mark or "none",
        }

    old, new = before.turn(event.turn), turn_from(event)
    was_tapped = before.turns[event.turn].tapped
    if was_tapped and event.tapped and tapped_tiles(old.action) == tapped_tiles(new.action):
        old = old._replace(action=new.action)  # the bracketed tiles followed an earlier correction
    was = parts(old)
    changes = [
        Message(f"{name} from ", was[name], " to ", now)
        for name, now in parts(new).items()
        if now != was[name]
    ]
    return joined("; ", changes or ["it was entered again"])


def _heading_changes(old: Heading, new: Heading, name_of: BoardNamer) -> Message:
    shown = {
        "players": names_phrase(new.players),
        "board": UserText(name_of(new.board)),
        "name": UserText(new.name),
        "setup": Notation(plays_text(new.setup)),
        "notes": _notes(new.notes),
    }
    changes = [
        Message(f"{field} now ", shown.get(field, value) or "none")
        for field, value in new._asdict().items()
        if field != "headers" and value != getattr(old, field)
    ]
    for key in dict.fromkeys(key for key, _ in (*new.headers, *old.headers)):
        then, now = ([v for k, v in each.headers if k == key] for each in (old, new))
        if then != now:
            changes.append(Message(UserText(key), " now ", _notes(now) or "none"))
    return joined("; ", changes) or Message("they are in another order")


def _notes(notes: Iterable[str]) -> Message:
    return joined(" / ", map(UserText, notes))
