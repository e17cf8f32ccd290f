"""Taking the time stamps and the senders off the lines of a record copied from a chat."""

import re

from ginnykub.records.formats.score_lists import score_list
from ginnykub.records.formats.text_lines import (
    KEYWORDS,
    NUMBERED,
    TextLine,
    entry_of,
    is_turn,
    key_of,
    unmarked,
)
from ginnykub.records.formats.written_turns import starts_with_score

_HALF = r"(?:[ap]\.? ?m\b\.?|uhr\b|h\b|vorm\.|nachm\.|ÖÖ|ÖS|[صم])"
_HALF_BEFORE = r"(?:(?:[上下中]午|晚上|凌晨|午[前後]|오[전후]|klo|kl\.?|at|um|à|a las|às|в) ?)?"
_CLOCK = rf"{_HALF_BEFORE}\d{{1,2}}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?{_HALF})?(?:Z\b| ?[+-]\d\d:?\d\d)?"
_DOTTED = rf"{_HALF_BEFORE}\d{{1,2}}(?:\.| ?h ?)\d\d(?:\.\d\d)?(?: ?{_HALF})?"
_MONTH = r"[^\W\d]{3,10}\.?"
_DIGITS = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}(?:\.| г\.)?|\d{1,2}/\d{1,2}|\d{4}年\d+月\d+日"
_NAMED_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = (
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},? )?(?P<day>{_DIGITS}"
    rf"|\d{{1,2}}\.?[ -]{_MONTH}[ -]\d{{2,4}}|\d{{1,2}} {_NAMED_MONTH}"
    rf"|{_NAMED_MONTH} \d{{1,2}}(?:st|nd|rd|th)?(?:,? \d{{4}})?"
    r"|today|yesterday|heute|gestern|aujourd.hui|hier|hoy|ayer|hoje|ontem|сегодня|вчера)"
)
_WHEN = (
    rf"(?:{_DAY}(?:[,،]? |T))?(?:{_CLOCK}|(?(day){_DOTTED}|\d{{1,2}}\.\d\d ?{_HALF}))"
    rf"(?:,? (?P<later>{_DIGITS}))?"
)
# These two are slow to compile, so that is left until a text may be a chat.
_STAMP = rf"(?i)[\[(]?{_WHEN}(?:[\])]|(?= |$)|:(?= ))(?: ?[-–—|] )?:? ?"
_HEAD = rf"(?i)(?P<name>[^:\[\]=]{{1,60}}?)(?:,| [-–—·•])? [\[(]?{_WHEN}[\])]?(?::(?P<text>.*))?"
_ANY_HEAD = re.compile(r"(?P<name>[^:=]{1,60}?) — [^:=]{1,30} \d{1,2}:\d\d(?: ?[AP]M)?")
_SENDER = re.compile(r"<[ @+%~&]?([^<>\s]{1,60})> ?|(?:~ ?)?([^:：]{1,60}?) ?[:：](?: |$|(?=\D))")
_QUOTED_HEAD = re.compile(r"> ([^:]{1,60}):")
_ENVELOPE = re.compile(r"(?:From|Type|Sent|Received|Conversation): ")
_EDITED = re.compile(r" ?(?:<[^<>]{8,60}>|\(edited\))$")
_UNSEEN = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2068\u2069"))


def without_stamps(lines: list[TextLine]) -> list[TextLine]:
    """Return the messages with their senders, or `lines` itself if no stamp has a turn."""
    said: list[TextLine] = []
    sender: str | None = None
    day, stamped_turns, heads, is_first = "", 0, 0, False
    is_signal = any(line.text.startswith("Type: ") for line in lines[:9]) and any(
        line.text.startswith("Sent: ") for line in lines[:9]
    )
    for line in lines:
        spaced = line.text.translate(_UNSEEN)
        text = " ".join(spaced.split())
        if is_signal and _ENVELOPE.match(text):
            if text.startswith("From: "):
                sender, is_first = text[6:].partition(" (")[0], True
            continue
        if stamp := re.match(_STAMP, text) or re.match(_STAMP, unmarked(text)):
            day, is_first = stamp["day"] or stamp["later"] or day, True
            text = stamp.string[stamp.end() :]
            if not text:  # the name, if it is another, stands on the line above
                above = said[-1] if said and said[-1].number == line.number - 1 else None
                sender = said.pop().text if above and _is_name(above.text) else sender or ""
                continue
            if spaced.count("\t") > 1:
                text = ": ".join(spaced.split("\t", 2)[1:]).lstrip("@+")
            sender, text = _split_sender(text)
            if not sender and stamp[0][0] == "[" and stamp["day"] and _is_name(text):
                sender, text = text, ""
        elif head := _head(text):
            name, text, stamped_day = head
            sender, day, is_first, heads = name, stamped_day or day, True, heads + 1
        elif text[:1] == "<" and all(found := _split_sender(text)):
            (sender, text), is_first = found, True
        if sender is None:
            said.append(line)
        elif text := _EDITED.sub("", text) or text:
            said.append(TextLine(line.number, text, line.after_gap and not is_first, sender, day))
            stamped_turns += is_first and stamped_turns < 2 and _may_be_turn(text)
            is_first = False
    return said if stamped_turns > (1 if heads else 0) else lines


def _head(text: str) -> tuple[str, str, str] | None:
    """Return the sender, any text and the day, if a line has a name before its time."""
    if head := re.fullmatch(_HEAD, text):
        name, said = head["name"], (head["text"] or "").strip()
        if _is_name(name) and not starts_with_score(name.rpartition(" ")[2]):
            return name.partition(" — ")[0], said, head["day"] or head["later"] or ""
    if (head := _ANY_HEAD.fullmatch(text) or _QUOTED_HEAD.fullmatch(text)) and _is_name(head[1]):
        return head[1], "", ""
    return None


def _split_sender(text: str) -> tuple[str, str]:
    found = _SENDER.match(text)
    if not found or key_of(text) in KEYWORDS or is_turn(found[2] or ""):
        return "", text
    return found[1] or found[2], text[found.end() :]


def _is_name(text: str) -> bool:
    if len(text.split()) > 6 or key_of(text) or NUMBERED.match(text):
        return False
    return text[:1].isalpha() and not _may_be_turn(text) and text[-1] not in "!?"


def _may_be_turn(text: str) -> bool:
    line = TextLine(0, text)
    return entry_of(line, ()).is_turn or bool((found := score_list(line)) and found.pairs[1:])
