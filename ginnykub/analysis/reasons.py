"""Why one turn is better than another, in words drawn from their figures."""

from collections.abc import Iterator

from ginnykub.engine.monte_carlo import Estimate
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.board import BLUE, COLOURS, RED
from ginnykub.rules.lines import kind_of
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import Placements, Position
from ginnykub.rules.scoring import score_turn
from ginnykub.rules.squares import SIDES, Square, square_name
from ginnykub.rules.tiles import CARDS, JOKER, as_held, tiles_text, without

_NOTABLE_REPLY = 3  # points: a smaller gift to the next player is not mentioned


def reasons_for(view: SeatView, played: Estimate, best: Estimate) -> dict[str, str]:
    """Why `best` beats the turn played: a sentence for each cause, by the name of the cause."""
    otherwise = {"follow-up": "The better turn leaves more to gain in the turns that follow."}
    return dict(_causes(view, played, best)) or otherwise


def _causes(view: SeatView, played: Estimate, best: Estimate) -> Iterator[tuple[str, str]]:
    mine, better, position = played.option, best.option, view.position
    gain = better.score - mine.score
    laid, better_laid = as_held(mine.new.values()), as_held(better.new.values())
    if better.swapped:
        kept = tiles_text(better.kept(view.rack))
        advice = f"keeping {kept}" if kept else "keeping nothing"
        yield "swap", f"A swap {advice} gives better chances of a score next turn."
    elif not better.new:
        yield "timing", "Passing does better than anything that can be laid."
    elif not mine.new:
        yield "missed play", f"A play for {better.score} was on the rack."
    elif gain > 0:
        missed = _bonus_squares(position, better.new) - _bonus_squares(position, mine.new)
        if mine.new.items() < better.new.items():
            more = tiles_text(without(better_laid, laid))
            yield "second play", f"{more} stayed on the rack, and would have added {gain}."
        elif missed:
            squares = _squares_text(position, sorted(missed))
            yield "bonus missed", f"The better turn uses {squares}, and scores {gain} more."
        else:
            yield "lower score", f"The better turn scores {gain} more."
    if laid.count(JOKER) > better_laid.count(JOKER):
        extra = f"only {-gain} more" if gain < 0 else "nothing more"
        yield "joker", f"A joker was spent for {extra}; the better turn keeps it."
    if (given := played.reply - best.reply) >= _NOTABLE_REPLY:
        opened = _squares_opened(position, mine.new) - _squares_opened(position, better.new)
        squares = _squares_text(position, sorted(opened)[:2])
        what = f"It opens {squares}" if opened else "It leaves the board more open"
        yield "opening", f"{what}: the next player averages {given:.0f} more."


def _squares_text(position: Position, squares: list[Square]) -> str:
    colours = position.board.colours
    return " and ".join(f"the {COLOURS[colours[s]]} square {square_name(s)}" for s in squares)


def _bonus_squares(position: Position, new: Placements) -> set[Square]:
    """The squares whose bonus a turn earns."""
    after = position.with_tiles(new)
    squares: set[Square] = set()
    for line in score_turn(after, new, lines_through(new, after.tiles)):
        squares.update(line.tile_bonuses, line.multipliers)
    return squares


def _squares_opened(position: Position, new: Placements) -> set[Square]:
    """Red and blue squares that a new line of three through one of these tiles could cover.

    With `old-line-bonus`, also those at either end of a line that could be lengthened.
    """
    covered, colours = {*position.tiles, *new}, position.board.colours
    reached = {
        square + distance * side
        for square in new
        for side in SIDES
        for distance in (1, 2)
        if covered.isdisjoint((square - side, square + side, square + 2 * side))
    }
    if position.rules.old_line_bonus:
        reached |= _squares_lengthening(position.with_tiles(new), new)
    return {square for square in reached if colours.get(square) in (RED, BLUE)}


def _squares_lengthening(after: Position, new: Placements) -> set[Square]:
    """The squares at the ends of a turn's lines where some card would continue the line."""
    squares, wraps = set(), after.rules.ace_wraps
    for line in lines_through(new, after.tiles):
        for way in (line, line[::-1]):
            tiles = tuple(after.tiles[square] for square in way)
            if any(kind_of((*tiles, card), wraps) for card in CARDS):
                squares.add(way[-1] + way.step)
    return squares
