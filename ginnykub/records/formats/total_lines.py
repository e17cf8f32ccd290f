"""Reading a line under the turns such as `Total: North 155, South 125` as the result."""

from collections import Counter
from collections.abc import Iterator

from ginnykub.records.formats.game_breaks import TRAILING_KEYS
from ginnykub.records.formats.score_lists import ScoreList, read_score_list
from ginnykub.records.formats.text_lines import KEYWORDS, Notices, ParsedLine
from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import is_near
from ginnykub.records.paper.labels import is_only
from ginnykub.records.source import Source


def split_at_total_lines(
    entries: list[ParsedLine], source: Source
) -> Iterator[tuple[list[ParsedLine], Notices]]:
    """Split parsed lines at each total that ends a game, and yield each game with its notices.

    Each such total is changed into a `Final:` line.
    """
    totals = {at: found for at, entry in enumerate(entries) if (found := _labelled_scores(entry))}
    top, notices = 0, Notices()
    for at, total in totals.items():
        above, below = entries[top:at], entries[at + 1 :]
        if at < top or not _is_total(total, above):
            continue
        turn = next((n for n, entry in enumerate(entries[at:], at) if entry.written), len(entries))
        if any(entry.word == "final" for entry in entries[top:turn]):
            continue
        if turn < len(entries) and not _ends_the_game(total, above, below, source):
            continue
        later = [totals[n] for n in range(at + 1, turn) if n in totals]
        if any(_is_total(each, above) and _replaces(each, total, source) for each in later):
            continue
        entries[at] = ParsedLine(total.line, "Final", total.final)
        notices.add(total.line, "read as the result.")
        if turn < len(entries):
            cut = max(n for n in range(at, turn) if entries[n].word in TRAILING_KEYS) + 1
            yield entries[top:cut], notices
            top, notices = cut, Notices()
    yield entries[top:], notices


def _labelled_scores(entry: ParsedLine) -> ScoreList | None:
    """Return the scores on a line such as `Total: North 155, South 125`, or else None."""
    found = read_score_list(entry.line) if entry.key and entry.word not in KEYWORDS else None
    return found if found and found.key and found.pairs[1:] and not found.fields else None


def _is_total(total: ScoreList, above: list[ParsedLine]) -> bool:
    """Return whether a line names all the players, and is called a total or is near their sums."""
    if total.names != {name_key(entry.name) for entry in above if entry.written}:
        return False
    if is_only(total.key, "total", "score"):
        return True
    is_other = is_only(total.key, "statistic", "racks", "about a player")
    return not is_other and _distance(total, above) is not None


def _distance(total: ScoreList, above: list[ParsedLine]) -> int | None:
    """Return the points by which a total differs from the turns above, or None if it is far off.

    The turns' numbers are tried as scores, and also as running totals if they never fall.
    """
    sums, last, only_rise = Counter[str](), Counter[str](), True
    for entry in above:
        if entry.written:
            name, score = name_key(entry.name), entry.written.claimed or 0
            only_rise &= score >= last[name]
            sums[name], last[name] = sums[name] + score, score
    for scored in (sums, last) if only_rise else (sums,):
        pairs = [(number, scored[name_key(name)]) for name, number in total.pairs]
        if all(is_near(number, own) and 2 * number >= own for number, own in pairs):
            return sum(abs(number - own) for number, own in pairs)
    return None


def _ends_the_game(
    total: ScoreList, above: list[ParsedLine], below: list[ParsedLine], source: Source
) -> bool:
    """Return whether a new game starts after a total, asking if the next total does not show it."""
    for at, entry in enumerate(below):
        following = (
            read_score_list(entry.line) if entry.word == "final" else _labelled_scores(entry)
        )
        if following and following.names == total.names:
            alone, together = (_distance(following, r) for r in (below[:at], above + below[:at]))
            if 0 in (alone, together) or (alone is None) != (together is None):
                return alone == 0 or together is None
            break
    choices = {"one-game": "the same game goes on", "two-games": "a new game starts after it"}
    question = f"Does {total.line.text[:50]!r} end a game? 'Final:' would say so."
    return source.choose(total.line.number, question, choices) == "two-games"


def _replaces(later: ScoreList, total: ScoreList, source: Source) -> bool:
    """Return whether a later total replaces an earlier one as the result, asking if they differ."""
    if sorted(later.pairs) == sorted(total.pairs):
        return False
    choices = {"result": f"the result, {later.final}", "leave-out": f"the result is {total.final}"}
    question = f"What is {later.line.text[:50]!r}, under the total?"
    return source.choose(later.line.number, question, choices) == "result"
