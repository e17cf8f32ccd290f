"""What one seat, or an onlooker, may see of a game that the program is still dealing.

Everything that is shown, exported, queried or reviewed is made from `as_seen_by`. A game that has
ended, and a table game, have no secrets.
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

# The types of event that say more than a seat's number about its rack.
REVEALING = (ev.TilesDealt.type, ev.TilesDrawn.type, ev.TilesSwapped.type, ev.HintGiven.type)


class SeenTurn(NamedTuple):
    """Another seat's latest turn, as the whole table saw it."""

    seat: int
    before: BoardPosition
    new: Placements
    score: int
    swapped: int  # how many tiles; with none laid either, it was a pass


class SeatView(NamedTuple):
    """All that the player to move can see, after their opening draw."""

    position: BoardPosition
    seat: int
    rack: Tiles  # as far as it is known
    held: tuple[int, ...]  # how many tiles each seat has
    box: int
    totals: tuple[int, ...]
    passes: int  # turns in a row
    idle: int
    since: tuple[SeenTurn, ...] = ()  # the turns since this seat's last one
    returned: Tiles = ()  # to the box, if that last one was a swap

    def unseen(self) -> Tiles:
        """The tiles that are in the box or on other racks."""
        seen = (*as_held(self.position.tiles.values()), *self.rack)
        return without(all_tiles(len(self.totals)), seen)


def with_last_round(view: SeatView, verdicts: Sequence[Verdict]) -> SeatView:
    """The view, with what the latest of these turns showed of the other racks."""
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
    """None if the record does not say how many tiles left the rack."""
    action = verdict.turn.action
    swapped = len(action.tiles) or action.number or 0
    if not verdict.before or not (verdict.new or swapped or action.kind == "pass"):
        return None
    return SeenTurn(verdict.turn.seat, verdict.before, verdict.new, verdict.score, swapped)


def as_seen_by(game: GameState, seat: int | None = None) -> GameState:
    """The game with the tiles of all other seats face down. With no seat, an onlooker's view.

    It has the game's id and receipt, and can be added to, but its rows cannot be copied.
    """
    if not game.is_secret:
        return game
    rows = [row._replace(payload="", hash="") for row in game.rows]
    rows[-1] = rows[-1]._replace(hash=game.receipt)
    return GameState([_face_down(event, seat) for event in game.events], rows)


def as_seen_over_time(game: GameState) -> Iterator[tuple[Timeline, list[int]]]:
    """Yield an onlooker's view after each event, with the `seq` of each event that it affected.

    The end of a dealt game shows the racks, and so affects every turn.
    """
    timeline, is_secret = Timeline(game.events[:1]), game.is_dealt
    yield timeline, [1]
    for seq, event in enumerate(game.events[1:], 2):
        if is_secret and isinstance(event, ev.GameEnded):
            timeline, is_secret = Timeline(game.events[:seq]), False
            yield timeline, [*timeline.state.keys, seq]
        else:
            yield timeline, timeline.add(_face_down(event, None) if is_secret else event)


def before_they_count(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """What a preview may show of events that a dealt game has not stored yet.

    The player can still draw back, so they learn neither their refill nor the other racks, nor
    even that nobody else can play.
    """
    for event in events:
        if not isinstance(event, ev.GameEnded):
            yield _face_down(event, None)
        elif event.agreed:
            unknown = (None,) * len(event.left)
            yield ev.GameEnded(left=unknown, final=unknown, agreed=True)


def salted(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Events as they are stored while people can see each receipt."""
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
                seat=event.seat, tiles=_backs(event.tiles), kept=_backs(event.kept)
            )
        case ev.TilesDrawn() if event.seat != seat:
            return ev.TilesDrawn(seat=event.seat, tiles=_backs(event.tiles))
        case ev.HintGiven() if event.seat != seat:
            return ev.HintGiven(seat=event.seat, advice="")
        case ev.TilesSwapped() if event.seat != seat:
            number = len(event.tiles.split()) or event.number
            return event.model_copy(update={"rack": "", "tiles": "", "number": number})
        case ev.TurnTaken() if event.seat != seat:
            return event.model_copy(update={"rack": ""})
    return event


def _backs(tiles: str) -> str:
    return " ".join(FACE_DOWN for _ in tiles.split())
