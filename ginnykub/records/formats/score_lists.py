"""Reading a line of names with numbers, such as `North 50, South 35`: a round or a result."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import mean, median
from typing import NamedTuple

from ginnykub.records.formats.loose_lines import is_label
from ginnykub.records.formats.text_lines import KEYWORDS, NUMBERED, TextLine, without_bullet
from ginnykub.records.formats.typed_notation import ACTION_START
from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import LARGE_TURN, MIN_TOTAL
from ginnykub.records.paper.labels import is_only
from ginnykub.records.source import Source

_WORD = r"[^\W\d_](?:[^\W\d_]|['’.-]){0,40}+"
_PAIR = re.compile(
    r"(?P<place>(?:[1-4](?:st|nd|rd|th)(?: place)?:?|[1-4][.)]|#[1-4]|\([1-4]\)) +)?"
    rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}}+)(?: *[:=] *| +)(?P<number>[+-]?[0-9]{{1,4}})"
    r"(?:\.?$| *[,;/|&] *| +(?:[-–—]|vs?\.?|and) +| +)"
)
_DAY_FIRST = re.compile(r"([0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4})[ ,–—-]+")
_END_OF_FIELD = re.compile(r" *(?::(?![0-9]{2}\b)|[|;]| [-–—] ) *")
_NO_LISTS = KEYWORDS - {"game", "final"}
_ENDS_WITH_NUMBER = re.compile(r"[ :=][+-]?[0-9]{1,4}[.;,]*$")
_LONGEST = 300  # characters in a line of scores
_RATING = 1000  # a number this large is a rating, not a result

Pairs = list[tuple[str, int]]


class ScoreList(NamedTuple):
    """A line of names with numbers, such as `Friday: North 412, South 388`."""

    line: TextLine
    key: str  # what stands before the names: a word, a date or a number
    pairs: Pairs
    fields: tuple[str, ...] = ()  # whatever else stands between the key and the names
    has_places: bool = False  # whether places such as `1st` stand before the names

    @property
    def names(self) -> frozenset[str]:
        return frozenset(name_key(name) for name, _ in self.pairs)

    @property
    def final(self) -> str:
        """Return the names and numbers as the value of a `Final:` line."""
        return "; ".join(f"{name} {number}" for name, number in self.pairs)


def read_score_list(line: TextLine) -> ScoreList | None:
    """Parse a line of names with numbers, which may follow other fields, or else return None."""
    if line.has_action or line.key in _NO_LISTS:
        return None
    text = without_bullet(line.text)
    if len(text) > _LONGEST or not _ENDS_WITH_NUMBER.search(text[-12:]):
        return None
    for fields, rest in _splits(text):
        if found := _pairs(rest.strip()):
            pairs = [(pair["name"], int(pair["number"])) for pair in found]
            key, *others = [field.strip() for field in fields] or [""]
            has_places = any(pair["place"] for pair in found)
            # A list cannot begin in the middle: `North 5x; South 3; East 2` is a mistyped one.
            if not others or (len(pairs) > 1 and not any(map(_may_be_score, fields))):
                return ScoreList(line, key, pairs, tuple(filter(None, others)), has_places)
    return None


def _splits(text: str) -> Iterator[tuple[list[str], str]]:
    """Yield each way to divide a line into leading fields and the rest, fewest fields first."""
    has_second_place = re.search(r"[ ,;]2[.)] ", text)
    if not has_second_place and (start := NUMBERED.match(text)):
        yield [start[1]], text[start.end() :]
    yield [], text
    key, _, rest = text.partition(":")
    yield [key], rest
    fields = []
    if start := _DAY_FIRST.match(text):
        fields, text = [start[1]], text[start.end() :].lstrip(":|; ")
        yield fields, text
    while end := _END_OF_FIELD.search(text):
        fields, text = [*fields, text[: end.start()]], text[end.end() :]
        if len(fields) > 1 or not _may_be_score(fields[0]):
            yield fields, text


def _may_be_score(field: str) -> bool:
    return bool(re.search(r"[^\W\d][ :=]+[+-]?[0-9]", field)) and not is_label(field.split()[0])


def _pairs(text: str) -> list[re.Match[str]]:
    """Return the names with their numbers, unless the text has anything else or a name twice."""
    pairs, at = [], 0
    while pair := _PAIR.match(text, at):
        pairs.append(pair)
        at = pair.end()
    names = {name_key(pair["name"]) for pair in pairs}
    if at < len(text) or len(names) < len(pairs) or not names.isdisjoint(KEYWORDS):
        return []
    has_action = any(ACTION_START.search(f"{pair['name']} {pair['number']}") for pair in pairs)
    return [] if has_action else pairs


def is_result_or_total(line: TextLine) -> bool:
    """Return whether a line is a result, or a total such as `Total: North 155, South 125`."""
    if not (found := read_score_list(line)):
        return False
    if all(MIN_TOTAL <= number < _RATING for _, number in found.pairs):
        return True
    is_labelled = found.key and ":" in line.text and not line.text[0].isdigit()
    if not is_labelled or len(found.pairs) < 2 or found.key.casefold() in KEYWORDS:
        return False
    is_rating = is_only(found.key, "about a player") or found.pairs[0][1] >= _RATING
    return is_only(found.key, "total", "score") or not (is_rating or line.after_gap)


def are_results(lists: list[ScoreList], source: Source) -> bool:
    """Return whether the numbers are the results of games, and not the scores of turns.

    Their size decides, and the user is asked if it could be either.
    """
    columns: dict[str, list[int]] = {}
    for name, number in (pair for each in lists for pair in each.pairs):
        columns.setdefault(name_key(name), []).append(number)
    first = mean(number for _, number in lists[0].pairs)
    size = min(first, median(number for column in columns.values() for number in column))
    only_rise = len(lists) > 2 and all(column == sorted(column) for column in columns.values())
    if size < LARGE_TURN or (size >= MIN_TOTAL and not (only_rise and first < 1.5 * MIN_TOTAL)):
        return size >= MIN_TOTAL
    choices = {
        "games": f"they are the results of games, the first {lists[0].final}",
        "turns": "they are all from one game",
    }
    question = "These numbers could be results, or the scores of turns."
    return source.choose(lists[0].line.number, question, choices) == "games"


def split_rounds_into_turns(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with each round, such as `1. North 50 South 35`, split into its turns."""
    lists = [
        None if line.has_action or line.key in KEYWORDS else read_score_list(line) for line in lines
    ]
    rounds = [each for each in lists if each and _is_round(each)]
    tables = Counter(each.names for each in rounds if len(each.pairs) > 1)
    if max(tables.values(), default=0) < 2:
        return lines
    players = frozenset[str]().union(*(names for names, count in tables.items() if count > 1))
    apart, games, last = [], 1, 0
    for line, listed in zip(lines, lists, strict=True):
        if not (listed and _is_round(listed) and listed.names <= players):
            apart.append(line)
            continue
        number = int("".join(filter(str.isdecimal, listed.key)) or 0)
        if number == 1 < last:
            games += 1
            apart.append(replace(line, text=f"Game {games}"))
        last = number
        for at, (name, score) in enumerate(listed.pairs):
            apart.append(replace(line, text=f"{name} {score}", after_gap=line.after_gap and not at))
    return apart


def _is_round(listed: ScoreList) -> bool:
    if listed.fields or listed.has_places:
        return False
    return bool(re.fullmatch(r"(?:[Rr]?[0-9]{1,3})?", listed.key)) or is_only(listed.key, "round")
