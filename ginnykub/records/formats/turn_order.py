"""Using the order of play to distinguish the players from misspelt names and stray text."""

import re
from collections import Counter
from itertools import pairwise

from ginnykub.errors import did_you_mean
from ginnykub.records.formats.text_lines import Notices, ParsedLine, parse_as_non_turn
from ginnykub.records.names import is_misspelling, name_key
from ginnykub.records.source import Source

_MOST_NAMES = 40  # a text with more names is not repaired, but refused for its number of players


def correct_names(
    entries: list[ParsedLine], players: tuple[str, ...], source: Source, notices: Notices
) -> None:
    """Change the lines in place, correcting misspelt names and making stray turns loose text."""
    turns = [entry for entry in entries if entry.written and entry.name]
    order = [] if players else _turn_order(entries)
    if players:
        if any(entry.name not in players for entry in turns):
            _demote_unlisted_names(entries, players)
    elif 2 < len(set(order)) <= _MOST_NAMES and not _is_regular(order, turns):
        _demote_rare_names(entries, is_final_pass=False)
        _correct_misspellings([e for e in entries if e.written and e.name], source, notices)
        _demote_rare_names(entries, is_final_pass=True)
    doubtful = [at for at, e in enumerate(entries) if e.written and e.written.may_be_talk]
    if doubtful and not (_order_breaks(_turn_order(entries)) or _has_plays(entries)):
        doubtful = doubtful[-1:]  # the others each fill a place in the order of play
    for at in doubtful:
        if _is_talk(entries[at], entries, source):
            entries[at] = ParsedLine(entries[at].line, is_talk=True)
    if any(entry.by_sender for entry in turns):
        _attach_separate_scores(entries, source)
        _check_senders(entries, notices)
    if entries[-1].line.sender is not None:
        _check_talk(entries)


def _is_regular(order: list[str], turns: list[ParsedLine]) -> bool:
    """Return whether there are over two rounds, all in one order and with capitalised names."""
    count = len(set(order))
    is_plain = all(name.istitle() for name in {entry.name for entry in turns})
    return is_plain and len(order) > 2 * count and order[count:] == order[:-count]


def _has_plays(entries: list[ParsedLine]) -> bool:
    return any(entry.has_plays for entry in entries)


def _turn_order(entries: list[ParsedLine]) -> list[str]:
    return [name_key(e.name) for e in entries if e.name and (e.written or e.error)]


def _order_breaks(order: list[str]) -> int:
    """Count the turns taken out of order, if the players sit in order of first appearance."""
    seats = {name: seat for seat, name in enumerate(dict.fromkeys(order))}
    return sum(
        one == other or (seats[one] + 1) % len(seats) != seats[other]
        for one, other in pairwise(order)
    )


def _correct_misspellings(turns: list[ParsedLine], source: Source, notices: Notices) -> None:
    """Replace each rare name by a commoner one that it resembles and whose turn it takes."""
    order = [name_key(entry.name) for entry in turns]
    ranked = [name for name, _ in Counter(order).most_common()]
    spellings = {name_key(entry.name): entry.name for entry in reversed(turns)}
    meant = {name: name for name in ranked}
    for rank, name in reversed(list(enumerate(ranked))):
        for other in ranked[:rank]:
            if is_misspelling(name, other) and _takes_turns_of(name, other, order):
                is_first_round = len(order) == len(ranked)
                if not is_first_round or _ask_if_misspelling(
                    spellings[name], spellings[other], turns, source
                ):
                    if not is_first_round and order.count(name) == order.count(other):
                        spellings[other] = _ask_for_spelling(
                            spellings[other], spellings[name], turns, source
                        )
                    meant[name] = other
                    order = [other if each == name else each for each in order]
                break
    for entry in turns:
        name = key = name_key(entry.name)
        while meant[name] != name:
            name = meant[name]
        if name_key(spellings[name]) != key:
            notices.add(
                entry.line, f"{entry.name!r} is read as {spellings[name]}, whose turn it was."
            )
            entry.name = spellings[name]


def _takes_turns_of(name: str, other: str, order: list[str]) -> bool:
    """Return whether `name` plays only when `other` is due, so that they can be one player."""
    places = [at for at, each in enumerate(order) if each in (name, other)]
    if any(later == at + 1 for at, later in pairwise(places)):
        return False
    joined = [other if each == name else each for each in order]
    if len(order) == len(set(order)):
        return not _order_breaks(joined)
    gaps = Counter(later - at for at, later in pairwise(places))
    return _order_breaks(joined) < _order_breaks(order) or (
        _order_breaks(order) > 0 and len(gaps) == 1
    )


def _ask_if_misspelling(name: str, other: str, turns: list[ParsedLine], source: Source) -> bool:
    """Ask the user whether `name` is a misspelling of `other`. Very short names never are."""
    if min(len(name.split()[-1]), len(other.split()[-1])) < 4:
        return False
    line = next(entry.line.number for entry in turns if entry.name == name)
    choices = {"same-player": f"{name} is {other}", "other-player": f"{name} is another player"}
    question = f"Is {name!r} a misspelling of {other}? A 'Players:' line would say."
    return source.choose(line, question, choices) == "same-player"


def _ask_for_spelling(first: str, second: str, turns: list[ParsedLine], source: Source) -> str:
    """Ask which of two spellings is right, when each is used as often as the other."""
    line = next(entry.line.number for entry in turns if entry.name == second)
    choices = {"first-spelling": first, "second-spelling": second}
    question = f"{first} and {second} seem to be one player. Which is the name?"
    return choices[source.choose(line, question, choices)]


def _scores_nothing(entry: ParsedLine) -> bool:
    written = entry.written
    return bool(written and written.action.kind in ("swap", "pass") and written.claimed is None)


def _looks_like_talk(at: int, entries: list[ParsedLine]) -> bool:
    """Return whether the turn at this index is more likely part of a note, or talk in a chat."""
    entry = entries[at]
    if entry.number is not None or (entry.by_sender and not _scores_nothing(entry)):
        return False
    if at and entries[at - 1].word == "note" and not entry.line.after_gap:
        return True
    if entry.line.sender is not None:
        return _scores_nothing(entry) or _is_phrase(entry.name)
    return _scores_nothing(entry) and _is_phrase(entry.name)


def _is_phrase(name: str) -> bool:
    return (name[:1].islower() or " " in name) and not re.search(r"\d", name)


def _demote_unlisted_names(entries: list[ParsedLine], players: tuple[str, ...]) -> None:
    """Turn a line into loose text if its name is not in `Players:` and it looks like talk."""
    keys = set(map(name_key, players))
    for at, entry in enumerate(entries):
        if not (entry.written and entry.name) or name_key(entry.name) in keys:
            continue
        is_misspelt = any(is_misspelling(entry.name, name) for name in players)
        if not is_misspelt and _looks_like_talk(at, entries):
            entries[at] = ParsedLine(entry.line, is_talk=True)


def _demote_rare_names(entries: list[ParsedLine], is_final_pass: bool) -> None:
    """Turn the lines of a name that misses most rounds into loose text, if they look like talk.

    The first pass skips a name that may be a misspelling. The final pass refuses the other turns of
    such names, if the order of play is broken.
    """
    counts = Counter(_turn_order(entries))
    most = max(counts.values())
    usual = [name for name, count in counts.items() if 2 * count > most]
    has_capitals = sum({name_key(e.name): e.name.istitle() for e in entries if e.name}.values()) > 1
    scorers = {name_key(e.name) for e in entries if e.written and not _scores_nothing(e)}
    in_order = not _order_breaks(_turn_order(entries))
    if len(usual) < 2:
        usual = [name for name, _ in counts.most_common(2)]
    spellings = {name_key(entry.name): entry.name for entry in reversed(entries) if entry.written}
    for at, entry in enumerate(entries):
        if not (entry.written and entry.name):
            continue
        key = name_key(entry.name)
        is_odd = (
            (counts[key] == 1 or key not in scorers)
            and has_capitals
            and entry.name.split()[-1].islower()
        )
        if not is_odd and (in_order or key in usual):
            continue
        if not is_final_pass and any(is_misspelling(entry.name, n) for n in usual if n != key):
            continue
        if _looks_like_talk(at, entries):
            entries[at] = ParsedLine(entry.line, is_talk=True)
        elif entry.is_score_alone and at == len(entries) - 1 and parse_as_non_turn(entry.line).key:
            entries[at] = parse_as_non_turn(entry.line)
        elif is_final_pass and not in_order:
            advice = did_you_mean(entry.name, [spellings.get(name, name) for name in usual])
            entry.refuse(
                f"{entry.name!r} has too few turns to be a player. {advice} If it is one, add "
                "'Players:'; if the line is not a turn, start it with #."
            )


def _is_talk(entry: ParsedLine, entries: list[ParsedLine], source: Source) -> bool:
    """Return whether a line such as `North pass the tea` is talk and not a turn.

    The order of play decides. The user is asked about a number where that is not enough.
    """
    if entry.number is not None:
        return False
    others = [other for other in entries if other is not entry]
    is_due = _order_breaks(_turn_order(entries)) <= _order_breaks(_turn_order(others))
    last = next((other for other in reversed(entries) if other.is_turn), entry)
    ends_chat = entry is last and entry.line.sender is not None
    if not entry.is_score_alone:
        return not is_due or ends_chat
    if is_due and not ends_chat and not _has_plays(entries):
        return False
    if is_due and _order_breaks(_turn_order(entries)) < _order_breaks(_turn_order(others)):
        return False
    assert entry.written
    choices = {"turn": f"{entry.name} scored {entry.written.claimed}", "talk": "it is not a turn"}
    question = f"Is {entry.line.text[:50]!r} a turn?"
    return source.choose(entry.line.number, question, choices) == "talk"


def _attach_separate_scores(entries: list[ParsedLine], source: Source) -> None:
    """Ask whether a number in a chat is the score of the play before it, and join them if so."""
    for play, entry in pairwise([entry for entry in entries if entry.written]):
        if not (play.written and entry.written and entry.by_sender and entry.is_score_alone):
            continue
        if play.written.action.plays and play.written.claimed is None:
            choices = {"score": f"the score of {play.name}'s play", "turn": f"{entry.name}'s turn"}
            question = f"What is {entry.line.text[:50]!r}?"
            if source.choose(entry.line.number, question, choices) == "score":
                play.written = play.written._replace(claimed=entry.written.claimed)
                entries.remove(entry)


def _check_senders(entries: list[ParsedLine], notices: Notices) -> None:
    """Refuse the turns, or add a notice, if a chat's sender seems to be scoring for others."""
    turns = [entry for entry in entries if entry.written]
    if len(turns) > 1 and all(entry.by_sender and entry.name == turns[0].name for entry in turns):
        turns[0].refuse(f"{turns[0].name} sent every turn. Put its player's name before each.")
        return
    for before, entry in pairwise(turns):
        if name_key(before.name) == name_key(entry.name) and (entry.by_sender or before.by_sender):
            what = "it names no player, so it counts for its sender, who has two turns in a row."
            notices.add((entry if entry.by_sender else before).line, what)


def _check_talk(entries: list[ParsedLine]) -> None:
    """Refuse a chat message that has a number in it and stands just where a turn is missing."""
    places = [at for at, entry in enumerate(entries) if entry.written and entry.name]
    order = [name_key(entries[at].name) for at in places]
    usual = Counter(pairwise(order))
    follower = {one: other for (one, other), _ in reversed(usual.most_common()) if one != other}
    for (start, end), (one, other) in zip(pairwise(places), pairwise(order), strict=True):
        if follower.get(one) == other:
            continue
        for entry in entries[start + 1 : end]:
            if not (entry.key or entry.is_turn) and re.search(r"\d", entry.line.text):
                entry.name = entries[start].name
                entry.refuse(
                    "A turn is missing here. If this is it, write it as in 'North 35'; "
                    "if not, start the line with #."
                )
