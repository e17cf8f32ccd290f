"""A column of scores under each player's name, as in `Round, North, South`."""

from collections.abc import Iterator
from itertools import pairwise

from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import (
    MIN_TOTAL,
    count_leading_falls,
    count_running_total_rows,
    relation_of,
)
from ginnykub.records.paper.columns import (
    Column,
    adjustment_guesses,
    of_kind,
    usual_size,
    with_other_roles,
)
from ginnykub.records.paper.labels import is_only, is_unlikely_name, suggests
from ginnykub.records.paper.lines import owners_of
from ginnykub.records.paper.table import ColumnProposal, Guess, Table
from ginnykub.records.paper.values import whole_number

Guesses = dict[Column, list[Guess]]
_CONVINCING = 3  # if this many rows fit a pattern, it is not an accident
_SURE_FALLS = 8  # scores hardly ever fall this many times in a row
_MOST_COMPARED = 40  # with more columns than this, only neighbours are compared


def propose(table: Table, columns: list[Column]) -> Iterator[ColumnProposal]:
    """Yield the proposals in which each player has a column of scores under their name."""
    numeric = of_kind(columns, "number")
    if len(numeric) < 2:  # then scores such as 1, 2, 3 were taken for a counter
        numeric = [c for c in of_kind(columns, "number", "counter") if not suggests(c.heading)][-2:]
    if len(numeric) < 2 or not any(table.headings):
        return
    totals = _running_totals(numeric)
    given: Guesses = {column: [Guess("total")] for column in totals}
    for before, column in pairwise([c for c in numeric if c not in given]):
        if len(numeric) - len(given) > 2 and (guesses := adjustment_guesses(column, before)):
            given[column] = guesses
    for word, meaning, left_out in _ways_to_skip_computed([c for c in numeric if c not in given]):
        players = [column for column in numeric if column not in given | left_out]
        judged = given | left_out | _players(players, has_totals=set(totals.values()))
        roles, usual = with_other_roles(columns, judged), usual_size(players)
        for column in columns:
            if column not in judged and _could_be_a_player(column, usual):
                role = roles[column.index][0].role
                roles[column.index] = [column.as_other(role), column.as_player]
        yield _with_owners_checked(ColumnProposal(word, meaning, 1, table, roles), totals)


def _could_be_a_player(column: Column, usual: float) -> bool:
    """Return whether a column of text, dates or counts has some numbers of the `usual` size."""
    numbers = [number for number in map(whole_number, column.cells) if number]
    numbers = numbers[:1] if column.kind == "counter" else numbers
    is_named = bool(column.heading) and not is_unlikely_name(column.heading)
    return is_named and any(max(1, usual / 3) < number < 3 * usual for number in numbers)


def _running_totals(numeric: list[Column]) -> dict[Column, Column]:
    """Map each column of running totals to the column of scores that it adds up."""
    found: dict[Column, Column] = {}
    headings = [column.heading for column in numeric]
    for at, totals in enumerate(numeric):
        rivals = numeric if len(numeric) <= _MOST_COMPARED else numeric[max(0, at - 1) : at + 2]
        is_labelled = not totals.heading or suggests(totals.heading, "total")
        for scores in sorted(rivals, key=lambda other: abs(other.index - totals.index)):
            taken = {*found, *found.values()}
            if scores is totals or taken & {scores, totals} or len(numeric) - len(found) <= 2:
                continue
            # With too few turns to show it, or too many mistakes, the heading must say whose it is.
            is_theirs = scores.index == totals.index - 1 and (
                headings.count(totals.heading) > 1
                or name_key(scores.heading) in name_key(totals.heading)
                or set(totals.sizes) <= set(scores.sizes)
            )
            if count_running_total_rows(totals.numbers, scores.numbers) >= 2 - is_labelled or (
                is_labelled and is_theirs
            ):
                found[totals] = scores
    return found


def _ways_to_skip_computed(numeric: list[Column]) -> Iterator[tuple[str, str, Guesses]]:
    """Yield each way to skip the columns that are computed from others.

    Each is the answer that chooses it, its description, and the guesses for the skipped columns. If
    C is A less B, then A is also the sum of B and C, so a label or negative numbers must show which
    is the computed one.
    """
    relations = {}
    if 2 < len(numeric) <= _MOST_COMPARED:
        for column in numeric:
            others = [other.numbers for other in numeric if other is not column]
            if relation := relation_of(column.numbers, others):
                relations[column] = relation
    best = max((relation.share for relation in relations.values()), default=0)
    rivals = [column for column, relation in relations.items() if relation.share == best]
    certain = [
        column for column, each in relations.items() if _is_clearly_computed(column, each.agreeing)
    ]
    if not certain and rivals and relations[rivals[-1]].agreeing >= _CONVINCING:
        name = relations[rivals[-1]].name
        is_last_sum = rivals[-1] is numeric[-1] and name == "a sum"
        certain = (
            rivals[-1:] if is_last_sum or (len(rivals) == 1 and name != "a difference") else []
        )
    for column in certain[-1:] or rivals:
        why = f"it is {relations[column].name}"
        meaning = f"the column {column.heading!r} is {relations[column].name}, and not a player"
        for *rest_said, rest in _ways_to_skip_computed([c for c in numeric if c is not column]):
            said = rest_said if certain else (f"without-{column.word}", meaning)
            yield said[0], said[1], {column: [Guess("skip", why)]} | rest
            if not certain:
                break
    if not certain:
        yield "all-players", "each column of scores is a player's", {}


def _is_clearly_computed(column: Column, agreeing: int) -> bool:
    """Return whether a heading or negative numbers confirm that a column is computed.

    `agreeing` is the number of its rows that fit the formula.
    """
    early = column.numbers if len(column.numbers) < 6 else column.numbers[:-3][:6]
    has_minus = _is_often_negative(column) or any((number or 0) < 0 for number in early)
    is_labelled = not column.heading or is_only(column.heading, "total", "statistic")
    is_telling = agreeing >= 2 or is_unlikely_name(column.heading)
    return (is_labelled or has_minus) and is_telling


def _is_often_negative(column: Column) -> bool:
    return sum((number or 0) < 0 for number in column.numbers) > max(2, len(column.numbers) / 5)


def _players(numeric: list[Column], has_totals: set[Column]) -> Guesses:
    """Guess which numeric columns are players.

    A column whose numbers cannot be scores is skipped, and one in doubt gets both roles.
    """
    usual, found = usual_size(numeric), Guesses()
    for column in numeric:
        falls, filled = (
            count_leading_falls(column.numbers),
            sum(n is not None for n in column.numbers),
        )
        is_odd, why_not = column.is_odd_size(usual), column.why_no_scores(usual)
        if not any(column.sizes) and 2 * filled < len(column.numbers):
            why_not = "it has no scores"
        elif falls >= _SURE_FALLS and column.median_size < MIN_TOTAL:
            why_not = "it is a count that only falls, as of the tiles left"
        elif is_odd and is_unlikely_name(column.heading):
            why_not = "its numbers are unlike the scores"
        may_count_down = falls >= max(_CONVINCING, filled - 1) and column.median_size < MIN_TOTAL
        is_steady = filled >= 5 and max(column.sizes) - min(column.sizes) < column.median_size / 8
        is_unlike = is_odd or may_count_down or is_steady or _is_often_negative(column)
        is_misnamed = not column.heading or is_unlikely_name(column.heading)
        player = column.as_player
        if column in has_totals:
            found[column] = [player]
        elif why_not and len(numeric) > 2:
            found[column] = [Guess("text" if is_only(column.heading, "venue") else "skip", why_not)]
        elif is_misnamed or (is_unlike and len(numeric) > 2):
            skip = column.as_other("skip")
            found[column] = [skip, player] if len(numeric) > 2 else [player, skip]
        else:
            found[column] = [player]
    return found


def _with_owners_checked(proposal: ColumnProposal, totals: dict[Column, Column]) -> ColumnProposal:
    """Return the proposal, corrected where a column of totals would go to the wrong player.

    If it is unclear whose penalties or bonuses a column has, the proposal gets a question.
    """
    table, roles = proposal.table, proposal.roles
    owners = owners_of(table.headings, roles)
    for column, scores in totals.items():
        if owners.get(column.index) != scores.index:
            proposal.columns[column.index] = [Guess("skip", "it is a running total")]
    for at, owner in owners.items():
        is_named = name_key(table.headings[owner]) in name_key(table.headings[at])
        is_placed = roles[:at].count("player") == 1 or roles.count(roles[at]) > 1
        if roles[at] in ("penalty", "bonus") and not (is_named or is_placed):
            doubt = f"Whose points are in the column {table.title_of(at)}? Add the player's name."
            return proposal._replace(doubt=doubt, word="")
    return proposal
