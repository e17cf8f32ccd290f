"""What one player, or an onlooker, may see of a dealt game that is still under way.

Everything that is shown, exported, queried or reviewed is made from `as_seen_by`. Finished games
and table games have no secrets.
"""

from collections.abc import Iterator, Sequence
from secrets import token_hex
from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.event_codec import FACE_DOWN
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.timeline import Timeline
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, in_order, without

# The types of event that can reveal tiles on a player's rack.
REVEALING = (ev.TilesDealt.type, ev.TilesDrawn.type, ev.TilesSwapped.type, ev.HintGiven.type)


class SeenTurn(NamedTuple):
    """Another seat's latest turn, as the whole table saw it."""

    seat: int
    before: BoardPosition
    new: Placements
    score: int
    swapped: int  # the number of tiles swapped; if none were laid or swapped, it was a pass


class SeatView(NamedTuple):
    """All that the player to move can see, after their opening draw."""

    position: BoardPosition
    seat: int
    rack: Tiles  # the player's own tiles, as far as they are known
    held: tuple[int, ...]  # how many tiles each seat has
    box: int  # the number of tiles in the box
    totals: tuple[int, ...]
    passes: int  # the number of consecutive passes
    idle: int  # the number of consecutive turns without a play
    since: tuple[SeenTurn, ...] = ()  # the turns since this seat's last one
    returned: Tiles = ()  # the tiles that this seat put back, if its last turn was a swap

    def unseen(self) -> Tiles:
        """Return the tiles that this player cannot see, which are in the box or on other racks."""
        seen = (*as_held(self.position.tiles.values()), *self.rack)
        return without(all_tiles(len(self.totals)), seen)


def with_last_round(view: SeatView, verdicts: Sequence[Verdict]) -> SeatView:
    """Return the view with `since` and `returned` filled in from the latest round of turns."""
    since: dict[int, SeenTurn | None] = {}
    returned: Tiles = ()
    for verdict in reversed(verdicts[-len(view.totals) :]):
        seat, action = verdict.turn.seat, verdict.turn.action
        if seat == view.seat:
            returned = action.tiles
            break
        since.setdefault(seat, _as_seen(verdict))
    return view._replace(since=tuple(filter(None, since.values())), returned=in_order(returned))


def _as_seen(verdict: Verdict) -> SeenTurn | None:
    """Return a turn as the table saw it, or None if its board or its number of tiles is unknown."""
    action = verdict.turn.action
    swapped = len(action.tiles) or action.number or 0
    if not verdict.before or not (verdict.new or swapped or action.kind == "pass"):
        return None
    return SeenTurn(verdict.turn.seat, verdict.before, verdict.new, verdict.score, swapped)


def as_seen_by(game: GameState, seat: int | None = None) -> GameState:
    """Return the game with every other seat's tiles hidden, or all racks if `seat` is None.

    The result has the game's id and receipt, and events can be added to it. Its rows are blanked,
    so they cannot be copied. A game with no secrets is returned as it is.
    """
    if not game.is_secret:
        return game
    rows = [row._replace(payload="", hash="") for row in game.rows]
    rows[-1] = rows[-1]._replace(hash=game.receipt)
    return GameState([_face_down(event, seat) for event in game.events], rows)


def as_seen_over_time(game: GameState) -> Iterator[tuple[Timeline, list[int]]]:
    """Yield an onlooker's timeline after each event, with the `seq` of each event it affected.

    The end of a dealt game reveals the racks, and so affects every turn.
    """
    timeline, is_secret = Timeline(game.events[:1]), game.is_dealt
    yield timeline, [1]
    for seq, event in enumerate(game.events[1:], 2):
        if is_secret and isinstance(event, ev.GameEnded):
            timeline, is_secret = Timeline(game.events[:seq]), False
            yield timeline, [*timeline.state.keys, seq]
        else:
            yield timeline, timeline.add(_face_down(event, None) if is_secret else event)


def for_preview(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """Yield a dealt game's unsaved events with their secrets removed, for use in a preview.

    The player can still cancel the turn, so they must not learn their new tiles, the other racks,
    or even that nobody else can play.
    """
    for event in events:
        if not isinstance(event, ev.GameEnded):
            yield _face_down(event, None)
        elif event.agreed:
            unknown = (None,) * len(event.left)
            yield ev.GameEnded(left=unknown, final=unknown, agreed=True)


def salted(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Add a random salt to each secret event, so that receipts cannot be used to guess tiles."""
    return [
        event.model_copy(update={"salt": token_hex(8)}) if isinstance(event, ev.Secret) else event
        for event in events
    ]


def unsalted(event: ev.Event) -> ev.Event:
    is_salted = isinstance(event, ev.Secret) and event.salt
    return event.model_copy(update={"salt": ""}) if is_salted else event


def _face_down(event: ev.Event, seat: int | None) -> ev.Event:
    match event:
        case ev.TilesDealt() if event.seat != seat:
            return ev.TilesDealt(
                seat=event.seat, tiles=_hidden(event.tiles), kept=_hidden(event.kept)
            )
        case ev.TilesDrawn() if event.seat != seat:
            return ev.TilesDrawn(seat=event.seat, tiles=_hidden(event.tiles))
        case ev.HintGiven() if event.seat != seat:
            return ev.HintGiven(seat=event.seat, advice="")
        case ev.TilesSwapped() if event.seat != seat:
            number = len(event.tiles.split()) or event.number
            return event.model_copy(update={"rack": "", "tiles": "", "number": number})
        case ev.TurnTaken() if event.seat != seat:
            return event.model_copy(update={"rack": ""})
    return event


def _hidden(tiles: str) -> str:
    return " ".join(FACE_DOWN for _ in tiles.split())
