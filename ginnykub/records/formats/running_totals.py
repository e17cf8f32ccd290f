"""Deciding which of the numbers beside the turns are scores, and which are totals."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from ginnykub.errors import RecordError
from ginnykub.records.formats.text_lines import Notices, ParsedLine
from ginnykub.records.formats.written_turns import ParsedTurn
from ginnykub.records.names import name_key
from ginnykub.records.source import Source

_LARGEST_RACK = 150  # points by which a result may fall short of the sum of the scores
_SUSPICIOUS_RISES = (
    4  # with this many rises and hardly a fall, the numbers may well be running totals
)

Turns = list[tuple[ParsedLine, ParsedTurn]]


def separate_scores_from_totals(
    entries: list[ParsedLine], source: Source, notices: Notices, count_findings: Callable[[], int]
) -> None:
    """Change the lines in place, so that each turn has its own score and no total is a turn.

    `count_findings` returns the number of findings that the lines give when it is called.
    """
    turns = _turns(entries)
    if any(written.total is not None for _, written in turns):
        _check_totals(turns, notices)
    if not any(written.is_bare for _, written in turns):
        return
    _check_suits(turns)
    _remove_rounds_of_totals(entries, source, notices)
    _read_rising_numbers(_turns(entries), source, notices, count_findings)


def _turns(entries: list[ParsedLine]) -> Turns:
    return [(entry, entry.written) for entry in entries if entry.written]


def _wrong_totals(turns: Turns) -> dict[int, int]:
    """Return the right value of each wrong running total, by the turn's index.

    A mistake that is carried on to later totals counts only once.
    """
    sums, carried, wrong = Counter[str](), Counter[str](), {}
    for at, (entry, written) in enumerate(turns):
        name = name_key(entry.name)
        sums[name] += written.claimed or 0
        carried[name] += written.claimed or 0
        if written.total is not None:
            if written.total not in (sums[name], carried[name]):
                wrong[at] = carried[name]
            carried[name] = written.total
    return wrong


def _check_totals(turns: Turns, notices: Notices) -> None:
    """Check the running totals beside the scores, and swap the two if they fit better that way."""
    swapped = [
        (entry, written._replace(claimed=written.total, total=written.claimed))
        if written.is_bare and written.total is not None
        else (entry, written)
        for entry, written in turns
    ]
    if len(_wrong_totals(swapped)) < len(_wrong_totals(turns)):
        turns = swapped
        first = next(entry for entry, written in turns if written.total is not None)
        notices.add(first.line, "the running totals stand before the scores.")
    wrong = _wrong_totals(turns)
    some_fit = len(wrong) < sum(written.total is not None for _, written in turns)
    for at, (entry, written) in enumerate(turns):
        entry.written = written
        if at not in wrong:
            continue
        if some_fit or f"+{written.claimed}" in entry.line.text:
            what = f"the total is {written.total}, but the scores come to {wrong[at]}."
            notices.add(entry.line, f"{what} The scores count.")
        else:
            entry.refuse(
                f"'{written.claimed} {written.total}' is not a score, nor one and its running "
                "total. Write '= 35' or '+35 85'."
            )


def _check_suits(turns: Turns) -> None:
    """Refuse a bare score that may be a tile with no suit, such as the 7 of `5H 6H 7`.

    It is accepted if another play has a bare score that cannot be a tile.
    """
    if any(w.is_bare and w.action.plays and not w.may_lack_a_suit for _, w in turns):
        return
    for entry, written in turns:
        if written.may_lack_a_suit and written.total is None:
            entry.written, entry.error = None, missing_suit_error(written)


def missing_suit_error(written: ParsedTurn) -> RecordError:
    number = written.claimed
    return RecordError(
        f"'{number}' is not a tile. Give it a suit, as in {number}H; a score is '= {number}'."
    )


def _remove_rounds_of_totals(entries: list[ParsedLine], source: Source, notices: Notices) -> None:
    """Find each round whose numbers are the totals so far, and drop it or make it the result."""
    turns = _turns(entries)
    count = len({name_key(entry.name) for entry, _ in turns})
    sums, best, scored = Counter[str](), Counter[str](), Counter[str]()
    at, has_actions, has_result = 0, False, any(entry.word == "final" for entry in entries)
    while at < len(turns):
        row = turns[at : at + count]
        numbers = {
            name_key(entry.name): written.claimed or 0
            for entry, written in row
            if entry.is_score_alone and written.is_bare and written.total is None
        }
        is_last = at + count == len(turns)
        if len(numbers) == count > 1 and at >= count:
            is_exact = all(number == sums[name] for name, number in numbers.items())
            is_near = all(
                best[name] < number <= sums[name] <= number + _LARGEST_RACK
                for name, number in numbers.items()
            )
            is_near = is_near and is_last and not (has_result or _scores_never_fall(turns))
            is_other_form = (
                is_last and has_actions and not any(entry.is_score_alone for entry, _ in turns[:at])
            )
            could_be_sums = is_exact and (has_actions or max(scored.values(), default=0) > 1)
            if could_be_sums or is_other_form or is_near:
                is_sure = could_be_sums and (has_actions or min(scored.values()) > 2)
                if is_sure or _ask_if_totals(row, source):
                    _replace_row(entries, row, is_last, notices)
                    at += count
                    continue
        entry, written = turns[at]
        name, score = name_key(entry.name), written.claimed or 0
        sums[name], best[name] = sums[name] + score, max(best[name], score)
        scored[name] += bool(score)
        has_actions |= bool(written.action.plays) or (not entry.is_score_alone and bool(score))
        at += 1


def _scores_by_player(turns: Turns) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for entry, written in turns:
        if written.claimed is not None:
            columns.setdefault(entry.name.casefold(), []).append(written.claimed)
    return columns


def _scores_never_fall(turns: Turns) -> bool:
    return all(column == sorted(column) for column in _scores_by_player(turns).values())


def _ask_if_totals(row: Turns, source: Source) -> bool:
    shown = ", ".join(f"{entry.name} {written.claimed}" for entry, written in row)
    choices = {"totals": "they are the totals so far", "turns": "they are one more turn each"}
    return source.choose(row[0][0].line.number, f"What are {shown}?", choices) == "totals"


def _replace_row(entries: list[ParsedLine], row: Turns, is_last: bool, notices: Notices) -> None:
    """Turn a round of totals into `Final:` lines if it ends the game, and otherwise remove it."""
    is_result = is_last and all(entry.word != "final" for entry in entries)
    for entry, written in row:
        if is_result:
            final = ParsedLine(
                entry.line, "Final", f"{entry.name} {written.claimed}", name=entry.name
            )
            entries[entries.index(entry)] = final
            notices.add(entry.line, "read as the result, and not as a turn.")
        else:
            entries.remove(entry)
            notices.add(entry.line, "left out as a total so far.")


def _read_rising_numbers(
    turns: Turns, source: Source, notices: Notices, count_findings: Callable[[], int]
) -> None:
    """Convert numbers that hardly ever fall from running totals to scores, if they are totals.

    They are totals if that reading gives fewer findings, or if the user says so.
    """
    numbered = [(entry, written) for entry, written in turns if written.claimed is not None]
    if not all(written.is_bare and written.total is None for _, written in numbered):
        return
    columns = _scores_by_player(turns)
    steps = [b - a for column in columns.values() for a, b in pairwise(column) if a]
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if not rises or 8 * falls > rises:
        return
    as_scores, last = count_findings(), Counter[str]()
    for entry, written in numbered:
        name, total = entry.name.casefold(), written.claimed or 0
        entry.written, last[name] = written._replace(claimed=total - last[name]), total
    as_totals, first = count_findings(), numbered[0][0].line
    is_running = as_totals < as_scores
    if as_totals == as_scores and rises >= _SUSPICIOUS_RISES:
        names = {entry.name.casefold(): entry.name for entry, _ in numbered}
        sums = ", ".join(f"{names[name]} {sum(column)}" for name, column in columns.items())
        ends = ", ".join(f"{names[name]} {column[-1]}" for name, column in columns.items())
        choices = {
            "scores": f"each is a turn's score: {sums}",
            "running": f"each is a total: {ends}",
        }
        question = "The numbers keep rising. Are they scores or running totals?"
        is_running = source.choose(first.number, question, choices) == "running"
    elif as_totals == as_scores:
        notices.add(first, "the numbers are read as scores, and not as running totals.")
    if is_running:
        notices.add(first, "the numbers are read as running totals.")
    else:
        for entry, written in numbered:
            entry.written = written
