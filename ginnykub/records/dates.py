"""Reading a `Date:` header as a day, for sorting and filtering. The header is kept as typed."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

_ISO = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th|\.)?"
_NO_YEAR = rf"(?i)(?<!\w)(?:{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH})(?!\w)(?!,? [0-9]{{4}})"


def has_date_with_no_year(text: str) -> bool:
    """Return whether a text names a day and a month but no year, as `Friday, Dec 20` does."""
    return re.search(_NO_YEAR, text) is not None


@lru_cache(maxsize=4096)
def read_date(text: str) -> date | None:
    """Return the date in a text, or None if there is none or it is ambiguous, as 01/02/2026 is."""
    if not text:
        return None
    if _ISO.fullmatch(text):  # nearly all dates have this form, and `strptime` is slow
        with suppress(ValueError):
            return date.fromisoformat(text)
    words = " ".join(re.split(r"[\s./,-]+|(?<=\d)T", text.strip())[:3])
    days = set()
    for form in _FORMS:
        with suppress(ValueError):
            days.add(datetime.strptime(words, form).date())
    return days.pop() if len(days) == 1 else None
