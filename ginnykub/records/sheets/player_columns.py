"""Which columns of numbers are players', and which are worked out from those."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import median

from ginnykub.records.names import name_key
from ginnykub.records.sheets.columns import Columns
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.relations import Relation, relations_of, running_total_of
from ginnykub.records.sheets.score_rows import score_rows
from ginnykub.records.sheets.sheet import BIG, ScoreRow, Scores
from ginnykub.records.sheets.side_columns import owner_of, points_in, take_out_adjustments
from ginnykub.records.sheets.values import is_figure

_CONVINCING = 3  # rows that agree, from which a relation is no accident
_SURE_FALLS = 8  # in a row, which scores hardly ever show by chance
_ALSO_NAMES = ("max", "min", "won")


def scores_by_column(columns: Columns) -> Iterator[Scores]:
    """Games that stand side by side come apart."""
    columns.take_out_counters(keep=2)
    _pair_running_totals(columns)
    take_out_adjustments(columns, keep=2)
    for at in columns.numeric[:]:
        if len(columns.numeric) > 2 and _falls(columns, at) >= _SURE_FALLS:
            columns.leave_out(at, "a count that only falls, as of the tiles left")
    while len(columns.numeric) > 2 and (found := _worked_out(columns)):
        columns.leave_out(*found)
    for at in columns.numeric[:]:
        if len(columns.numeric) > 2 and not _is_player(columns, at):
            columns.leave_out(at, "not a player's scores")
    start = 0
    for group in _side_by_side(columns):
        players = tuple(_player(columns, at) for at in group)
        rows = score_rows(columns, group, start)
        names = dict(zip(group, players, strict=True))
        yield Scores(players, [_with_adjustments(columns, row, names) for row in rows])
        start = max(*group, *(columns.running.get(at, 0) for at in group)) + 1


def _with_adjustments(columns: Columns, row: ScoreRow, players: dict[int, str]) -> ScoreRow:
    owners = {at: owner_of(columns, at) for at in columns.adjusting if row.cells}
    found = [
        (players[owner], points)
        for at, owner in owners.items()
        if owner in players and (points := points_in(columns, row.source, at))
    ]
    return row._replace(adjustments=tuple(found)) if found else row


def _falls(columns: Columns, at: int) -> int:
    """How often it falls before it first rises."""
    numbers = [number for number in columns.numbers[at] if number is not None]
    steps = takewhile(lambda step: step <= 0, (b - a for a, b in pairwise(numbers)))
    return sum(map(bool, steps)) if numbers and numbers[0] < BIG else 0


def _may_count_down(columns: Columns, at: int) -> bool:
    falls, filled = _falls(columns, at), sum(n is not None for n in columns.numbers[at])
    return falls >= _SURE_FALLS - 2 or falls >= max(_CONVINCING, filled - 1)


def _pair_running_totals(columns: Columns) -> None:
    def pair(scores: int, totals: int) -> None:
        is_free = {scores, totals} <= set(columns.numeric) - set(columns.running)
        if is_free and scores != totals and len(columns.numeric) > 2:
            columns.running[scores] = totals
            columns.numeric.remove(totals)

    for totals in columns.numeric[:]:
        for scores in sorted(columns.numeric, key=lambda at: (abs(at - totals), at)):
            relation = running_total_of(columns.numbers[totals], columns.numbers[scores])
            if relation and (relation.agreeing >= 2 or _may_be_totals(columns.names[totals])):
                pair(scores, totals)
    for scores, totals in pairwise(columns.numeric[:]):
        if _is_named_as_totals(columns, scores, totals):
            pair(scores, totals)


def _may_be_totals(name: str) -> bool:
    return not name or suggests(name, "total")


def _is_named_as_totals(columns: Columns, scores: int, totals: int) -> bool:
    """For where there are too few turns to show it, or too many slips."""
    name, numbers = columns.names[totals], set(columns.numbers[totals]) - {None, 0}
    repeats_the_scores = bool(numbers) and numbers <= set(columns.numbers[scores])
    has_their_name = name_key(columns.names[scores]) in name_key(name)
    is_one_of_several = columns.names.count(name) > 1
    return _may_be_totals(name) and (repeats_the_scores or has_their_name or is_one_of_several)


def _worked_out(columns: Columns) -> tuple[int, str] | None:
    """One column, and what it is. If C is A less B, then A is also B and C, so they are ranked."""
    found: dict[int, Relation] = {}
    for at in columns.numeric:
        others = {other: columns.numbers[other] for other in columns.numeric if other != at}
        if relations := list(relations_of(columns.numbers[at], others)):
            found[at] = max(relations, key=lambda each: each.share)
    if not found:
        return None
    if marked := [at for at in found if _is_marked(columns, at, found[at])]:
        at = max(marked, key=lambda at: (at not in columns.running, at))
        return at, found[at].name
    best = max(relation.share for relation in found.values())
    rivals = [at for at, relation in found.items() if relation.share == best]
    last = found[rivals[-1]]
    is_last_sum = rivals[-1] == columns.numeric[-1] and last.name == "a sum"
    is_alone = len(rivals) == 1 and last.name != "a difference"
    if (is_last_sum or is_alone) and last.agreeing >= _CONVINCING:
        return rivals[-1], last.name
    words = {f"without-{columns.word(at)}": at for at in rivals}
    choices = {
        w: f"{columns.title(at)} is {found[at].name}, and no player" for w, at in words.items()
    }
    choices["all-players"] = "each column is a player"
    question = "One of these columns can be worked out from the others."
    chosen = words.get(columns.sheet.choose(columns.block.header, question, choices))
    return None if chosen is None else (chosen, found[chosen].name)


def _is_marked(columns: Columns, at: int, relation: Relation) -> bool:
    """By its name, or by negative numbers other than last racks."""
    numbers = columns.numbers[at]
    early = numbers if len(numbers) < 6 else numbers[:-3][:6]
    has_minus = _is_often_negative(columns, at) or any((number or 0) < 0 for number in early)
    is_hinted = not columns.names[at] or _is_hinted(columns.names[at])
    return is_hinted or (has_minus and relation.agreeing >= 2)


def _is_hinted(name: str) -> bool:
    return is_only(name, "total", "statistic") and name_key(name) not in _ALSO_NAMES


def _is_often_negative(columns: Columns, at: int) -> bool:
    numbers = columns.numbers[at]
    return sum((number or 0) < 0 for number in numbers) > max(2, len(numbers) / 5)


def _is_player(columns: Columns, at: int) -> bool:
    name = columns.names[at]
    highest = {
        each: max(filter(None, columns.numbers[each]), default=0) for each in columns.numeric
    }
    own = highest.pop(at)
    usual = median(highest.values())
    is_small = own > 0 and own * 8 < usual and (own <= 5 or usual > BIG)
    whole = sum(number is not None for number in columns.numbers[at])
    has_fractions = whole < sum(is_figure(row.cells[at]) for row in columns.sample) / 2
    if has_fractions or (is_small and _is_hinted(name)):
        return False
    is_unnamed = not name and at not in columns.running
    has_odd_numbers = is_small or _is_often_negative(columns, at) or _may_count_down(columns, at)
    if not (has_odd_numbers or is_unnamed or _is_hinted(name)):
        return True
    word = columns.word(at)
    choices = {f"without-{word}": "leave it out", f"with-{word}": "it is a player's scores"}
    question = f"The column {columns.title(at)} is unlike a player's, but follows from no others."
    return columns.sheet.choose(columns.block.header, question, choices) == f"with-{word}"


def _side_by_side(columns: Columns) -> list[list[int]]:
    """Another game starts where a name comes again, or after a counter or an empty column."""
    names = {at: name_key(_player(columns, at)) for at in columns.numeric}
    groups: list[list[int]] = [[]]
    for at, name in names.items():
        group = groups[-1]
        is_apart = len(group) >= 2 and any(_divides(columns, c) for c in range(group[-1] + 1, at))
        if is_apart or name in (names[other] for other in group):
            groups.append([])
        groups[-1].append(at)
    if min(map(len, groups)) < 2:
        return [columns.numeric]
    if len(groups) > 1 and len(set(names.values())) == len(names) <= 4:
        choices = {"one-game": "they all played together", "several-games": "these are two games"}
        question = "The players stand in two groups."
        if columns.sheet.choose(columns.block.header, question, choices) == "one-game":
            return [columns.numeric]
    return groups


def _divides(columns: Columns, at: int) -> bool:
    return at in columns.counters or not (columns.names[at] or any(columns.cells(at)))


def _player(columns: Columns, at: int) -> str:
    """Of a pair such as `North score` and `North total`, the part that is a name."""
    names, name = columns.names, columns.names[at]
    if at not in columns.running:
        return name
    beside = names[columns.running[at]]
    is_repeated = names.count(name) > 1 and names.count(beside) == 1
    if not name or is_repeated or is_only(name, "score", "round"):
        return beside
    return " ".join(w for w in name.split() if w.casefold() in beside.casefold().split()) or name
