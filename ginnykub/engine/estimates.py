"""The estimates that a search returns, and which options are too alike to show separately."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles, as_held, in_order, without


class Estimate(NamedTuple):
    """The expected result of choosing an option.

    The errors include the method's own error as well as sampling error, and are 0 if it is exact.
    """

    option: TurnOption
    margin: float  # the mover's expected final lead over the best other player
    win_chance: float
    error: float  # the standard error of `margin`
    loss_error: float  # the standard error of its gap to the best, which shared draws reduce
    reply: float | None = None  # what the next player scores in reply, if playouts were made
    # What the mover scores in their next turn, if the playouts played it.
    next_score: float | None = None
    cases: tuple[int, ...] = ()  # the exact margin for each tile that may be in the box, if known


class EstimateRequest(NamedTuple):
    """The options that a person wants estimated in addition to the best one."""

    played: TurnOption | None = None
    named: Sequence[TurnOption] = ()
    ideas: int = 5  # the number of clearly different options that will be shown
    # Says whether the played turn's loss, with its standard error, is precise enough to grade it.
    is_settled: Callable[[float, float], bool] = lambda loss, error: True

    @property
    def options(self) -> list[TurnOption]:
        """Return the played turn, if there is one, followed by the named options."""
        return [*([] if self.played is None else [self.played]), *self.named]


def is_same_idea(one: TurnOption, other: TurnOption) -> bool:
    """Return whether two options are too alike to be shown as alternatives.

    Plays are alike if they lay the same tiles and share a square. Swaps are alike if they differ by
    at most one tile.
    """
    if one.swapped and other.swapped:
        extra = without(one.swapped, other.swapped), without(other.swapped, one.swapped)
        return max(map(len, extra)) <= 1
    tiles, other_tiles = (in_order(as_held(each.new.values())) for each in (one, other))
    is_apart = bool(one.new) and one.new.keys().isdisjoint(other.new)
    return bool(one.swapped) == bool(other.swapped) and tiles == other_tiles and not is_apart


def different_ideas(options: Iterable[TurnOption], most: int) -> list[TurnOption]:
    """Return up to `most` clearly different options from a list that is sorted best first.

    At most two of them lay the same set of tiles.
    """
    chosen: list[TurnOption] = []
    laid: list[Tiles] = []
    for option in options:
        tiles = in_order(as_held(option.new.values()))
        is_repeated = bool(tiles) and laid.count(tiles) >= 2
        if len(chosen) < most and not (is_repeated or any(is_same_idea(option, o) for o in chosen)):
            chosen.append(option)
            laid.append(tiles)
    return chosen
