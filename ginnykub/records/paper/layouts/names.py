"""Finding the columns of names and of scores, for the layouts that have names in their cells."""

from collections import defaultdict

from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import MIN_TOTAL
from ginnykub.records.paper.columns import Column, of_kind
from ginnykub.records.paper.labels import is_only, is_unlikely_name, suggests
from ginnykub.records.paper.table import Guess

_ANSWERS = frozenset(("yes", "no", "true", "false", "y", "n", "w", "l", "win", "won", "lost"))


def name_columns(columns: list[Column]) -> list[Column]:
    """Return the columns of text that could hold players' names."""
    headings = {name_key(column.heading) for column in of_kind(columns, "number")}
    return [
        column
        for column in of_kind(columns, "text")
        if (has_name_heading(column) or sum(map(bool, column.sample)) >= 0.7 * len(column.sample))
        and not is_only(column.heading, "note", "venue", "game", "round")
        # A column that mostly repeats the headings names a winner or a dealer among them.
        and 2 * _count_headings_in(column, headings) < len(column.name_keys)
        and not column.name_keys <= _ANSWERS
    ]


def _count_headings_in(column: Column, headings: set[str]) -> int:
    """Count the names in a column that are among `headings`. A winner may be just an initial."""
    initials = {heading[:1] for heading in headings if suggests(column.heading, "winner")}
    return len((headings | initials) & column.name_keys)


def has_name_heading(column: Column) -> bool:
    return suggests(column.heading, "player", "winner")


def is_score_label(heading: str) -> bool:
    return suggests(heading, "score", "total") and not suggests(heading, "about a player")


def possible_scores(
    numeric: list[Column], names: list[Column]
) -> tuple[list[Column], dict[Column, list[Guess]]]:
    """Return the columns that could be scores, and a `skip` guess for each of the others."""
    labelled = [column for column in numeric if is_score_label(column.heading)]
    sized = [
        column.median_size for column in labelled or numeric if column.median_size < 8 * MIN_TOTAL
    ]
    usual = max(sized, default=0)
    left_out = {}
    for column in numeric:
        why = column.why_no_scores(usual)
        if column not in labelled:
            if column.is_odd_size(usual) and (labelled or is_unlikely_name(column.heading)):
                why = why or "its numbers are unlike the scores"
            if any(_is_fixed_for_each(column, people) for people in names):
                why = "it is the same each time for a player"
        if why:
            left_out[column] = [Guess("skip", why)]
    scores = [column for column in numeric if column not in left_out]
    return (scores, left_out) if scores else (numeric, {})


def _is_fixed_for_each(column: Column, names: Column) -> bool:
    """Return whether each player always has the same number in this column, as with a rating."""
    seen = defaultdict(list)
    for name, number in zip(names.sample, column.numbers, strict=True):
        if name and number:
            seen[name].append(number)
    repeats = sum(len(numbers) - 1 for numbers in seen.values())
    return repeats >= 2 and all(len(set(numbers)) == 1 for numbers in seen.values())
