"""Columns that add to a player's score or take from it: penalties, bonuses and last racks."""

from itertools import permutations, product
from statistics import median

from ginnykub.records.names import name_key
from ginnykub.records.sheets.columns import Columns
from ginnykub.records.sheets.endings import MOST_IN_A_RACK
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.sheet import BIG, Row
from ginnykub.records.sheets.values import is_no_score, score_in, why_no_score

_MOST_PARTS = 4  # small columns, up to which every way of adding them is tried


def take_out_adjustments(columns: Columns, keep: int) -> None:
    """At least `keep` columns of numbers stay."""
    for at in columns.numeric[1:]:
        if len(columns.numeric) > keep and (kind := _adjustment_in(columns, at)):
            columns.numeric.remove(at)
            columns.adjusting[at] = kind
            what = "added to" if kind == "bonus" else "taken from"
            columns.sheet.notice(f"The column {columns.title(at)} is {what} the scores.")


def _adjustment_in(columns: Columns, at: int) -> str:
    """`penalty`, `bonus` or nothing. With no such word over it, a nearly empty one may be."""
    name, numbers = columns.names[at], columns.numbers[at]
    if is_only(name, "statistic", "total", "racks"):
        return ""
    if suggests(name, "penalty"):
        return "penalty"
    if suggests(name, "bonus"):
        return "" if _is_counted_already(columns, at) else "bonus"
    filled = [abs(number) for number in numbers if number]
    is_sparse = 0 < len(filled) <= min(3, len(numbers) / 4) and max(filled) < BIG
    is_mostly_blank = numbers.count(None) > len(numbers) / 2
    if not (is_sparse and is_mostly_blank):
        return ""
    word = columns.word(at)
    choices = {
        "bonus": "points to add to the scores beside it",
        "penalty": "points to take from them",
        f"without-{word}": "leave it out",
        f"with-{word}": "it is a player's scores",
    }
    question = f"The column {columns.title(at)} is nearly empty. What is it?"
    answer = columns.sheet.choose(columns.block.header, question, choices)
    if answer == f"without-{word}":
        columns.leave_out(at, "not a player's scores")
    return answer if answer in ("bonus", "penalty") else ""


def _is_counted_already(columns: Columns, at: int) -> bool:
    """A bonus that is never more than the score beside it may be a part of that score."""
    scores = columns.numbers[owner_of(columns, at)]
    pairs = zip(columns.numbers[at], scores, strict=True)
    if any((bonus or 0) > (score or 0) for bonus, score in pairs):
        return False
    choices = {"added": "they are to be added", "included": "the scores have them already"}
    question = f"Are the points in {columns.title(at)} part of the scores beside them?"
    if columns.sheet.choose(columns.block.header, question, choices) == "added":
        return False
    columns.leave_out(at, "in the scores already")
    return True


def owner_of(columns: Columns, at: int) -> int:
    """The column of scores that it names, or else the one that it stands after."""
    words = name_key(columns.names[at]).split()
    named = [each for each in columns.numeric if name_key(columns.names[each]) in words]
    before = [each for each in columns.numeric if each < at]
    named = [each for each in named if each != at]
    if not named and len(before) > 1 and not _stand_in_pairs(columns, at):
        problem = f"Whose points are in the column {columns.title(at)}? Add the player's name."
        columns.sheet.refuse(columns.block.header, problem)
    return (named or before or columns.numeric)[-1]


def _stand_in_pairs(columns: Columns, at: int) -> bool:
    """Whether the first player, too, has such a column next to their own."""
    first, second = columns.numeric[:2]
    return columns.names[at] in columns.names[first + 1 : second]


def points_in(columns: Columns, row: Row, at: int) -> int:
    """Negative for a penalty."""
    cell = row.cells[at]
    if (points := score_in(cell)) is None and cell and not is_no_score(cell):
        columns.sheet.refuse(row, why_no_score(cell))
    return -abs(points or 0) if columns.adjusting[at] == "penalty" else points or 0


def result_column(columns: Columns) -> int | None:
    """With a row for each player: one of two results that differ by the small columns."""
    numbers = {at: [n or 0 for n in columns.numbers[at]] for at in columns.numeric}
    large = [at for at, column in numbers.items() if median(column) >= BIG]
    small = [at for at, column in numbers.items() if _may_be_racks(column)][:_MOST_PARTS]
    for gross, net in permutations(large[:_MOST_PARTS], 2):
        gaps = [b - a for a, b in zip(numbers[gross], numbers[net], strict=True)]
        for signs in product((0, -1, 1), repeat=len(small)) if any(gaps) else ():
            parts = {at: sign for at, sign in zip(small, signs, strict=True) if sign}
            rows = range(len(gaps))
            if gaps == [sum(s * abs(numbers[at][row]) for at, s in parts.items()) for row in rows]:
                return _final_of(columns, gross, net, parts)
    return None


def _may_be_racks(column: list[int]) -> bool:
    has_one_sign = min(column) >= 0 or max(column) <= 0
    return has_one_sign and 0 < max(map(abs, column)) <= MOST_IN_A_RACK


def _final_of(columns: Columns, left: int, right: int, parts: dict[int, int]) -> int:
    """`parts` have the signs with which they lead from the left column to the right."""
    for at, sign in parts.items():
        if suggests(columns.names[at], "racks", "penalty"):
            return right if sign < 0 else left
        if suggests(columns.names[at], "bonus"):
            return right if sign > 0 else left
    if set(parts.values()) == {-1}:
        return right
    words = {f"by-{columns.word(at)}": at for at in (left, right)}
    choices = {word: f"the results are in {columns.title(at)}" for word, at in words.items()}
    question = "Two columns could be the results."
    return words[columns.sheet.choose(columns.block.header, question, choices)]


def racks_to_subtract(columns: Columns, scores: int) -> int | None:
    """A column of last racks beside results, if the user says that they are still to come off."""
    racks = next((at for at in columns.numeric if is_only(columns.names[at], "racks")), None)
    results = [number or 0 for number in columns.numbers[scores]]
    if racks in (None, scores) or median(results) < BIG:
        return None
    pairs = zip(results, columns.numbers[racks or 0], strict=True)
    result, rack = max(((total, abs(rack or 0)) for total, rack in pairs), key=lambda p: p[1])
    choices = {
        "less-racks": f"they are still to come off, so {result} becomes {result - rack}",
        "as-written": f"they are off already, so {result} stands",
    }
    question = "Have the last racks been taken off these scores?"
    is_due = rack and columns.sheet.choose(columns.block.header, question, choices) == "less-racks"
    return racks if is_due else None
