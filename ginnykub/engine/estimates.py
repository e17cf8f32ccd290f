"""What a search expects of an option, and which options are the same idea."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles, as_held, in_order, without


class Estimate(NamedTuple):
    """What an option is expected to lead to. Errors count the method's own, and are 0 if exact."""

    option: TurnOption
    margin: float
    win_chance: float
    error: float  # the standard error of `margin`
    loss_error: float  # and of its distance from the best, which shared draws make smaller
    reply: float | None = None  # what the next player scores in reply, if playouts were made
    next_score: float | None = None  # and the mover in their next turn, if they played it
    cases: tuple[int, ...] = ()  # if it is exact: the margin for each tile that may be in the box


class EstimateRequest(NamedTuple):
    """What a person wants to know besides the best turn."""

    played: TurnOption | None = None
    named: Sequence[TurnOption] = ()
    ideas: int = 5  # how many different ones will be shown
    # Given the played turn's loss and its standard error: whether that is enough to grade it.
    is_settled: Callable[[float, float], bool] = lambda loss, error: True

    @property
    def options(self) -> list[TurnOption]:
        return [*([] if self.played is None else [self.played]), *self.named]


def is_same_idea(one: TurnOption, other: TurnOption) -> bool:
    """The same tiles in much the same place, or swaps that differ by one tile."""
    if one.swapped and other.swapped:
        extra = without(one.swapped, other.swapped), without(other.swapped, one.swapped)
        return max(map(len, extra)) <= 1
    tiles, other_tiles = (in_order(as_held(each.new.values())) for each in (one, other))
    is_apart = bool(one.new) and one.new.keys().isdisjoint(other.new)
    return bool(one.swapped) == bool(other.swapped) and tiles == other_tiles and not is_apart


def different_ideas(options: Iterable[TurnOption], most: int) -> list[TurnOption]:
    """From options in order of merit: the first of each idea. No tiles are laid more than twice."""
    chosen: list[TurnOption] = []
    laid: list[Tiles] = []
    for option in options:
        tiles = in_order(as_held(option.new.values()))
        is_worn = bool(tiles) and laid.count(tiles) >= 2
        if len(chosen) < most and not (is_worn or any(is_same_idea(option, o) for o in chosen)):
            chosen.append(option)
            laid.append(tiles)
    return chosen
