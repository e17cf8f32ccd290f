"""A row for each game, with names and scores side by side, as in `Winner, Score, Loser, Score`."""

import re
from collections.abc import Iterator

from ginnykub.records.paper.columns import Column, of_kind, with_other_roles
from ginnykub.records.paper.layouts.names import (
    is_labelled,
    is_score_label,
    name_columns,
    possible_scores,
)
from ginnykub.records.paper.table import Guess, Proposal, Table
from ginnykub.rules.flow import PLAYERS


def propose(table: Table, columns: list[Column]) -> Iterator[Proposal]:
    texts, numeric = name_columns(columns), of_kind(columns, "number")
    if not 2 <= len(texts) <= 20 or len(numeric) < 2:
        return
    texts = [text for text in texts if not _names_a_winner(text, texts)]
    possible, left_out = possible_scores(numeric, texts)
    count = min(len(texts), len(possible), PLAYERS[-1])
    if count < 2:
        return

    def as_names(column: Column) -> int:
        is_shared = any(column.people & other.people for other in texts if other is not column)
        is_beside = any(score.index == column.index + 1 for score in possible)
        return 2 * is_labelled(column) + 2 * is_shared + is_beside

    def as_scores(column: Column) -> int:
        others = [other for other in (*texts, *possible) if other is not column]
        is_akin = any(_words(column) & _words(other) for other in others) or not column.heading
        return 2 * is_score_label(column.heading) + is_akin

    ranked = sorted(texts, key=as_names, reverse=True)
    count = max(2, sum(as_names(column) > 0 for column in ranked[:count]))
    names = sorted(ranked[:count], key=lambda column: column.index)
    scores = sorted(sorted(possible, key=as_scores, reverse=True)[:count], key=lambda c: c.index)
    for_names, for_scores = min(map(as_names, names)), min(map(as_scores, scores))
    if not (for_names or for_scores):
        return
    doubt = ""
    if len(possible) > count:
        doubt = "More columns could be scores than there are columns of names."
    elif ranked[count:] and as_names(ranked[count]) >= max(1, for_names - 1):
        doubt = "More columns could be names than there are columns of scores."
    elif _are_crossed(names, scores):
        doubt = "The scores seem to stand in another order than the names. Put them in one order."
    given = left_out | {c: [Guess("name")] for c in names} | {c: [Guess("score")] for c in scores}
    pairs = zip(names, scores, strict=True)
    meaning = ", ".join(
        f"{table.title_of(n.index)} has {table.title_of(s.index)}" for n, s in pairs
    )
    word = "" if _are_crossed(names, scores) else "names-and-scores"
    rank = 2 if (for_names and for_scores) or all(map(is_labelled, names)) else 1
    are_alike = set.intersection(*map(_words, scores)) or _words(scores[0]) == {"for"}
    are_own = all(_words(name) & _words(score) for name, score in zip(names, scores, strict=True))
    rank += bool(for_names and (are_alike or are_own))
    yield Proposal(word, meaning, rank, table, with_other_roles(columns, given), doubt)


def _words(column: Column) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+", column.heading.casefold()))


def _names_a_winner(column: Column, texts: list[Column]) -> bool:
    """Whether a column only repeats a name from each row, which an earlier column has too."""
    earlier = [other.sample for other in texts if other.index < column.index]
    rows = zip(column.sample, *earlier, strict=True)
    return all(name in others or not name for name, *others in rows)


def _are_crossed(names: list[Column], scores: list[Column]) -> bool:
    """Whether a score's heading is more like another name's heading than like its own."""
    return any(
        len(_words(score) & _words(other)) > len(_words(score) & _words(own))
        for own, score in zip(names, scores, strict=True)
        for other in names
    )
