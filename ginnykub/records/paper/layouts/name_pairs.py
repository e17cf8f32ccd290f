"""A row for each game, with names and scores side by side, as in `Winner, Score, Loser, Score`."""

import re
from collections.abc import Iterator
from itertools import permutations

from ginnykub.records.paper.columns import Column, of_kind, with_other_roles
from ginnykub.records.paper.labels import words_of
from ginnykub.records.paper.layouts.names import (
    has_name_heading,
    is_score_label,
    name_columns,
    possible_scores,
)
from ginnykub.records.paper.table import ColumnProposal, Guess, Table
from ginnykub.rules.flow import PLAYERS

_SAME_SIDE = {"winning": "winner", "losing": "loser"}


def propose(table: Table, columns: list[Column]) -> Iterator[ColumnProposal]:
    """Yield a proposal that pairs columns of names with columns of scores, if there are any."""
    texts, numeric = name_columns(columns), of_kind(columns, "number")
    if not 2 <= len(texts) <= 20 or len(numeric) < 2:
        return
    texts += [
        c for c in of_kind(columns, "text") if c not in texts and _is_optional_seat(c, numeric)
    ]
    texts = [text for text in texts if not _names_a_winner(text, texts)]
    possible, left_out = possible_scores(numeric, texts)
    count = min(len(texts), len(possible), PLAYERS[-1])
    if count < 2:
        return

    def name_evidence(column: Column) -> int:
        is_shared = any(
            column.name_keys & other.name_keys for other in texts if other is not column
        )
        is_beside = any(score.index == column.index + 1 for score in possible)
        shares_a_word = any(
            _words(column) & _words(other) for other in texts if other is not column
        )
        return 2 * (has_name_heading(column) or shares_a_word) + 2 * is_shared + is_beside

    def score_evidence(column: Column) -> int:
        others = [other for other in (*texts, *possible) if other is not column]
        shares_a_word = (
            any(_words(column) & _words(other) for other in others) or not column.heading
        )
        return 2 * is_score_label(column.heading) + shares_a_word

    score_words = set[str]().union(*(_words(c) for c in possible if is_score_label(c.heading)))
    ranked = sorted(texts, key=lambda c: (score_words.isdisjoint(_words(c)), -name_evidence(c)))
    if (labelled := sum(is_score_label(column.heading) for column in possible)) >= 2:
        count = min(count, labelled)
    count = max(2, sum(name_evidence(column) > 0 for column in ranked[:count]))
    names = sorted(ranked[:count], key=lambda column: column.index)
    scores = sorted(
        sorted(possible, key=score_evidence, reverse=True)[:count], key=lambda c: c.index
    )
    for_names, for_scores = min(map(name_evidence, names)), min(map(score_evidence, scores))
    if not (for_names or for_scores):
        return
    doubt = ""
    if len(possible) > count:
        doubt = "More columns could be scores than there are columns of names."
    elif ranked[count:] and name_evidence(ranked[count]) >= max(1, for_names - 1):
        doubt = "More columns could be names than there are columns of scores."
    given = left_out | {c: [Guess("name")] for c in names} | {c: [Guess("score")] for c in scores}
    scores, places = _in_order_of(names, scores), scores
    pairs = zip(names, scores, strict=True)
    meaning = ", ".join(
        f"{table.title_of(n.index)} has {table.title_of(s.index)}" for n, s in pairs
    )
    rank = 2 if (for_names and for_scores) or all(map(has_name_heading, names)) else 1
    are_alike = set.intersection(*map(_words, scores)) or _words(scores[0]) == {"for"}
    are_own = all(_words(name) & _words(score) for name, score in zip(names, scores, strict=True))
    are_named = all(n.heading and _words(n) < _words(s) for n, s in zip(names, scores, strict=True))
    rank += bool((for_names or are_named) and (are_alike or are_own))
    if scores != places:
        table = _rearranged(
            table, {to.index: c.index for to, c in zip(places, scores, strict=True)}
        )
    yield ColumnProposal(
        "names-and-scores", meaning, rank, table, with_other_roles(columns, given), doubt
    )


def _words(column: Column) -> set[str]:
    words = (_SAME_SIDE.get(word, word) for word in words_of(column.heading))
    return {*words, *re.findall(r"\d+", column.heading)}


def _is_optional_seat(column: Column, numeric: list[Column]) -> bool:
    """Return whether a column has gaps, in just the rows where the numbers to its right do."""
    beside = [other.sample for other in numeric if other.index == column.index + 1]
    is_alike = any(list(map(bool, cells)) == list(map(bool, column.sample)) for cells in beside)
    return is_alike and not all(column.sample)


def _names_a_winner(column: Column, texts: list[Column]) -> bool:
    """Return whether each name in a column is also in an earlier column of the same row."""
    earlier = [other.sample for other in texts if other.index < column.index]
    rows = zip(column.sample, *earlier, strict=True)
    return all(name in others or not name for name, *others in rows)


def _in_order_of(names: list[Column], scores: list[Column]) -> list[Column]:
    """Return the score columns in the order whose headings best match those of `names`."""

    def likeness(order: tuple[Column, ...]) -> int:
        return sum(len(_words(a) & _words(b)) for a, b in zip(names, order, strict=True))

    return list(max(permutations(scores), key=likeness))


def _rearranged(table: Table, sources: dict[int, int]) -> Table:
    """Return the table with columns moved. `sources` maps each new index to the old one."""
    header, *rows = (
        row._replace(cells=[row.cells[sources.get(at, at)] for at in range(len(row.cells))])
        for row in (table.header, *table.rows)
    )
    return Table(table.above, header, rows)
