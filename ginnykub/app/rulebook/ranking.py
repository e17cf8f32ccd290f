"""Ranks short texts against a question in everyday words, using the BM25 formula."""

import re
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from math import log

_FILLER = """
a about allow allowed am an and are as at be by can could do does for from get happen happens
has have how i if in into is it its just let legal many may me much my of ok okay on or our
please rule rules s should so t than that the their them then there they this to us use was we
what when which will with work works would you your
"""
# Each word on a line is taken to mean the first.
_SYNONYMS = """
add extend lengthen
across cross
box bag pool stock pile
centre center middle
colour color coloured colored
draw drawn drew
end finish over
joker wild wildcard blank
lay laid put place
rack hand
score point count
start begin beginning
swap exchange trade
take taken
win won
worth value cost
write written
"""
_OBLIGATION = re.compile(r"\b(?:have|has|having) to\b", re.IGNORECASE)  # These mean "must".
_SATURATION = 1.2  # This is BM25's k1: how soon more uses of a word stop adding to a score.
_LENGTH_PENALTY = 0.5  # This is BM25's b.
_LEAST_COVERAGE = 0.35  # A match needs this share of a question, with rare words counting most.
_LEAST_SHARE_OF_BEST = 0.7


def _stem(word: str) -> str:
    """Strip a word's ending, so that `swap` matches `swapping` and `score` matches `scoring`."""
    word = re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", word)


_IGNORED = frozenset(_FILLER.split())
_MEANINGS = {
    _stem(word): _stem(words[0])
    for words in map(str.split, _SYNONYMS.splitlines())
    for word in words
}


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def terms_of(text: str) -> list[str]:
    """Return the words that carry a text's meaning, without endings and with synonyms merged."""
    words = words_of(_OBLIGATION.sub("must", text))
    stems = (_stem(word) for word in words if word not in _IGNORED)
    return [_MEANINGS.get(stem, stem) for stem in stems]


class Index:
    """Some texts by name, ready to be searched."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._counts = {name: Counter(terms_of(text)) for name, text in texts.items()}
        self._texts_with = Counter(term for counts in self._counts.values() for term in counts)
        self._usual_length = sum(counts.total() for counts in self._counts.values()) / len(texts)

    def search(self, question: str) -> list[str]:
        """Return the names of the texts that match a question well, best first."""
        weights = {term: self._rarity(term) for term in map(self._respelt, terms_of(question))}
        needed = _LEAST_COVERAGE * sum(weights.values())
        scores = {
            name: self._score(counts, weights)
            for name, counts in self._counts.items()
            if sum(weight for term, weight in weights.items() if term in counts) > needed
        }
        ranked = sorted(scores, key=lambda name: -scores[name])
        return [name for name in ranked if scores[name] >= _LEAST_SHARE_OF_BEST * scores[ranked[0]]]

    def _respelt(self, term: str) -> str:
        return next(iter(get_close_matches(term, self._texts_with, n=1, cutoff=0.87)), term)

    def _rarity(self, term: str) -> float:
        texts = max(self._texts_with[term], 1)
        return log(1 + (len(self._counts) - texts + 0.5) / (texts + 0.5))

    def _score(self, counts: Counter[str], weights: Mapping[str, float]) -> float:
        length = 1 + _LENGTH_PENALTY * (counts.total() / self._usual_length - 1)
        return sum(
            weight * counts[term] / (counts[term] + _SATURATION * length)
            for term, weight in weights.items()
        )
