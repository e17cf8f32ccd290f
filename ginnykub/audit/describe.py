"""A game's history in plain words."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from ginnykub.game import events as ev
from ginnykub.game.event_codec import (
    FACE_DOWN,
    adjustment_from,
    ending_from,
    heading_from,
    turn_from,
)
from ginnykub.game.fold import fold_events
from ginnykub.game.game import Game
from ginnykub.game.record import (
    Adjustment,
    Heading,
    Turn,
    adjustment_line,
    ending_lines,
    marked_text,
)
from ginnykub.game.steps import taken_back_by, undone
from ginnykub.rules.board import Board
from ginnykub.rules.notation import plays_text
from ginnykub.rules.tiles import tiles_text

BoardNamer = Callable[[Board], str]  # the layers that know the user's saved boards have their own


def unsaved_name(board: Board) -> str:
    return board.name


@dataclass(frozen=True)
class HistoryEntry:
    seq: int
    type: str
    text: str
    turn: int | None  # the turn that it concerns, as turns are numbered now
    undone: bool
    by: str | None = None
    at: str | None = None
    why: str | None = None

    def __str__(self) -> str:
        why = f": {self.why}" if self.why else ""
        signed = f" ({self.by}, {time_text(self.at)}{why})" if self.at else ""
        return f"{self.text}{signed}{' [undone]' if self.undone else ''}"


def time_text(at: str | None) -> str:
    """Such as `2026-12-18 20:15 UTC`."""
    return f"{(at or '')[:16].replace('T', ' ')} UTC"


def describe_history(
    game: Game, after_seq: int = 0, name_of: BoardNamer = unsaved_name
) -> list[HistoryEntry]:
    """An entry for each event that follows `after_seq`."""
    numbers = {key: number for number, key in enumerate(game.folded.keys, 1)}
    gone = undone(game.events)
    entries, heading = [], None
    for seq, event in enumerate(game.events[after_seq:], after_seq + 1):
        turn = numbers.get(_key(game, seq))
        is_undone = seq in gone
        if isinstance(event, ev.Signed):
            text, heading = _correction(game, seq, name_of), None  # it may rename the players
            text = f"From another copy: {text}" if event.origin else text
            entry = HistoryEntry(
                seq, event.type, text, turn, is_undone, event.by, event.at, event.why or None
            )
        else:
            heading = heading or fold_events(game.events[:seq]).record.heading
            label = f"Turn {turn}: " if turn else ""
            entry = HistoryEntry(
                seq, event.type, label + _fact(event, heading, name_of), turn, is_undone
            )
        entries.append(entry)
    return entries


def _key(game: Game, seq: int) -> int:
    """The key of the turn that an event concerns, or a number that is no key."""
    event = game.events[seq - 1]
    about = (event.dispute,) if hasattr(event, "dispute") else taken_back_by(event)
    if about:
        keys = {_key(game, earlier) for earlier in about if 0 < earlier < seq}
        return keys.pop() if len(keys) == 1 else 0
    return getattr(event, "key", None) or getattr(event, "turn", seq) or 0


def _fact(event: ev.Event, heading: Heading, name_of: BoardNamer) -> str:
    players = heading.players
    match event:
        case ev.TilesDealt() | ev.TilesDrawn():
            verb = "was dealt" if isinstance(event, ev.TilesDealt) else "drew"
            hidden = event.tiles.count(FACE_DOWN)
            tiles = f"{hidden} face down" if hidden else event.tiles or "nothing"
            return f"{players[event.seat]} {verb} {tiles}."
        case ev.TurnTaken():
            return marked_text(turn_from(event), players)
        case ev.ScoreAdjusted():
            return adjustment_line(adjustment_from(event), players)
        case ev.HintGiven():
            return (
                f"{players[event.seat]} took a hint{f': {event.advice}' if event.advice else '.'}"
            )
        case ev.GameEnded():
            seed = [f"Seed: {event.seed}"] if event.seed else []
            return ". ".join(["The game ended", *ending_lines(ending_from(event), players), *seed])
    board = name_of(heading.board)
    return f"{', '.join(players)} began. Board: {board}. House rules: {heading.rules}."


def _correction(game: Game, seq: int, name_of: BoardNamer) -> str:
    event, before = game.events[seq - 1], fold_events(game.events[: seq - 1])
    (heading, turns, _, adjustments, _), keys = before.record, before.keys
    key = getattr(event, "turn", None) or getattr(event, "before", None)
    number = keys.index(key) + 1 if key in keys else len(keys) + 1
    was = marked_text(turns[number - 1], heading.players) if key in keys else ""
    match event:
        case ev.TurnAmended():
            changed = _turn_changes(turns[number - 1], turn_from(event), heading.players)
            return f"Turn {number} was amended: {changed}."
        case ev.TurnInserted():
            return f"Turn {number} was inserted: {marked_text(turn_from(event), heading.players)}"
        case ev.TurnWithdrawn():
            return f"Turn {number} was withdrawn: {was}"
        case ev.HeadingAmended():
            changed = _heading_changes(heading, heading_from(event), name_of)
            return f"The headers were changed: {changed}."
        case ev.EndingAmended():
            lines = ending_lines(ending_from(event.ending), heading.players) if event.ending else []
            return f"The end was changed to: {'. '.join(lines) or 'not finished'}"
        case ev.AdjustmentsAmended():
            now = [adjustment_from(each) for each in event.adjustments]
            return _adjustment_changes(Counter(adjustments), Counter(now), heading.players)
        case ev.NoteAdded():
            return f"Note on {f'turn {number}' if key else 'the game'}: {event.text}"
        case ev.DisputeOpened():
            return f"Turn {number} was disputed: {event.claim}"
        case ev.DisputeReplied():
            return f"Reply to the claim: {event.text}"
        case ev.DisputeResolved():
            award = "" if event.score is None else f" The turn counts {event.score}."
            award = " The turn counts by the rules." if event.by_rules else award
            return f"The table decided: '{event.decision}'{award}"
        case ev.GameVoided():
            return "The game was made void."
        case ev.PlayersAmended():
            return _players_change(heading.players, event)
        case ev.EventUndone() | ev.StepUndone():
            return _taken(game, taken_back_by(event), "undone", name_of)
        case ev.StepRedone():
            return _taken(game, taken_back_by(game.events[event.seq - 1]), "redone", name_of)
    raise AssertionError(f"no words for a {event.type} event")


def _taken(game: Game, seqs: tuple[int, ...], how: str, name_of: BoardNamer) -> str:
    texts = " ".join(describe_history(game.as_of(seq), seq - 1, name_of)[0].text for seq in seqs)
    if len(seqs) == 1:
        return f"Event {seqs[0]} was {how}: {texts}"
    return f"Events {', '.join(map(str, seqs))} were {how}: {texts}"


def _players_change(old: tuple[str, ...], event: ev.PlayersAmended) -> str:
    parts = [f"The players are now {', '.join(event.players)}."]
    for name, seat in zip(old, event.seats, strict=True):
        if seat is not None and (new := event.players[seat]) != name:
            parts.append(
                f"{name} was {'joined into' if event.seats.count(seat) > 1 else 'renamed'} {new}."
            )
    return " ".join(parts)


def _adjustment_changes(
    old: Counter[Adjustment], new: Counter[Adjustment], players: tuple[str, ...]
) -> str:
    parts = [adjustment_line(each, players) for each in (new - old).elements()]
    parts += [f"Taken back: {adjustment_line(each, players)}" for each in (old - new).elements()]
    return ". ".join(parts) or "The penalties and bonuses stay as they were."


def _turn_changes(old: Turn, new: Turn, players: tuple[str, ...]) -> str:
    def parts(turn: Turn) -> dict[str, str]:
        return {
            "player": players[turn.seat],
            "play": str(turn.action),
            "rack": tiles_text(turn.rack) or "unknown",
            "written score": "none" if turn.claimed is None else str(turn.claimed),
            "notes": " / ".join(turn.notes) or "none",
            "mark": turn.mark or "none",
        }

    was = parts(old)
    return "; ".join(f"{k} from {was[k]} to {v}" for k, v in parts(new).items() if v != was[k])


def _heading_changes(old: Heading, new: Heading, name_of: BoardNamer) -> str:
    shown = {
        "players": ", ".join(new.players),
        "board": name_of(new.board),
        "headers": "; ".join(f"{key}: {value}" for key, value in new.headers),
        "setup": plays_text(new.setup),
        "notes": " / ".join(new.notes),
    }
    return "; ".join(
        f"{field} now {shown.get(field, value) or 'none'}"
        for field, value in new._asdict().items()
        if value != getattr(old, field)
    )
