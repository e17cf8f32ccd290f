"""A row for each player of each game or round, as in `Date, Player, Score`."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, permutations

from ginnykub.records.paper.arithmetic import MIN_TOTAL, MOST_IN_A_RACK, count_running_total_rows
from ginnykub.records.paper.columns import Column, adjustment_guesses, of_kind, with_other_roles
from ginnykub.records.paper.labels import is_only, suggests
from ginnykub.records.paper.layouts.names import (
    has_name_heading,
    is_score_label,
    name_columns,
    possible_scores,
)
from ginnykub.records.paper.table import ColumnProposal, Guess, Table
from ginnykub.records.paper.winners import is_outcome_column

_MOST_NUMERIC = 12  # columns; a table with more has a column for each player


def propose(table: Table, columns: list[Column]) -> Iterator[ColumnProposal]:
    """Yield a proposal for each column that could be the scores beside one column of names."""
    texts = [column for column in name_columns(columns) if len(column.name_keys) > 1]
    numeric = of_kind(columns, "number") or of_kind(columns, "counter")[-1:]
    if not texts or not 0 < len(numeric) <= _MOST_NUMERIC:
        return
    names, *others = sorted(texts, key=_name_column_order)
    given = {names: [Guess("name")]}
    given |= {other: [Guess("opponent")] for other in others[:1] if _is_opponent(other, names)}
    keys = _game_keys([c for c in columns if c not in given], names, numeric[0])
    possible, left_out = possible_scores([c for c in numeric if c not in keys] or numeric, [names])
    given |= left_out | _parts_of_a_result(numeric) | _running_totals(possible, names)
    if all(column.median_size >= MIN_TOTAL for column in possible):
        # These are results, and a game's number would stay the same for several rows.
        counters = [c for c in of_kind(columns, "counter") if _changes_each_row(c)]
        given |= {column: [Guess("skip", "it is only a counter")] for column in counters} | keys
    possible = [column for column in possible if column not in given]
    sparse = [c for c in possible[1:] if adjustment_guesses(c, possible[0]) or _is_racks(c)]
    possible = [column for column in possible if column not in sparse]
    is_alone = len(possible) == 1
    if not (is_alone or has_name_heading(names) or _names_take_turns(names)):
        return
    doubt = ""
    if (
        others
        and others[0] not in given
        and _name_column_order(others[0]) == _name_column_order(names)
    ):
        doubt = f"Is it the column {table.title_of(names.index)} that has the players' names?"
    for scores in sorted(possible, key=lambda column: not is_score_label(column.heading)):
        sides = [*sparse, *(c for c in left_out if c not in _parts_of_a_result(numeric))]
        beside = {c: guesses for c in sides if (guesses := _side_column_guesses(c, scores))}
        roles = with_other_roles(columns, given | beside | {scores: [Guess("score")]})
        word = "result" if is_alone else f"by-{scores.word}"
        meaning = f"each row has one player's score, in {table.title_of(scores.index)}"
        yield ColumnProposal(
            word, meaning, 1 + (is_alone or has_name_heading(names)), table, roles, doubt
        )


def _name_column_order(column: Column) -> tuple[bool, bool]:
    """Return a sort key that puts the likeliest column of players' names first."""
    is_opponent = column.heading.casefold() in ("opponent", "loser")
    return is_opponent or not suggests(column.heading, "player"), not _changes_each_row(column)


def _changes_each_row(column: Column) -> bool:
    return sum(a == b for a, b in pairwise(column.filled_down)) <= len(column.sample) / 4


def _names_take_turns(column: Column) -> bool:
    """Return whether a column changes from row to row, and has the same few values again."""
    return _changes_each_row(column) and len(set(column.sample)) <= 0.7 * len(column.sample)


def _game_keys(columns: list[Column], names: Column, first: Column) -> dict[Column, list[Guess]]:
    """Return guesses for a column that would split the rows into more games, like a game id.

    Dates, labelled games and rounds, and counters before `first`, the first column of numbers,
    split the rows in any case, and so need no guess.
    """
    counters = of_kind(columns, "counter")
    keyed = [c for c in counters if c.index < first.index or is_only(c.heading, "round")]
    keyed += of_kind(columns, "date") + [c for c in columns if is_only(c.heading, "game")]
    keyed = [column for column in keyed if not _changes_each_row(column)]
    keys = [tuple(c.filled_down[at] for c in keyed) for at in range(len(names.sample))]
    groups = len(list(groupby(keys)))
    for column in of_kind(columns, "text", "number", "counter"):
        cells = column.filled_down
        if not all(cells) or is_outcome_column(column.heading, cells):
            continue
        runs = [len(list(run)) for _, run in groupby(zip(keys, cells, strict=True))]
        sizes = Counter(zip(keys, cells, strict=True)).values()
        has_each_name_once = len({*zip(keys, cells, names.sample, strict=True)}) == len(cells)
        is_scattered = len(sizes) > groups and min(sizes) > 1 and has_each_name_once
        if is_scattered or (len(runs) > groups and min(runs[:-1]) > 1):
            game = Guess("game", "it says which rows are one game", f"by-{column.word}")
            other = column.as_other("text", "it says nothing about the games")
            return {column: [game] if suggests(column.heading, "game") else [game, other]}
    return {}


def _is_opponent(column: Column, names: Column) -> bool:
    pairs = zip(column.sample, names.sample, strict=True)
    return all(other != own for other, own in pairs) and bool(column.name_keys & names.name_keys)


def _is_racks(column: Column) -> bool:
    return is_only(column.heading, "racks") and max(column.sizes) <= MOST_IN_A_RACK


def _side_column_guesses(column: Column, scores: Column) -> list[Guess]:
    """Return a column's possible roles if it may be racks, penalties or bonuses, or else []."""
    if not _is_racks(column):
        return [guess for guess in adjustment_guesses(column, scores) if guess.role != "player"]
    taken = Guess("skip", "it is already taken off the scores", "as-written")
    due = Guess("rack", "it has last racks that are still to come off the scores", "less-racks")
    return [taken, due] if scores.median_size >= MIN_TOTAL and any(column.numbers) else [taken]


def _running_totals(numeric: list[Column], names: Column) -> dict[Column, list[Guess]]:
    """Return a `skip` guess for each column that is the running total of another."""
    own = [at for at, name in enumerate(names.sample) if name == names.sample[0]]
    return {
        totals: [Guess("skip", "it is a running total")]
        for totals, scores in permutations(numeric, 2)
        if count_running_total_rows(
            *([each.numbers[at] for at in own] for each in (totals, scores))
        )
        >= 2 - suggests(totals.heading, "total")
    }


def _parts_of_a_result(numeric: list[Column]) -> dict[Column, list[Guess]]:
    """Return `skip` guesses for two columns that add up to a third, which is the result.

    One has the points scored, and the other a small number such as the last rack.
    """
    large = [column for column in numeric if column.median_size >= MIN_TOTAL]
    small = [column for column in numeric if 0 < max(column.sizes) <= MOST_IN_A_RACK]
    for before, after in permutations(large, 2):
        gaps = [(b or 0) - (a or 0) for a, b in zip(before.numbers, after.numbers, strict=True)]
        for part in small:
            sign = 1 if suggests(part.heading, "bonus") else -1
            is_said = suggests(part.heading, "racks", "penalty", "bonus")
            if gaps == [sign * abs(n or 0) for n in part.numbers] and (
                is_said or before.index < after.index
            ):
                why = f"it is a part of the result in {after.heading!r}"
                return {before: [Guess("skip", why)], part: [Guess("skip", why)]}
    return {}
