"""Removing the time stamps and the senders from the lines of a record copied from a chat."""

import re

from ginnykub.records.formats.score_lists import read_score_list
from ginnykub.records.formats.text_lines import (
    KEYWORDS,
    NUMBERED,
    TextLine,
    header_key,
    is_turn,
    parse_line,
    without_bullet,
)
from ginnykub.records.formats.written_turns import starts_with_score

_AM_PM = r"(?:[ap]\.? ?m\b\.?|uhr\b|h\b|vorm\.|nachm\.|ÖÖ|ÖS|[صم])"
_TIME_PREFIX = r"(?:(?:[上下中]午|晚上|凌晨|午[前後]|오[전후]|klo|kl\.?|at|um|à|a las|às|в) ?)?"
_CLOCK = (
    rf"{_TIME_PREFIX}\d{{1,2}}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?{_AM_PM})?(?:Z\b| ?[+-]\d\d:?\d\d)?"
)
_DOTTED_CLOCK = rf"{_TIME_PREFIX}\d{{1,2}}(?:\.| ?h ?)\d\d(?:\.\d\d)?(?: ?{_AM_PM})?"
_MONTH = r"[^\W\d]{3,10}\.?"
_NUMERIC_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}(?:\.| г\.)?|\d{1,2}/\d{1,2}|\d{4}年\d+月\d+日"
_NAMED_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = (
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},? )?(?P<day>{_NUMERIC_DATE}"
    rf"|\d{{1,2}}\.?[ -]{_MONTH}[ -]\d{{2,4}}|\d{{1,2}} {_NAMED_MONTH}"
    rf"|{_NAMED_MONTH} \d{{1,2}}(?:st|nd|rd|th)?(?:,? \d{{4}})?"
    r"|today|yesterday|heute|gestern|aujourd.hui|hier|hoy|ayer|hoje|ontem|сегодня|вчера)"
)
_WHEN = (
    rf"(?:{_DAY}(?:[,،]? |T))?(?:{_CLOCK}|(?(day){_DOTTED_CLOCK}|\d{{1,2}}\.\d\d ?{_AM_PM}))"
    rf"(?:,? (?P<later>{_NUMERIC_DATE}))?"
)
# These two are slow to compile, so that is left until a text may be a chat.
_STAMP = rf"(?i)[\[(]?{_WHEN}(?:[\])]|(?= |$)|:(?= ))(?: ?[-–—|] )?:? ?"
_NAME_THEN_TIME = (
    rf"(?i)(?P<name>[^:\[\]=]{{1,60}}?)(?:,| [-–—·•])? [\[(]?{_WHEN}[\])]?(?::(?P<text>.*))?"
)
_NAME_THEN_ANY_TIME = re.compile(r"(?P<name>[^:=]{1,60}?) — [^:=]{1,30} \d{1,2}:\d\d(?: ?[AP]M)?")
_SENDER = re.compile(r"<[ @+%~&]?([^<>\s]{1,60})> ?|(?:~ ?)?([^:：]{1,60}?) ?[:：](?: |$|(?=\D))")
_QUOTED_NAME = re.compile(r"> ([^:]{1,60}):")
_SIGNAL_FIELD = re.compile(r"(?:From|Type|Sent|Received|Conversation): ")
_EDITED = re.compile(r" ?(?:<[^<>]{8,60}>|\(edited\))$")
_DIRECTION_CONTROLS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2068\u2069"))


def without_stamps(lines: list[TextLine]) -> list[TextLine]:
    """Return the messages of a chat, with each time stamp moved into `sender` and `day`.

    If too few stamped messages look like turns, the text is not a chat, and `lines` itself is
    returned.
    """
    messages: list[TextLine] = []
    sender: str | None = None
    day, stamped_turns, heads, is_first = "", 0, 0, False
    is_signal = any(line.text.startswith("Type: ") for line in lines[:9]) and any(
        line.text.startswith("Sent: ") for line in lines[:9]
    )
    for line in lines:
        spaced = line.text.translate(_DIRECTION_CONTROLS)
        text = " ".join(spaced.split())
        if is_signal and _SIGNAL_FIELD.match(text):
            if text.startswith("From: "):
                sender, is_first = text[6:].partition(" (")[0], True
            continue
        if stamp := re.match(_STAMP, text) or re.match(_STAMP, without_bullet(text)):
            day, is_first = stamp["day"] or stamp["later"] or day, True
            text = stamp.string[stamp.end() :]
            if not text:  # a stamp by itself may have a new sender's name on the line above
                above = (
                    messages[-1] if messages and messages[-1].number == line.number - 1 else None
                )
                sender = messages.pop().text if above and _is_name(above.text) else sender or ""
                continue
            if spaced.count("\t") > 1:
                text = ": ".join(spaced.split("\t", 2)[1:]).lstrip("@+")
            sender, text = _split_sender(text)
            if not sender and stamp[0][0] == "[" and stamp["day"] and _is_name(text):
                sender, text = text, ""
        elif head := _read_name_then_time(text):
            name, text, stamped_day = head
            sender, day, is_first, heads = name, stamped_day or day, True, heads + 1
        elif text[:1] == "<" and all(found := _split_sender(text)):
            (sender, text), is_first = found, True
        if sender is None:
            messages.append(line)
        elif text := _EDITED.sub("", text) or text:
            messages.append(
                TextLine(line.number, text, line.after_gap and not is_first, sender, day)
            )
            stamped_turns += is_first and stamped_turns < 2 and _may_be_turn(text)
            is_first = False
    return messages if stamped_turns > (1 if heads else 0) else lines


def _read_name_then_time(text: str) -> tuple[str, str, str] | None:
    """Return the sender, message and day of a line such as `North, 8:11 PM`, or else None."""
    if head := re.fullmatch(_NAME_THEN_TIME, text):
        name, message = head["name"], (head["text"] or "").strip()
        if _is_name(name) and not starts_with_score(name.rpartition(" ")[2]):
            return name.partition(" — ")[0], message, head["day"] or head["later"] or ""
    head = _NAME_THEN_ANY_TIME.fullmatch(text) or _QUOTED_NAME.fullmatch(text)
    return (head[1], "", "") if head and _is_name(head[1]) else None


def _split_sender(text: str) -> tuple[str, str]:
    """Split `North: text` or `<North> text` into the sender, which may be empty, and the text."""
    found = _SENDER.match(text)
    if not found or header_key(text) in KEYWORDS or is_turn(found[2] or ""):
        return "", text
    return found[1] or found[2], text[found.end() :]


def _is_name(text: str) -> bool:
    if len(text.split()) > 6 or header_key(text) or NUMBERED.match(text):
        return False
    return text[:1].isalpha() and not _may_be_turn(text) and text[-1] not in "!?"


def _may_be_turn(text: str) -> bool:
    line = TextLine(0, text)
    return parse_line(line, ()).is_turn or bool(
        (found := read_score_list(line)) and found.pairs[1:]
    )
