"""A column of scores under each player's name, as in `Round, North, South`."""

from collections.abc import Iterator
from itertools import pairwise

from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import LEAST_GAME_TOTAL, falls_of, relation_of, rows_carried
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
_CONVINCING = 3  # rows that agree, from which a relation is no accident
_SURE_FALLS = 8  # in a row, which scores hardly ever show by chance
_MOST_COMPARED = 40  # columns, beyond which only neighbours are compared with each other


def propose(table: Table, columns: list[Column]) -> Iterator[ColumnProposal]:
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
    for word, meaning, left_out in _without_worked_out([c for c in numeric if c not in given]):
        players = [column for column in numeric if column not in given | left_out]
        judged = given | left_out | _players(players, has_totals=set(totals.values()))
        roles, usual = with_other_roles(columns, judged), usual_size(players)
        for column in columns:
            if column not in judged and _could_be_a_player(column, usual):
                role = roles[column.index][0].role
                other = Guess(role, "it is no player's", f"without-{column.word}")
                roles[column.index] = [other, _as_player(column)]
        yield _with_owners_checked(ColumnProposal(word, meaning, 1, table, roles), totals)


def _as_player(column: Column) -> Guess:
    return Guess("player", "it is a player's scores", f"with-{column.word}")


def _could_be_a_player(column: Column, usual: float) -> bool:
    """Whether a column that looks like text, dates or a counter has numbers like the scores."""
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
            # With too few turns to show it, or too many slips, the heading has to say whose it is.
            is_theirs = scores.index == totals.index - 1 and (
                headings.count(totals.heading) > 1
                or name_key(scores.heading) in name_key(totals.heading)
                or set(totals.sizes) <= set(scores.sizes)
            )
            if rows_carried(totals.numbers, scores.numbers) >= 2 - is_labelled or (
                is_labelled and is_theirs
            ):
                found[totals] = scores
    return found


def _without_worked_out(numeric: list[Column]) -> Iterator[tuple[str, str, Guesses]]:
    """Yield each way to leave out the columns that follow from others, with its word and meaning.

    If C is A less B, then A is also the sum of B and C. A label, or negative numbers, say which.
    """
    relations = {}
    for column in numeric if 2 < len(numeric) <= _MOST_COMPARED else ():
        others = {other.index: other.numbers for other in numeric if other is not column}
        if relation := relation_of(column.numbers, others):
            relations[column] = relation
    best = max((relation.share for relation in relations.values()), default=0)
    rivals = [column for column, relation in relations.items() if relation.share == best]
    marked = [column for column, each in relations.items() if _is_marked(column, each.agreeing)]
    if not marked and rivals and relations[rivals[-1]].agreeing >= _CONVINCING:
        name = relations[rivals[-1]].name
        is_last_sum = rivals[-1] is numeric[-1] and name == "a sum"
        marked = rivals[-1:] if is_last_sum or (len(rivals) == 1 and name != "a difference") else []
    for column in marked[-1:] or rivals:
        why = f"it is {relations[column].name}"
        meaning = f"the column {column.heading!r} is {relations[column].name}, and no player"
        for *rest_said, rest in _without_worked_out([c for c in numeric if c is not column]):
            said = rest_said if marked else (f"without-{column.word}", meaning)
            yield said[0], said[1], {column: [Guess("skip", why)]} | rest
            if not marked:
                break
    if not marked:
        yield "all-players", "each column of scores is a player's", {}


def _is_marked(column: Column, agreeing: int) -> bool:
    early = column.numbers if len(column.numbers) < 6 else column.numbers[:-3][:6]
    has_minus = _is_often_negative(column) or any((number or 0) < 0 for number in early)
    is_labelled = not column.heading or is_only(column.heading, "total", "statistic")
    is_telling = agreeing >= 2 or is_unlikely_name(column.heading)
    return (is_labelled or has_minus) and is_telling


def _is_often_negative(column: Column) -> bool:
    return sum((number or 0) < 0 for number in column.numbers) > max(2, len(column.numbers) / 5)


def _players(numeric: list[Column], has_totals: set[Column]) -> Guesses:
    """Decide which numeric columns are players.

    Skip those whose numbers cannot be scores, and offer both roles when unsure.
    """
    usual, found = usual_size(numeric), Guesses()
    for column in numeric:
        falls, filled = falls_of(column.numbers), sum(n is not None for n in column.numbers)
        is_odd, why_not = column.is_odd_size(usual), column.why_no_scores(usual)
        if not any(column.sizes) and 2 * filled < len(column.numbers):
            why_not = "it has no scores"
        elif falls >= _SURE_FALLS and column.typical < LEAST_GAME_TOTAL:
            why_not = "it is a count that only falls, as of the tiles left"
        elif is_odd and is_unlikely_name(column.heading):
            why_not = "its numbers are unlike the scores"
        may_count_down = falls >= max(_CONVINCING, filled - 1) and column.typical < LEAST_GAME_TOTAL
        is_steady = filled >= 5 and max(column.sizes) - min(column.sizes) < column.typical / 8
        is_unlike = is_odd or may_count_down or is_steady or _is_often_negative(column)
        is_misnamed = not column.heading or is_unlikely_name(column.heading)
        player = _as_player(column)
        if column in has_totals:
            found[column] = [player]
        elif why_not and len(numeric) > 2:
            found[column] = [Guess("text" if is_only(column.heading, "venue") else "skip", why_not)]
        elif is_misnamed or (is_unlike and len(numeric) > 2):
            skip = Guess("skip", "it is no player's", f"without-{column.word}")
            found[column] = [skip, player] if len(numeric) > 2 else [player, skip]
        else:
            found[column] = [player]
    return found


def _with_owners_checked(proposal: ColumnProposal, totals: dict[Column, Column]) -> ColumnProposal:
    """Check that each column of totals, penalties or bonuses will go to the right player."""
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
