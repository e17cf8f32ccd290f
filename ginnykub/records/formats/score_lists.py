"""Lines that list names with numbers, as `North 50, South 35`: a round, or a result."""

import re
from collections import Counter
from statistics import mean, median
from typing import NamedTuple

from ginnykub.records.formats.text_lines import KEYWORDS, NUMBERED, TextLine, unmarked
from ginnykub.records.formats.typed_notation import ACTION_START
from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import BIG
from ginnykub.records.paper.labels import is_only
from ginnykub.records.source import Source

_WORD = r"[^\W\d_](?:[^\W\d_]|['’.-]){0,40}+"
_PAIR = re.compile(
    rf"({_WORD}(?: {_WORD}){{0,3}}+)(?: *[:=] *| +)([+-]?[0-9]{{1,4}})"
    r"(?:\.?$| *[,;/|&] *| +(?:[-–—]|vs?\.?|and) +| +)"
)
_DAY_FIRST = re.compile(r"([0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4})[ ,–—-]+(.*)")
_LONGEST = 300  # characters
_RATING = 1000
_TURN = 100  # few turns score more

Pairs = list[tuple[str, int]]


class ScoreList(NamedTuple):
    line: TextLine
    key: str  # what stands before the names: a word, a date or a number
    pairs: Pairs

    @property
    def names(self) -> frozenset[str]:
        return frozenset(name_key(name) for name, _ in self.pairs)

    @property
    def final(self) -> str:
        """As the value of a `Final:` line."""
        return "; ".join(f"{name} {number}" for name, number in self.pairs)


def score_list(line: TextLine) -> ScoreList | None:
    text = unmarked(line.text)
    has_a_play = " across " in text or " down " in text  # a quick way out for most lines
    if has_a_play or len(text) > _LONGEST or not text.rstrip(".;,")[-1:].isdigit():
        return None
    splits = [("", text), text.partition(":")[::2]]
    if numbered := NUMBERED.match(text):
        splits.append((numbered[1], text[numbered.end() :]))
    if dated := _DAY_FIRST.fullmatch(text):
        splits.append((dated[1], dated[2]))
    if is_only(splits[1][0], "round", "game", "venue"):  # `Round 1` is no player with a score
        del splits[0]
    for key, rest in splits:
        if pairs := _pairs(rest.strip()):
            return ScoreList(line, key.strip(), pairs)
    return None


def _pairs(text: str) -> Pairs:
    pairs, at = [], 0
    while pair := _PAIR.match(text, at):
        pairs.append((pair[1], int(pair[2])))
        at = pair.end()
    names = {name_key(name) for name, _ in pairs}
    is_whole = at == len(text) and len(names) == len(pairs)
    return pairs if is_whole and names.isdisjoint(KEYWORDS) and not _has_action(pairs) else []


def _has_action(pairs: Pairs) -> bool:
    return any(ACTION_START.search(f"{name} {number}") for name, number in pairs)


def may_end_a_game(line: TextLine) -> bool:
    """Such as `Total: North 155, South 125` just under the turns, but not the players' ratings."""
    found = score_list(line) if ":" in line.text and not line.text[0].isdigit() else None
    if not found or not found.key or len(found.pairs) < 2 or found.key.casefold() in KEYWORDS:
        return False
    is_rating = is_only(found.key, "about a player") or found.pairs[0][1] >= _RATING
    return is_only(found.key, "total", "score") or not (is_rating or line.after_gap)


def is_result(line: TextLine) -> bool:
    found = score_list(line)
    return bool(found and all(BIG <= number < _RATING for _, number in found.pairs))


def are_results(lists: list[ScoreList], source: Source) -> bool:
    """By the size of the numbers. Running totals grow large too, but start small."""
    columns: dict[str, list[int]] = {}
    for name, number in (pair for each in lists for pair in each.pairs):
        columns.setdefault(name_key(name), []).append(number)
    first = mean(number for _, number in lists[0].pairs)
    size = min(first, median(number for column in columns.values() for number in column))
    only_rise = len(lists) > 2 and all(column == sorted(column) for column in columns.values())
    if size < _TURN or (size >= BIG and not (only_rise and first < 1.5 * BIG)):
        return size >= BIG
    choices = {
        "games": f"they are the results of games, the first {lists[0].final}",
        "turns": "they are all from one game",
    }
    question = "These numbers could be results, or the scores of turns."
    return source.choose(lists[0].line.number, question, choices) == "games"


def with_rounds_apart(lines: list[TextLine]) -> list[TextLine]:
    """Where each line is a round, as `1. North 50 South 35`, each turn gets a line."""
    lists = [score_list(line) for line in lines]
    rounds = [each for each in lists if each and _is_round_key(each.key)]
    tables = Counter(each.names for each in rounds if len(each.pairs) > 1)
    if max(tables.values(), default=0) < 2:
        return lines
    players = frozenset[str]().union(*(names for names, count in tables.items() if count > 1))
    apart, games, last = [], 1, 0
    for line, listed in zip(lines, lists, strict=True):
        if not (listed and _is_round_key(listed.key) and listed.names <= players):
            apart.append(line)
            continue
        number = int("".join(filter(str.isdecimal, listed.key)) or 0)
        if number == 1 < last:
            games += 1
            apart.append(line._replace(text=f"Game {games}"))
        last = number
        for at, (name, score) in enumerate(listed.pairs):
            apart.append(line._replace(text=f"{name} {score}", after_gap=line.after_gap and not at))
    return apart


def _is_round_key(key: str) -> bool:
    return not key or bool(re.fullmatch(r"[Rr]?[0-9]{1,3}", key)) or is_only(key, "round")
