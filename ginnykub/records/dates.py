"""The `Date:` header as a day. It is kept as typed; this is only for sorting and filtering."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

_ISO = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


@lru_cache(maxsize=4096)
def read_date(text: str) -> date | None:
    """None unless exactly one day fits: 01/02/2026 could be either of two."""
    if _ISO.fullmatch(text):  # nearly all are, and `strptime` is slow
        with suppress(ValueError):
            return date.fromisoformat(text)
    words = " ".join(re.split(r"[\s./,-]+|(?<=\d)T", text.strip())[:3])
    days = set()
    for form in _FORMS if text else ():
        with suppress(ValueError):
            days.add(datetime.strptime(words, form).date())
    return days.pop() if len(days) == 1 else None
