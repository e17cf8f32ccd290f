"""Deciding which lines of a game are turns. `North 35` is one, but `Table 3` is not."""

import re
from collections import Counter
from itertools import pairwise

from ginnykub.records.formats.text_lines import Notices, ParsedLine, parse_as_non_turn
from ginnykub.records.formats.written_turns import PLAY_LIKE
from ginnykub.records.names import is_misspelling, name_key
from ginnykub.records.source import Source

GAME_WORDS = r"game|match|partie|spiel|partida|juego|partita|jogo|spel|gra|игра|партия"
_LABEL = re.compile(
    rf"{GAME_WORDS}|round|runde|ronda|tour|manche|turn|table|tisch|week|day|page|season|total"
    r"|jan(?:uary)?|feb(?:ruary)?|march|(?:septem|octo|novem|decem)ber|dec|nov|oct|date|time"
)
_TOO_LARGE_FOR_A_SCORE = 1000  # such a number is a rating or a year
_NOT_A_TURN_NOTICE = "read as a title or a header, and not as a turn."
_FIRST_PERSON = ("i", "me", "ich", "je", "moi", "yo", "io", "eu", "ik", "я")


def demote_false_turns(
    entries: list[ParsedLine], players: tuple[str, ...], source: Source, notices: Notices
) -> list[ParsedLine]:
    """Replace each line that only looks like a turn by a header or by loose text.

    The list is changed in place, and returned.
    """
    for entry in entries:
        if entry.line.sender and entry.written:
            _assign_to_sender(entry, players)
    if all(entry.key or _is_clearly_a_turn(entry, players) for entry in entries):
        return entries
    labels = _label_words(entries, players, source)
    names = set(map(name_key, players)) or _likely_players(entries, labels)
    labels -= names
    start = _start_of_turns(entries)
    has_scores_alone = any(e.is_score_alone and name_key(e.name) in names for e in entries[start:])
    has_plays = any(entry.has_plays for entry in entries)
    has_begun = False
    for at, entry in enumerate(entries):
        if not entry.is_turn:
            continue
        is_label = entry.is_score_alone and name_key(entry.name) in labels
        if is_label or (has_plays and has_begun and _is_sentence(entry, entry is entries[-1])):
            entries[at] = parse_as_non_turn(entry.line)
            entries[at].is_talk = True
            if is_label and not has_begun and entry.line.sender is None:
                notices.add(entry.line, _NOT_A_TURN_NOTICE)
        elif at >= start and _is_meant_as_turn(
            entry, names, has_begun, bool(players), has_scores_alone
        ):
            has_begun = True
        else:
            entries[at] = parse_as_non_turn(entry.line)
            if entry.is_score_alone and not has_begun and entry.line.sender is None:
                notices.add(entry.line, _NOT_A_TURN_NOTICE)
    return entries


def is_label(name: str) -> bool:
    """Return whether a word usually labels a number, as `Table` does in `Table 3`."""
    return bool(_LABEL.fullmatch(name_key(name)))


def _is_sentence(entry: ParsedLine, is_last: bool) -> bool:
    """Return whether a line is a remark, such as `North is well ahead` or a last `North wins`."""
    words = re.fullmatch(r"[^\d\[*?=]+", entry.line.text) and entry.line.text.split()
    is_long = bool(words) and (is_last or len(words or ()) > 3)
    return is_long and not entry.written and "swap" not in entry.line.text.casefold()


def _is_clearly_a_turn(entry: ParsedLine, players: tuple[str, ...]) -> bool:
    if not (written := entry.written) or written.may_be_talk or written.is_score_alone:
        return False
    return entry.name in players if players else bool(entry.name)


def _assign_to_sender(entry: ParsedLine, players: tuple[str, ...]) -> None:
    """Give a turn in a chat to its sender, if it names no player or says "I"."""
    if not entry.name or (name_key(entry.name) in _FIRST_PERSON and entry.name not in players):
        sender = entry.line.sender or ""
        words = re.split(r"[\W_]+", name_key(sender))
        known = [name for name in players if name_key(name) in words]
        is_player = name_key(sender) in map(name_key, players)
        entry.name = known[0] if len(known) == 1 and not is_player else sender
        entry.by_sender = True


def _likely_players(entries: list[ParsedLine], labels: set[str]) -> set[str]:
    """Guess the players of a game that has no `Players:` line, and return their name keys.

    A player has an action or several scores, or is in a round with someone who has.
    """
    turns = [entry for entry in entries if entry.written and entry.name]
    names = {name_key(entry.name) for entry in turns if not is_doubtful_turn(entry)}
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


def is_doubtful_turn(entry: ParsedLine) -> bool:
    """Return whether a turn is only a number or a few words, and so may not be a turn at all."""
    return entry.is_score_alone or bool(entry.written and entry.written.may_be_talk)


def _label_words(entries: list[ParsedLine], players: tuple[str, ...], source: Source) -> set[str]:
    """Return the words before a number that are labels and not players, such as `Round`.

    A word before 1, 2, 3 is always a label. A word such as `Total` or `Jan` may be a name, so the
    user is asked if its numbers do not count up and there is no `Players:` line.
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
            if players or counts or not _ask_if_player(own[0], source):
                labels.add(name)
    return labels.difference(map(name_key, players))


def _ask_if_player(entry: ParsedLine, source: Source) -> bool:
    choices = {"player": f"{entry.name} is a player", "label": "these lines are not turns"}
    question = f"Is {entry.name!r} a player? A 'Players:' line would say."
    return source.choose(entry.line.number, question, choices) == "player"


def _start_of_turns(entries: list[ParsedLine]) -> int:
    """Return the index where the turns may start. Above it, `North: 1500` is read as a header."""
    start = 0
    for at, entry in enumerate(entries):
        if entry.word == "players" and not start and any(later.is_turn for later in entries[at:]):
            above = entries[:at]
            start = (
                0 if has_repeated_scorer(above) or any(e.word == "players" for e in above) else at
            )
        if entry.written and entry.number == 1:
            return at
        if (
            entry.written
            and entry.is_score_alone
            and (entry.written.claimed or 0) >= _TOO_LARGE_FOR_A_SCORE
        ):
            start = at + 1 if not any(e.is_score_alone for e in entries[start:at]) else start
        elif (
            entry.is_turn
            and not is_doubtful_turn(entry)
            and (entry.written or _has_turn_notation(entry))
        ):
            break
    return start


def has_repeated_scorer(entries: list[ParsedLine]) -> bool:
    """Return whether some name has several scores, which would not happen in a list of headers."""
    names = [name_key(entry.name) for entry in entries if entry.is_score_alone]
    return len(set(names)) < len(names)


def _has_turn_notation(entry: ParsedLine) -> bool:
    """Return whether a line has a play, a score after `=` or a turn number."""
    text = entry.line.text
    return bool(PLAY_LIKE.search(text) or re.search(r"=\s*\d", text) or entry.number is not None)


def _is_meant_as_turn(
    entry: ParsedLine, names: set[str], has_begun: bool, is_listed: bool, has_scores_alone: bool
) -> bool:
    """Return whether the writer meant a line as a turn, even if it cannot be read.

    `names` are the players' name keys, and `is_listed` says that they are from a `Players:` line.
    `has_begun` says that a turn came earlier, and `has_scores_alone` that a player has a turn such
    as `North 35`.
    """
    name, text = name_key(entry.name), entry.line.text
    is_known = name in names
    is_header = bool(parse_as_non_turn(entry.line).key)
    if entry.line.sender is not None and not entry.written:
        return bool(PLAY_LIKE.search(text) or re.search(r"=\s*\d", text)) or (
            is_known and bool(re.search(r"\d", text))
        )
    if is_known:
        is_begun = re.search(rf"(?i){re.escape(entry.name)}\W+(?:\d|[a-z]\d|swap|\[)", text)
        return bool(entry.written or is_begun) or has_begun or _has_turn_notation(entry)
    if name and any(is_misspelling(name, other) for other in names if len(name) > 2):
        return True
    if is_doubtful_turn(entry):
        if entry.written and entry.written.may_be_talk:
            return False
        return has_scores_alone and (has_begun or entry.by_sender)
    if is_header and is_listed and not has_begun:
        return entry.has_plays
    return bool(entry.written) or _has_turn_notation(entry)
