"""Explanations for a wrong score: the scores that common mistakes, called slips, would give."""

from collections.abc import Container, Iterator, Sequence
from math import prod
from typing import NamedTuple

from ginnykub.rules.board import COLOURS
from ginnykub.rules.lines import line_name
from ginnykub.rules.plays import Play
from ginnykub.rules.rulings import RULINGS
from ginnykub.rules.scoring import LineScore, Working, score_turn, total
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.turns import TurnResult

# Each house rule that changes scores has three items here: the explanation for a table that used
# the rule while it was off, the rulings that this explanation rests on (none if it is a published
# rule), and the rule's effect, for a table that forgot it while it was on.
_SCORING_RULES = {
    "plain-starts": (RULINGS["start-doubles"], ("start-doubles",), "start squares give no bonus"),
    "whole-turn-bonus": (
        RULINGS["own-line"],
        ("own-line",),
        "red and blue multiply the whole turn",
    ),
    "old-line-bonus": (
        "Red and blue multiply only a new line.",
        (),
        "red and blue also multiply a line that was lengthened",
    ),
    "high-ace": ("An ace is worth 1 in a run, high or low.", (), "an ace next to a king is 15"),
}


class Slip(NamedTuple):
    """A score that a scoring mistake would give, and an explanation of the rule that was missed."""

    score: int
    why: str
    rests_on: tuple[str, ...] = ()  # the rulings or house rules that make this score wrong


def likely_slip(written: int, laid: TurnResult, plays: Sequence[Play]) -> Slip | None:
    """Return a scoring mistake that would give a legal turn its written score, or None.

    A mistake about a ruling is preferred to one about a published rule. If a table could fairly
    reach that score, the finding must not say that a published rule forbids it.
    """
    found = [slip for slip in _slips(laid, plays) if slip.score == written]
    return min(found, key=lambda slip: not slip.rests_on, default=None)


def lines_across(working: Working, plays: Sequence[Play]) -> Working:
    """Return the scored lines that gained a tile although no play was made along them."""
    own = []
    for play in plays:
        through = [scored for scored in working if play.start in scored.line]
        own += [scored for scored in through if scored.line.step == play.direction] or through
    return [scored for scored in working if scored not in own]


def is_new_through_old_tile(line: LineScore, laid: TurnResult) -> bool:
    """Return whether a line counts as new, for red and blue, although it includes an old tile.

    Such a line earns its bonus only because of the ruling on what makes a line new.
    """
    has_old = any(square not in laid.new for square in line.line)
    return line.is_new and has_old and not laid.after.rules.old_line_bonus


def _slips(laid: TurnResult, plays: Sequence[Play]) -> Iterator[Slip]:
    working = score_turn(laid.after, laid.new, laid.lines)
    across = lines_across(working, plays)
    for left_out in [*([line] for line in across), *([across] if len(across) > 1 else [])]:
        names = " and ".join(line_name(scored.line) for scored in left_out)
        why = f"A line across the play also scores: here, {names}."
        rest = laid._replace(lines=[each.line for each in working if each not in left_out])
        alone = total(score_turn(rest.after, rest.new, rest.lines))
        yield Slip(alone, why, ("line-across",))
        for slip in _slips_in_lines(rest):
            if slip.rests_on and slip.score != alone:
                yield Slip(slip.score, f"{why} {slip.why}", ("line-across", *slip.rests_on))
    yield from _slips_in_lines(laid)
    each_play = sum(total(score_turn(made.after, made.new, made.lines)) for made in laid.made)
    yield Slip(each_play, "A turn is scored once, each line at its final length.", ("scored-once",))


def _slips_in_lines(laid: TurnResult) -> Iterator[Slip]:
    after, new = laid.after, laid.new
    working = score_turn(after, new, laid.lines)
    yield from _square_slips(laid, working)
    for name, (usual, ruling, effect) in _SCORING_RULES.items():
        switched = after._replace(rules=after.rules.toggled(name))
        score = total(score_turn(switched, new, laid.lines))
        if name in after.rules.names:
            yield Slip(score, f"With the house rule {name}, {effect}.", (name,))
        else:
            yield Slip(score, usual, ruling)
    # This is like that house rule, except that a square counts once for each line that it is in.
    if not after.rules.whole_turn_bonus:
        whole = sum(line.points for line in working) * prod(line.factor for line in working)
        yield Slip(whole, RULINGS["own-line"], ("own-line",))
    for line in working:
        shared = {s for other in working if other is not line for s in other.line if s in new}
        if shared.intersection(line.line):
            less = _worth(line, shared)
            yield Slip(total(working) - less, RULINGS["two-lines"], ("two-lines",))
    old = after.tiles.keys() - new.keys()
    less = sum(_worth(line, old) for line in working)
    yield Slip(total(working) - less, "A line scores all its tiles, old and new.")


def _worth(line: LineScore, squares: Container[Square]) -> int:
    """Return the points that the tiles on these squares add to a line's score."""
    pairs = zip(line.line, line.values, strict=True)
    points = sum(value * line.tile_bonuses.get(s, 1) for s, value in pairs if s in squares)
    return points * line.factor


def _square_slips(laid: TurnResult, working: Working) -> Iterator[Slip]:
    """Yield the mistakes of forgetting a coloured square, or counting one that has no effect."""
    board, rules, score = laid.after.board, laid.after.rules, total(working)
    for square in sorted(laid.new):
        name, colour = square_name(square), COLOURS[board.colours[square]]
        gains = []  # what the square adds to each line
        for line in working:
            if factor := line.tile_bonuses.get(square):
                gains.append(_worth(line, {square}) // factor * (factor - 1))
                missed = Slip(0, f"{name} is {colour}, which multiplies its tile by {factor}.")
            elif factor := line.multipliers.get(square):
                gains.append(line.score - line.score // factor)
                missed = _multiplier_missed(laid, working, square, factor)
            elif factor := line.line_bonuses.get(square):
                why = f"{name} is {colour}, but that multiplies only a new line"
                more = (score if rules.whole_turn_bonus else line.score) * (factor - 1)
                yield Slip(score + more, f"{why}, and this {line.kind} was lengthened.")
        if gains:
            yield missed._replace(score=score - sum(gains))
        counts_once = rules.whole_turn_bonus and square in working[0].multipliers
        if len(gains) > 1 and not counts_once:
            for gain in gains:
                yield Slip(score - gain, RULINGS["two-lines"], ("two-lines",))


def _multiplier_missed(laid: TurnResult, working: Working, square: Square, factor: int) -> Slip:
    """Explain a forgotten red or blue square, in a `Slip` whose score the caller fills in."""
    board, rules = laid.after.board, laid.after.rules
    name, colour = square_name(square), COLOURS[board.colours[square]]
    lines = [line for line in working if square in line.line_bonuses]
    what = "the whole turn" if rules.whole_turn_bonus else "the line"
    if square in board.starts:
        why = f"{name} is a start square, which is red and so doubles {what}."
        return Slip(0, why, ("start-doubles",))
    why = f"{name} is {colour}, which multiplies {what} by {factor}"
    if not any(line.is_new for line in lines):
        why += " even when it was lengthened" if not rules.whole_turn_bonus else ""
        return Slip(0, f"{why}, by the house rule old-line-bonus.", ("old-line-bonus",))
    if all(is_new_through_old_tile(line, laid) for line in lines if line.is_new):
        return Slip(0, f"{why}: a line through one old tile is new.", ("new-line",))
    return Slip(0, f"{why}.")
