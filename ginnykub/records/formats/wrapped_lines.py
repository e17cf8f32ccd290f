"""Joining up the turns, notes and headers that continue on the next line."""

import re
from collections import Counter
from dataclasses import replace

from ginnykub.records import limits
from ginnykub.records.formats.text_lines import (
    KEYWORDS,
    Notices,
    ParsedLine,
    TextLine,
    is_valid_turn,
    parse_line,
)
from ginnykub.records.formats.typed_notation import ACTION_START, TILE
from ginnykub.records.formats.written_turns import PLAY_LIKE, starts_with_score
from ginnykub.records.names import is_misspelling, leading_names, name_key

_CONTINUATION = re.compile(
    rf"[;,=)\]→↓]|\(?\*?{TILE}(?!\w)|\(?\*(?:\S|$| {TILE}(?!\w))|(?:across|down|joker)\b",
    re.IGNORECASE,
)
_NAME_AND_VALUE = re.compile(rf"(.+?)[\s:]+(?:[+−-]?\d+|-|(?:[\s,]*(?:{TILE}|\*))++)[;,.]?", re.I)


def parse_and_join_lines(
    lines: list[TextLine], players: tuple[str, ...], notices: Notices
) -> list[ParsedLine]:
    """Parse the lines, joining each line that continues a turn or a header to the one above it."""
    entries: list[ParsedLine] = []
    names = set(map(name_key, players))
    read = [parse_line(line, players) for line in lines]
    if all(map(_stands_alone, read)):
        return read  # as in most records
    usual = () if players else _usual_names(read)
    names.update(map(name_key, usual))
    for entry in read:
        if usual and not entry.written and entry.word not in KEYWORDS:
            entry = parse_line(entry.line, usual)
        if entry.written and entry.name in players and entry.written.action.kind != "unknown":
            pass  # most lines
        elif entries and (joined := _joined(entries[-1], entry, players or usual, names, notices)):
            entry = joined
            entries.pop()
        entries.append(entry)
        if entry.written and entry.name and not (players or entry.is_score_alone):
            names.add(name_key(entry.name))
    return entries


def _stands_alone(entry: ParsedLine) -> bool:
    """Return whether a line is clearly complete, and clearly not the rest of another."""
    if written := entry.written:
        return entry.name.isalpha() and not written.is_score_alone
    return entry.word == "date" or (entry.word in KEYWORDS and entry.word != "note")


def _usual_names(entries: list[ParsedLine]) -> tuple[str, ...]:
    """Guess the players, so that a turn that cannot be read is not taken for other text."""
    counts = Counter(entry.name for entry in entries if entry.written and entry.name)
    headers = {entry.name for entry in entries if entry.is_score_alone and entry.line.key}
    return tuple(
        name
        for name, count in counts.most_common(4)
        if name.replace(" ", "").isalpha()
        and not (name.split()[-1].islower() or _CONTINUATION.match(name))
        and (count > 1 or not (" " in name or name in headers))
        and 2 * count >= max(counts.values())
    )


def _joined(
    above: ParsedLine,
    entry: ParsedLine,
    players: tuple[str, ...],
    names: set[str],
    notices: Notices,
) -> ParsedLine | None:
    """Return `above` and `entry` as one parsed line, or None if they are separate."""
    line = entry.line
    if line.after_gap or line.sender != above.line.sender or len(above.line.text) > limits.LINE:
        return None
    if above.key:
        separator = _header_separator(above, entry, names)
        if separator is None:
            return None
        if above.word == "note":
            notices.add(line, "read as more of the 'Note:' above it.")
        whole = replace(above.line, text=above.line.text + separator + line.text)
        return ParsedLine(whole, above.key, above.value + separator + line.text)
    if not _is_more_of_turn(above, entry, names):
        return None
    joined = parse_line(replace(above.line, text=f"{above.line.text} {line.text}"), players)
    return joined if joined.written or (joined.error and line.sender is None) else None


def _header_separator(above: ParsedLine, entry: ParsedLine, names: set[str]) -> str | None:
    """Return the text that joins a line to the header above it, or None if it is separate."""
    text, expects_more = entry.line.text, above.value.strip()[-1:] in ("", ";", ",")
    if above.word == "note":
        return " " if _is_more_of_note(entry, names) else None
    if above.word == "players":
        return " " if above.value.endswith(",") and not (entry.key or entry.is_turn) else None
    if above.word == "setup":
        return (
            " "
            if not entry.name and ((expects_more and entry.is_turn) or _CONTINUATION.match(text))
            else None
        )
    if above.word not in ("left", "final") or entry.word in ("left", "final", "note"):
        return None
    if (pair := _NAME_AND_VALUE.fullmatch(text)) and name_key(pair[1]) in names:
        is_listed = re.search(rf"(?<!\w){re.escape(pair[1])}(?!\w)", above.value, re.IGNORECASE)
        return None if is_listed else " " if expects_more else "; "
    if pair and expects_more and (entry.is_score_alone or not entry.is_turn):
        return " "
    return " " if _CONTINUATION.match(text) or text.isdigit() else None


def _is_more_of_note(entry: ParsedLine, names: set[str]) -> bool:
    if entry.key or (entry.number is not None and entry.is_turn):
        return False
    if not entry.is_turn:
        return any(map(str.isalpha, entry.line.text))
    if name_key(entry.name) in names or any(
        is_misspelling(entry.name, n) for n in names if entry.name
    ):
        has_figures = PLAY_LIKE.search(entry.line.text) or re.search(r"\d", entry.line.text)
        return bool(entry.error and not has_figures)
    # A readable turn with a new name stays a turn for now. The order of play decides later.
    return bool(entry.error) or not (entry.name or entry.line.sender)


def _is_more_of_turn(above: ParsedLine, entry: ParsedLine, names: set[str]) -> bool:
    text, top = entry.line.text, above.line.text
    if entry.key:
        return False
    is_nameless = not entry.name or bool(ACTION_START.match(text))
    if not above.written:
        is_begun = above.error or any(leading_names(top, tuple(names)))
        if is_begun and (is_nameless or not entry.written) and entry.number is None:
            return bool(
                ACTION_START.match(text) or _CONTINUATION.match(text) or starts_with_score(text)
            )
        if re.search(r"\[[^\]]*$|\b[a-z]\d\d?(?: across| down)?$", top, re.IGNORECASE):
            return is_nameless or bool(_CONTINUATION.match(text))
    if name_key(entry.name) in names and entry.written:
        return False
    if entry.written and entry.name.isalpha() and not entry.is_score_alone:
        return bool(re.fullmatch(r"\d+[.)]", top))  # even if the name is JD
    if not above.written:
        return bool(above.error and _CONTINUATION.match(text))
    if above.written.remark:
        return top.count("(") > top.count(")") and not entry.written
    if above.written.claimed is not None:
        is_total = re.fullmatch(r"\(?\d+\)?", text) and above.written.total is None
        return bool(is_total) and entry.line.sender is None
    if top.endswith(";") and is_nameless and ACTION_START.match(text):
        return True
    if top.casefold().endswith("swap") and is_valid_turn(f"swap {text}"):
        return True
    return bool(_CONTINUATION.match(text) or (is_nameless and starts_with_score(text)))
