"""A turn's plays taken together: their order, and the rule that keeps them in one section."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ginnykub.rules.breaches import CANNOT_LIE, Breach
from ginnykub.rules.lines import Line
from ginnykub.rules.plays import Play, PlayResult, lines_through, make_play, squares_of
from ginnykub.rules.position import Placements, Position
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import Tile


class TurnResult(NamedTuple):
    """What came of a turn's plays."""

    after: Position
    new: Placements
    lines: list[Line]  # every line that gained a tile, at its final length
    breaches: tuple[Breach, ...]
    other_reading: Placements | None = None  # a second legal order that lays the tiles elsewhere

    @property
    def stands(self) -> bool:
        return not any(breach.code in CANNOT_LIE for breach in self.breaches)


def lay_turn(position: Position, plays: Sequence[Play]) -> TurnResult:
    """Make the plays as written or, if that is illegal, in any order that is legal."""
    if len(plays) == 1:
        after, new, lines, breach = make_play(position, plays[0])
        return TurnResult(after, new, lines, (breach,) if breach else ())
    written = [make_play(position, plays[0])]
    for play in plays[1:]:
        written.append(make_play(written[-1].after, play))
    if not any(made.breach for made in written):
        return _together(position, written)
    orders = _legal_orders(position, tuple(plays), set())
    readings = [_together(position, order) for order in islice(orders, 2)]
    if len(readings) > 1:
        return readings[0]._replace(other_reading=readings[1].new)
    return readings[0] if readings else _together(position, _least_wrong_order(position, plays))


def set_up(position: Position, plays: Sequence[Play]) -> Position:
    """Put tiles on the board, bracketed or not, without judging them."""
    for play in plays:
        squares = squares_of(play, position.tiles)
        position = position.with_tiles(dict(zip(squares, play.tiles, strict=True)))
    return position


def _legal_orders(
    position: Position, plays: tuple[Play, ...], seen: set[object]
) -> Iterator[list[PlayResult]]:
    """One legal order for each board that the plays can lead to."""
    state = (frozenset(position.tiles.items()), frozenset(plays))
    if state in seen:
        return
    seen.add(state)
    if not plays:
        yield []
    for index, play in enumerate(plays):
        made = make_play(position, play)
        if not made.breach:
            for rest in _legal_orders(made.after, plays[:index] + plays[index + 1 :], seen):
                yield [made, *rest]


def _least_wrong_order(position: Position, plays: Sequence[Play]) -> list[PlayResult]:
    """Legal plays first, so that only the play that is really wrong gets the blame."""

    def blame(made: PlayResult) -> int:
        return 0 if not made.breach else 2 if made.breach.code == "wrong-tile" else 1

    waiting, order = list(plays), []
    while waiting:
        tried = [make_play(position, play) for play in waiting]
        made = min(tried, key=blame)
        del waiting[tried.index(made)]
        order.append(made)
        position = made.after
    return order


def _together(before: Position, order: list[PlayResult]) -> TurnResult:
    after = order[-1].after
    new: dict[Square, Tile] = {}
    breaches: dict[str, Breach] = {}
    for made in order:
        if made.breach and made.breach.code in CANNOT_LIE:
            return TurnResult(before, {}, [], (made.breach,))
        new.update(made.new)
        if made.breach:
            breaches.setdefault(made.breach.code, made.breach)
    firsts = [min(made.new) for made in order if not made.breach]
    if apart := [s for s in firsts if after.sections[s] != after.sections[firsts[0]]]:
        message = (
            f"Your plays at {square_name(firsts[0])} and {square_name(apart[0])} are in "
            "different sections. A turn stays in one."
        )
        breaches["two-sections"] = Breach("two-sections", message, squares=tuple(new))
    return TurnResult(after, new, lines_through(new, after.tiles), tuple(breaches.values()))
