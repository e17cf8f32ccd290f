"""Reading a typed list of results, with a line for each game or for each player of a game."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NoReturn

from ginnykub.records.dates import has_date_with_no_year, read_date
from ginnykub.records.formats.game_breaks import TRAILING_KEYS, listed_players
from ginnykub.records.formats.loose_lines import is_label
from ginnykub.records.formats.score_lists import ScoreList, are_results, read_score_list
from ginnykub.records.formats.text_lines import (
    KEYWORDS,
    Notices,
    ParsedLine,
    TextLine,
    is_turn,
    parse_as_non_turn,
    parse_line,
)
from ginnykub.records.names import name_key, players_text
from ginnykub.records.paper.arithmetic import MIN_TOTAL
from ginnykub.records.paper.labels import is_only, is_unlikely_name
from ginnykub.records.paper.values import normalised_dates
from ginnykub.records.source import ReadingStopped, Source

_CLEARLY_A_RESULT = range(250, 1000)
_COUNTERS = range(1, 53)  # the number of a day, a week or a table
_LIKE_A_RESULT = re.compile(r"(?<![0-9])[0-9]{3}(?![0-9])")
_PARTICLES = ("de", "van", "von", "da", "di", "du", "le", "la", "el", "al")  # parts of surnames
_YEARS = range(1900, 2100)


def read_result_list(
    lines: list[TextLine], source: Source
) -> list[tuple[list[ParsedLine], Notices]]:
    """Return the parsed lines and notices of each game in a list of results.

    The list is empty if the lines have any turn, or have no results.
    """
    if any(line.has_action and line.key not in KEYWORDS for line in lines):
        return []
    lists: list[ScoreList] = []
    for line in lines:
        if found := _result_on(line):
            lists.append(found)
        elif line.key == "final" or (line.key not in KEYWORDS and is_turn(line.text)):
            return []
    finals = [each for each in lists if each.key.casefold() == "final"]
    if finals:
        results = finals if _are_whole_games(finals, lists, lines, source) else []
    else:
        questions = _NameQuestions(source)
        results = [_without_labels(each, questions) for each in _grouped_into_games(lists, lines)]
        if not results:
            return []
        if not are_results(results, source):
            _require_no_result_on_top(results, source)
            return []
        _require_no_unread_result(lists, lines, source)
        _require_clear_groups(results, source)
        results = _without_remarks_in_names(results, questions)
    return list(_lines_by_game(results, [] if finals else lists, lines, source)) if results else []


def _result_on(line: TextLine) -> ScoreList | None:
    """Return the names and scores on a line, or None if it has none or is a title like `Week 3`."""
    if line.sender and line.text.isdecimal() and len(line.text) < 5:
        return ScoreList(line, "", [(line.sender, int(line.text))])
    found = read_score_list(line)
    if not found or found.key.casefold() in KEYWORDS - {"final"}:
        return None
    (name, number), *others = found.pairs
    is_label_word = is_label(name) or is_only(name, "round", "game", "venue")
    is_title = number in _YEARS or (is_label_word and number < MIN_TOTAL)
    return found if others or not is_title else None


class _NameQuestions:
    """The questions about the names in one list, each of which is asked only once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._answers: dict[str, str] = {}

    def ask(self, line: TextLine, question: str, choices: dict[str, str]) -> str:
        if question not in self._answers:
            self._answers[question] = self._source.choose(line.number, question, choices)
        return self._answers[question]


def _without_labels(result: ScoreList, questions: _NameQuestions) -> ScoreList:
    """Return a result without the pairs that are not players, such as `table 3` or `Total 800`.

    A leading date becomes the result's key. The user is asked about the other doubtful pairs.
    """
    for name, number in result.pairs:
        others, text = [pair for pair in result.pairs if pair[0] != name], f"{name} {number}"
        scorers = [other for other, score in others if score >= MIN_TOTAL]
        is_odd = is_unlikely_name(name) or (name.islower() and not "".join(scorers).islower())
        if len(scorers) < 2 or not (is_odd or number in _COUNTERS):
            continue
        choices = {"player": f"{name} is a player", "label": "it is kept as a note"}
        if has_date_with_no_year(text) and not result.key and name == result.pairs[0][0]:
            result = result._replace(pairs=others, key=text)
        elif questions.ask(result.line, f"Is {name!r} a player?", choices) == "label":
            result = result._replace(pairs=others, fields=(*result.fields, text))
    return result


def _without_remarks_in_names(
    results: list[ScoreList], questions: _NameQuestions
) -> list[ScoreList]:
    """Return the results with remarks split off names such as `Friday North` or `North won`.

    The user is asked about each such name.
    """
    games: defaultdict[str, set[int]] = defaultdict(set)
    for at, each in enumerate(results):
        for name, _ in each.pairs:
            games[name].add(at)
    uses = Counter(word for name in games for word in set(name.split()))
    plain = []
    for each in results:
        pairs, fields = [], each.fields
        is_only_long_name = sum(" " in name for name, _ in each.pairs) == 1
        for name, number in each.pairs:
            if part := _name_within(name, games, uses, is_only_long_name):
                choices = {"same-player": f"it is {part}", "other-player": f"it is {name}"}
                question = f"Who is the player in {name!r}?"
                if questions.ask(each.line, question, choices) == "same-player":
                    name, fields = part, (*fields, name.replace(part, "", 1).strip())
            pairs.append((name, number))
        plain.append(each._replace(pairs=pairs, fields=fields))
    return plain


def _name_within(
    name: str, games: Mapping[str, set[int]], uses: Counter[str], is_only_long_name: bool
) -> str:
    """Return the first or last words of `name` if they may be the real name, or else "".

    `games` has the indexes of the games that each name is in, and `uses` counts the names that each
    word is in.
    """
    words = name.split()
    splits = [(words[at:], words[:at]) for at in range(1, len(words))]
    splits += [(rest, part) for part, rest in splits]
    for part, rest in splits:
        shorter = " ".join(part)
        if shorter in games:
            if games[shorter].isdisjoint(games[name]):
                return shorter
        elif part[0][0].isupper() and not any(map(is_unlikely_name, part)):
            is_remark = all(word.islower() or is_unlikely_name(word) for word in rest)
            recurs = [all(uses[word] > 1 for word in each) for each in (part, rest)]
            if (is_remark and rest[0] not in _PARTICLES) or (
                recurs[0] and (recurs[1] or is_only_long_name)
            ):
                return shorter
    return ""


def _are_whole_games(
    finals: list[ScoreList], lists: list[ScoreList], lines: list[TextLine], source: Source
) -> bool:
    """Return whether each `Final:` line is a game of its own, and not part of one game's result."""
    has_turns = any(not each.key or each.key.isdigit() for each in lists)
    if has_turns or any(len(each.pairs) < 2 for each in finals):
        return False
    is_each_once = len(finals) == 1 or (len(finals) == 2 and not finals[0].names & finals[1].names)
    if is_each_once and listed_players(lines):
        return False
    if len(finals) == 2 and is_each_once and sum(len(each.pairs) for each in finals) == 4:
        choices = {"one-game": "all four played together", "two-games": "each line is a game"}
        question = "There are two 'Final:' lines, with other players."
        return source.choose(finals[1].line.number, question, choices) == "two-games"
    return True


def _grouped_into_games(lists: list[ScoreList], lines: list[TextLine]) -> list[ScoreList]:
    """Join lines of one player each into games, up to a gap, other text or a repeated name."""
    above = {line.number: before for before, line in pairwise(lines)}
    is_double_spaced = all(each.line.after_gap for each in lists[1:])
    results: list[ScoreList] = []
    for before, each in zip([None, *lists], lists, strict=False):
        is_next = before and above.get(each.line.number) is before.line
        are_single = before and len(before.pairs) == len(each.pairs) == 1
        is_same_day = before and before.line.day == each.line.day
        is_near = is_next and is_same_day and (is_double_spaced or not each.line.after_gap)
        if are_single and is_near and not each.names & results[-1].names:
            game = results[-1]
            fields = (*game.fields, each.key) if each.key not in ("", game.key) else game.fields
            results[-1] = game._replace(
                pairs=game.pairs + each.pairs,
                fields=tuple(field for field in fields if not field.isdigit()),
                has_places=game.has_places or each.has_places,
            )
        else:
            results.append(each)
    return results


def _require_clear_groups(results: list[ScoreList], source: Source) -> None:
    """Refuse the file if it is unclear which lines of one player each belong to the same game.

    Games need something between them, unless they have the same players.
    """
    for before, each in zip([None, *results], results, strict=False):
        is_run_on = before and each.line.number == before.line.number + len(before.pairs)
        has_others = (
            before
            and _players_key(before) != _players_key(each)
            and before.line.day == each.line.day
        )
        if len(each.pairs) < 2 or (is_run_on and has_others and not _is_on_one_line(each)):
            problem = "Which results are from one game? Put a blank line between games."
            _refuse(each.line, problem, source)


def _players_key(result: ScoreList) -> list[str]:
    """Return a key that is equal for two results with the same players.

    The order counts only for four players, since they may be two games of two.
    """
    names = [name_key(name) for name, _ in result.pairs]
    return names if len(names) > 3 else sorted(names)


def _require_no_unread_result(
    lists: list[ScoreList], lines: list[TextLine], source: Source
) -> None:
    """Refuse a line such as `North 412 at last`, so that it is not taken for a title or header."""
    names = {word for each in lists for name, _ in each.pairs for word in name_key(name).split()}
    read = {each.line.number for each in lists}
    for line in lines:
        if line.number in read or line.key in KEYWORDS:
            continue
        scores = _LIKE_A_RESULT.findall(line.text)
        is_named = not names.isdisjoint(re.split(r"[\s:,;]+", name_key(line.text)))
        if len(scores) > 1 or (scores and is_named):
            _refuse(line, "Give a result as 'North 412', and any remark in a 'Note:'.", source)


def _require_no_result_on_top(rounds: list[ScoreList], source: Source) -> None:
    """Refuse a list of rounds whose first line has numbers large enough to be a game's result."""
    first = rounds[0]
    is_large = all(number in _CLEARLY_A_RESULT for _, number in first.pairs)
    if is_large and len(first.pairs) > 1 and not first.key and first.names == rounds[-1].names:
        _refuse(
            first.line,
            "If this is a result, write it as 'Final:'; if a turn, as '? = 300'.",
            source,
        )


def _refuse(line: TextLine, problem: str, source: Source) -> NoReturn:
    source.add_problem(line.number, line.text, problem)
    raise ReadingStopped


def _is_on_one_line(result: ScoreList) -> bool:
    own = _result_on(result.line)
    return bool(own and own.pairs == result.pairs)


def _lines_by_game(
    results: list[ScoreList], parts: list[ScoreList], lines: list[TextLine], source: Source
) -> Iterator[tuple[list[ParsedLine], Notices]]:
    """Yield the parsed lines and the notices of each result's game.

    A line that is not a result goes with the next result, unless it is of a kind that ends a game.
    """
    days = normalised_dates([each.line.day or each.key for each in results])
    by_line = {each.line.number: (each, day) for each, day in zip(results, days, strict=True)}
    used, odd = {each.line.number for each in parts}, _lines_that_are_not_games(results, source)
    games: list[tuple[list[ParsedLine], Notices]] = []
    waiting, notices = list[ParsedLine](), Notices()
    for line in lines:
        if line.number in odd:
            (games[-1][1] if games else notices).add(line, "left out, as it is not a game.")
        elif line.number in by_line:
            result, day = by_line[line.number]
            if result.key.casefold() != "final":
                notices.add(line, "read as the result of a game.")
            if result.has_places:
                notices.add(line, "the places are left out, and the scores decide who won.")
            if result.fields:
                notices.add(line, "what is neither a name nor a score is kept as a note.")
            games.append((waiting + _record_lines(result, day, waiting), notices))
            waiting, notices = [], Notices()
        elif line.number not in used:
            entry = parse_line(line, ()) if line.key in KEYWORDS else parse_as_non_turn(line)
            ends_a_game = games and entry.word in TRAILING_KEYS and entry.word != "game"
            (games[-1][0] if ends_a_game and not waiting else waiting).append(entry)
    if games:
        games[-1][0].extend(waiting)
    yield from games


def _lines_that_are_not_games(results: list[ScoreList], source: Source) -> set[int]:
    """Return the numbers of the lines that hold the season's totals, ratings or the like."""
    sums: dict[str, int] = {}
    odd, tops = set(), sorted(max(number for _, number in each.pairs) for each in results)
    for at, each in enumerate(results):
        if each.key.casefold() == "final":
            continue
        is_sum = at > 1 and all(sums.get(name_key(name)) == n for name, n in each.pairs)
        is_outsize = len(tops) > 1 and max(n for _, n in each.pairs) > 1.6 * tops[-2]
        is_doubtful = is_outsize or is_only(each.key, "statistic", "about a player")
        choices = {"game": f"a game, {each.final}", "leave-out": "not a game"}
        question = "These numbers are unlike the other results. What are they?"
        if is_sum or (is_doubtful and source.choose(each.line.number, question, choices) != "game"):
            odd.add(each.line.number)
        else:
            sums |= {name_key(name): sums.get(name_key(name), 0) + n for name, n in each.pairs}
    return odd


def _record_lines(result: ScoreList, day: str, above: list[ParsedLine]) -> list[ParsedLine]:
    """Return the header, note and `Final:` lines that a record would have for this result."""
    line, key, words = result.line, result.key, {entry.word for entry in above}
    is_day = bool(read_date(day)) or (key[:1].isdigit() and not key.isdigit())
    headers = {"Players": players_text([name for name, _ in result.pairs])}
    if is_day or line.day:
        headers["Date"] = day
    if key and not (key.isdigit() or is_only(key, "total", "score")) and (line.day or not is_day):
        headers["Title" if "game" in words else "Game"] = key
    own = [
        ParsedLine(line, key, text) for key, text in headers.items() if key.casefold() not in words
    ]
    notes = [ParsedLine(line, "Note", text) for text in result.fields]
    return [*own, *notes, ParsedLine(line, "Final", result.final)]
