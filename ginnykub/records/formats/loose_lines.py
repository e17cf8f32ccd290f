"""Deciding which lines of a game are turns. `North 35` is one, but `Table 3` is not."""

import re
from collections import Counter
from itertools import pairwise

from ginnykub.records.formats.text_lines import Notices, ParsedLine, as_no_turn
from ginnykub.records.formats.written_turns import PLAY_LIKE
from ginnykub.records.names import is_misspelling, name_key
from ginnykub.records.source import Source

GAME_WORDS = r"game|match|partie|spiel|partida|juego|partita|jogo|spel|gra|игра|партия"
_LABEL = re.compile(
    rf"{GAME_WORDS}|round|runde|ronda|tour|manche|turn|table|tisch|week|day|page|season|total"
    r"|jan(?:uary)?|feb(?:ruary)?|march|(?:septem|octo|novem|decem)ber|dec|nov|oct|date|time"
)
_NO_SCORE = 1000  # a rating or a year
_NO_TURN = "read as a title or a header, and not as a turn."
_ONESELF = ("i", "me", "ich", "je", "moi", "yo", "io", "eu", "ik", "я")


def sort_out(
    entries: list[ParsedLine], players: tuple[str, ...], source: Source, notices: Notices
) -> list[ParsedLine]:
    """Turn each entry that only looks like a turn into a header or loose text."""
    for entry in entries:
        if entry.line.sender and entry.written:
            _name_the_sender(entry, players)
    if all(entry.key or _is_plain(entry, players) for entry in entries):
        return entries
    labels = _labels(entries, players, source)
    names = set(map(name_key, players)) or _likely_players(entries, labels)
    labels -= names
    start = _start_of_turns(entries)
    has_scores_alone = any(e.is_score_alone and name_key(e.name) in names for e in entries[start:])
    has_plays = any(entry.written and entry.written.action.plays for entry in entries)
    has_begun = False
    for at, entry in enumerate(entries):
        if not entry.is_turn:
            continue
        is_label = entry.is_score_alone and name_key(entry.name) in labels
        if is_label or (has_plays and has_begun and _is_sentence(entry, entry is entries[-1])):
            entries[at] = as_no_turn(entry.line)
            entries[at].is_talk = True
            if is_label and not has_begun and entry.line.sender is None:
                notices.add(entry.line, _NO_TURN)
        elif at >= start and _is_meant(entry, names, has_begun, bool(players), has_scores_alone):
            has_begun = True
        else:
            entries[at] = as_no_turn(entry.line)
            if entry.is_score_alone and not has_begun and entry.line.sender is None:
                notices.add(entry.line, _NO_TURN)
    return entries


def is_label(name: str) -> bool:
    """Whether a word usually labels a number, as `Table` does in `Table 3`."""
    return bool(_LABEL.fullmatch(name_key(name)))


def _is_sentence(entry: ParsedLine, is_last: bool) -> bool:
    """Whether a line is a remark such as `North is well ahead`, or `North wins` at the end."""
    words = re.fullmatch(r"[^\d\[*?=]+", entry.line.text) and entry.line.text.split()
    is_long = bool(words) and (is_last or len(words or ()) > 3)
    return is_long and not entry.written and "swap" not in entry.line.text.casefold()


def _is_plain(entry: ParsedLine, players: tuple[str, ...]) -> bool:
    if not (written := entry.written) or written.may_be_talk or written.is_score_alone:
        return False
    return entry.name in players if players else bool(entry.name)


def _name_the_sender(entry: ParsedLine, players: tuple[str, ...]) -> None:
    if not entry.name or (name_key(entry.name) in _ONESELF and entry.name not in players):
        sender = entry.line.sender or ""
        words = re.split(r"[\W_]+", name_key(sender))
        known = [name for name in players if name_key(name) in words]
        is_player = name_key(sender) in map(name_key, players)
        entry.name = known[0] if len(known) == 1 and not is_player else sender
        entry.by_sender = True


def _likely_players(entries: list[ParsedLine], labels: set[str]) -> set[str]:
    """Return the names that have an action or several scores, or are in a round with those."""
    turns = [entry for entry in entries if entry.written and entry.name]
    names = {name_key(entry.name) for entry in turns if not is_slight(entry)}
    counts = Counter(name_key(entry.name) for entry in turns)
    usual = max((counts[name] for name in names), default=0)
    names |= {name for name, count in counts.items() if count > max(1, usual / 2)} - labels
    has_actions = any(
        e.written and e.written.action.kind in ("play", "unknown") and not e.is_score_alone
        for e in turns
    )
    runs: list[list[str]] = [[]]
    for entry in entries:
        if entry.line.after_gap or not entry.written:
            runs.append([])
        if entry.written and entry.name and name_key(entry.name) not in labels:
            runs[-1].append(name_key(entry.name))
    if not names:
        return set(counts) - labels if len(set(counts) - labels) > 1 else names
    if has_actions and len(names) > 1:
        return names
    for run in runs:
        if len(set(run)) == len(run) and not names.isdisjoint(run):
            names.update(run)
    return names


def is_slight(entry: ParsedLine) -> bool:
    """Whether a turn is only a number or a few words, so that it may be something else."""
    return entry.is_score_alone or bool(entry.written and entry.written.may_be_talk)


def _labels(entries: list[ParsedLine], players: tuple[str, ...], source: Source) -> set[str]:
    """Return the words that stand before a number and are no players, such as `Round`.

    A word before 1, 2, 3 is always one. A word such as `Total` or `Jan` may be a name, so if it
    has several numbers that do not count anything, and no `Players:` line says, ask.
    """
    lines: dict[str, list[ParsedLine]] = {}
    for entry in entries:
        if entry.is_score_alone and not entry.by_sender:
            lines.setdefault(name_key(entry.name), []).append(entry)
    labels = set()
    for name, own in lines.items():
        numbers = [entry.written.claimed or 0 for entry in own if entry.written]
        if len(own) > 1 and numbers == list(range(1, len(own) + 1)):
            labels.add(name)
        elif is_label(name):
            counts = all(later in (1, number, number + 1) for number, later in pairwise(numbers))
            if players or counts or not _is_player(own[0], source):
                labels.add(name)
    return labels.difference(map(name_key, players))


def _is_player(entry: ParsedLine, source: Source) -> bool:
    choices = {"player": f"{entry.name} is a player", "label": "these lines are no turns"}
    question = f"Is {entry.name!r} a player? A 'Players:' line would say."
    return source.choose(entry.line.number, question, choices) == "player"


def _start_of_turns(entries: list[ParsedLine]) -> int:
    """Return the index above which a line such as `North: 1500` is a header and no turn."""
    start = 0
    for at, entry in enumerate(entries):
        if entry.word == "players" and not start and any(later.is_turn for later in entries[at:]):
            above = entries[:at]
            start = 0 if scores_twice(above) or any(e.word == "players" for e in above) else at
        if entry.written and entry.number == 1:
            return at
        if entry.written and entry.is_score_alone and (entry.written.claimed or 0) >= _NO_SCORE:
            start = at + 1 if not any(e.is_score_alone for e in entries[start:at]) else start
        elif entry.is_turn and not is_slight(entry) and (entry.written or _has_figures(entry)):
            break
    return start


def scores_twice(entries: list[ParsedLine]) -> bool:
    """Whether some name has several scores, which no list of headers would have."""
    names = [name_key(entry.name) for entry in entries if entry.is_score_alone]
    return len(set(names)) < len(names)


def _has_figures(entry: ParsedLine) -> bool:
    text = entry.line.text
    return bool(PLAY_LIKE.search(text) or re.search(r"=\s*\d", text) or entry.number is not None)


def _is_meant(
    entry: ParsedLine, names: set[str], has_begun: bool, is_listed: bool, has_scores_alone: bool
) -> bool:
    """Whether the line is meant as a turn, readable or not."""
    name, text = name_key(entry.name), entry.line.text
    is_known = name in names
    is_header = bool(as_no_turn(entry.line).key)
    if entry.line.sender is not None and not entry.written:
        return bool(PLAY_LIKE.search(text) or re.search(r"=\s*\d", text)) or (
            is_known and bool(re.search(r"\d", text))
        )
    if is_known:
        is_begun = re.search(rf"(?i){re.escape(entry.name)}\W+(?:\d|[a-z]\d|swap|\[)", text)
        return bool(entry.written or is_begun) or has_begun or _has_figures(entry)
    if name and any(is_misspelling(name, other) for other in names if len(name) > 2):
        return True
    if is_slight(entry):
        if entry.written and entry.written.may_be_talk:
            return False
        return has_scores_alone and (has_begun or entry.by_sender)
    if is_header and is_listed and not has_begun:
        return bool(entry.written and entry.written.action.plays)
    return bool(entry.written) or _has_figures(entry)
