"""A whole turn: finding a legal order for its plays, and checking that they are in one section."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ginnykub.rules.breaches import UNPLACEABLE_CODES, Breach
from ginnykub.rules.lines import Line, kind_of
from ginnykub.rules.plays import Play, PlayResult, lines_through, make_play, squares_of
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.reach import worth_trying_first
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import Tile


class TurnResult(NamedTuple):
    """The result of making all of a turn's plays: the new position, and any broken rules."""

    after: BoardPosition
    new: Placements
    lines: list[Line]  # every line that gained a tile, at its final length
    breaches: tuple[Breach, ...]
    other_reading: Placements | None = None  # the tiles laid in another legal order, if they differ
    made: Sequence[PlayResult] = ()  # each play, in the order in which it was made

    @property
    def is_placeable(self) -> bool:
        """Return whether the turn's tiles could be put on the board, legally or not."""
        return not any(breach.code in UNPLACEABLE_CODES for breach in self.breaches)


def lay_turn(position: BoardPosition, plays: Sequence[Play]) -> TurnResult:
    """Make a turn's plays in the written order or, if that is illegal, in any legal order.

    If no order is legal, the result has the breaches of an order that puts the legal plays first.
    """
    if len(plays) == 1:
        only = make_play(position, plays[0])
        after, new, lines, breach = only
        return TurnResult(after, new, lines, (breach,) if breach else (), made=(only,))
    written = [make_play(position, plays[0])]
    for play in plays[1:]:
        written.append(make_play(written[-1].after, play))
    if not any(result.breach for result in written):
        return _combined(position, written)
    orders = _legal_orders(position, tuple(plays), set())
    readings = [_combined(position, order) for order in islice(orders, 2)]
    if len(readings) > 1:
        return readings[0]._replace(other_reading=readings[1].new)
    if readings:
        return readings[0]
    illegal = _combined(position, _least_wrong_order(position, plays))
    if not _is_legal_as_a_whole(position, illegal):
        return illegal
    breaches = (b._replace(rests_on=(*b.rests_on, "legal-when-made")) for b in illegal.breaches)
    return illegal._replace(breaches=tuple(breaches))


def set_up(position: BoardPosition, plays: Sequence[Play]) -> BoardPosition:
    """Return the position with all the plays' tiles added, bracketed or not, without any checks."""
    for play in plays:
        squares = squares_of(play, position.tiles)
        position = position.with_tiles(dict(zip(squares, play.tiles, strict=True)))
    return position


def _legal_orders(
    position: BoardPosition, plays: tuple[Play, ...], seen: set[object]
) -> Iterator[list[PlayResult]]:
    """Yield one legal order of the plays for each different board that they can produce."""
    state = (frozenset(position.tiles.items()), frozenset(plays))
    if state in seen:
        return
    seen.add(state)
    if not plays:
        yield []
    for index, play in enumerate(worth_trying_first(position, plays)):
        result = make_play(position, play)
        if not result.breach:
            for rest in _legal_orders(result.after, plays[:index] + plays[index + 1 :], seen):
                yield [result, *rest]


def _least_wrong_order(position: BoardPosition, plays: Sequence[Play]) -> list[PlayResult]:
    """Make the legal plays first, so that only a play that is really wrong gets a breach."""

    def blame(result: PlayResult) -> int:
        if not result.breach:
            return 0
        # A `wrong-tile` play goes last, because another play may still lay the tile that it names.
        return 2 if result.breach.code == "wrong-tile" else 1

    waiting, order = list(plays), []
    while waiting:
        tried = [make_play(position, play) for play in waiting]
        result = min(tried, key=blame)
        del waiting[tried.index(result)]
        order.append(result)
        position = result.after
    return order


def _combined(before: BoardPosition, order: list[PlayResult]) -> TurnResult:
    """Combine the results of consecutive plays, and check that they are all in one section."""
    after = order[-1].after
    new: dict[Square, Tile] = {}
    breaches: dict[str, Breach] = {}
    for result in order:
        if result.breach and result.breach.code in UNPLACEABLE_CODES:
            return TurnResult(before, {}, [], (result.breach,))
        new.update(result.new)
        if result.breach:
            breaches.setdefault(result.breach.code, result.breach)
    firsts = [min(result.new) for result in order if not result.breach]
    if apart := [s for s in firsts if after.sections[s] != after.sections[firsts[0]]]:
        facts = {"first": square_name(firsts[0]), "second": square_name(apart[0])}
        breaches["two-sections"] = Breach("two-sections", "two-sections", facts, squares=tuple(new))
    lines = lines_through(new, after.tiles)
    return TurnResult(after, new, lines, tuple(breaches.values()), made=order)


def _is_legal_as_a_whole(before: BoardPosition, laid: TurnResult) -> bool:
    """Return whether an illegal turn would be legal if only its final board were checked."""
    after, new = laid.after, laid.new
    sections = {after.sections[square] for square in new}
    return (
        all(b.code in ("bad-line", "not-connected", "centre-first") for b in laid.breaches)
        and len(sections) == 1
        and len(before.sections_beside(new)) <= 1
        and len(after.starts_in(min(sections))) == 1
        and (bool(before.tiles) or after.board.centre in new)
        and all(
            kind_of(tuple(after.tiles[s] for s in line), after.rules.ace_wraps)
            for line in laid.lines
        )
    )
