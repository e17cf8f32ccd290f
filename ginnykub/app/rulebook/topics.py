"""Looking up rules by a finding's code, a rule's name or everyday words."""

import re

from ginnykub.rules.breaches import RULES
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.rulings import rulings_under

_SYNONYMS = {
    "bag": "box",
    "center": "centre",
    "cross": "across",
    "exchange": "swap",
    "point": "score",
    "points": "score",
    "wild": "joker",
}
_TEXTS = {
    **{code: f"{code} {rule.published} {rule.ruling}" for code, rule in RULES.items()},
    **{name: f"{name} {effect} house rule" for name, effect in HOUSE_RULES.items()},
}


def rules_about(topic: str) -> list[str]:
    """Return the finding codes and house rules that match a search.

    An exact code or name wins. Otherwise a rule matches if its text has every word of the search.
    """
    words = re.findall(r"[^\W_]+", topic.casefold())
    name = "-".join(words)
    if named := [key for key in _TEXTS if name == key or name in rulings_under(key)]:
        return named
    wanted = {_stem(_SYNONYMS.get(word, word)) for word in words}
    return [key for key, text in _TEXTS.items() if wanted and wanted <= _stems(text)]


def _stems(text: str) -> set[str]:
    return set(map(_stem, re.findall(r"\w+", text.casefold())))


def _stem(word: str) -> str:
    """Strip a word's ending, so that `swap` matches `swapping` and `score` matches `scoring`."""
    word = re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", word)
