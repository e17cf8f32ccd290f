"""Answers questions about the rules."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from ginnykub.app.access import Jobs
from ginnykub.app.rulebook.lesson import LESSON, LessonPart
from ginnykub.app.rulebook.ranking import Index, terms_of, words_of
from ginnykub.app.rulebook.topics import TOPICS
from ginnykub.errors import NotFoundError
from ginnykub.rules.breaches import RULES
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.rulings import RULINGS, rulings_under

_MOST_ANSWERS = 3
# This has the text of each finding's code and of each house rule.
_ENTRIES = {
    **{code: f"{code} {rule.published} {rule.ruling}" for code, rule in RULES.items()},
    **{name: f"{name} {effect} house rule" for name, effect in HOUSE_RULES.items()},
}


@dataclass(frozen=True)
class RuleAnswer:
    """One topic of the rules, with what is published kept apart from what this project decided."""

    topic: str
    title: str
    published: str
    ruling: str
    house_rules: dict[str, str]
    notes: tuple[str, ...]
    codes: tuple[str, ...]


@dataclass(frozen=True)
class RuleBook:
    """The rules behind some findings, some house rules, and the topics that answer a question."""

    rules: tuple[dict[str, str], ...]  # Each has the keys "code", "published" and "ruling".
    house_rules: dict[str, str]
    answers: tuple[RuleAnswer, ...] = ()  # The best match is first.


class RuleJobs(Jobs):
    """The jobs that explain the rules."""

    def lesson(self) -> tuple[LessonPart, ...]:
        """Return the published rules in a few short paragraphs, for someone new to the game."""
        return LESSON

    def rule_book(self, question: str | None = None) -> RuleBook:
        """Return the rules that a code, a name or a question in words asks for, or else all rules.

        A finding's code, a house rule's name or a ruling's name gives just that entry, with no
        `answers`. A question that nothing matches raises `NotFoundError`.
        """
        if not question:
            return _book(_ENTRIES, tuple(map(_answer, TOPICS)))
        name = "-".join(words_of(question))
        if named := [key for key in _ENTRIES if name == key or name in rulings_under(key)]:
            return _book(named)
        topics = [name] if name in TOPICS else _search(question)
        if not topics:
            guesses = get_close_matches(name, [*_ENTRIES, *TOPICS], n=1, cutoff=0.8)
            hint = "".join(f" Did you mean {guess}?" for guess in guesses)
            raise NotFoundError(f"There is no rule about {question!r}.{hint}")
        answers = tuple(map(_answer, topics))
        cited = [key for answer in answers for key in (*answer.codes, *answer.house_rules)]
        return _book(_entries_with_every_word(question) or cited, answers)


def _book(keys: Collection[str], answers: tuple[RuleAnswer, ...] = ()) -> RuleBook:
    rules = tuple({"code": code, **rule._asdict()} for code, rule in RULES.items() if code in keys)
    house = {name: effect for name, effect in HOUSE_RULES.items() if name in keys}
    return RuleBook(rules, house, answers)


def _entries_with_every_word(question: str) -> list[str]:
    wanted = set(terms_of(question))
    return [key for key, text in _ENTRIES.items() if wanted <= set(terms_of(text))]


def _answer(name: str) -> RuleAnswer:
    topic = TOPICS[name]
    return RuleAnswer(
        topic=name,
        title=topic.title,
        published=topic.published,
        ruling=" ".join(RULINGS[ruling] for ruling in topic.rulings),
        house_rules={rule: HOUSE_RULES[rule] for rule in topic.house_rules},
        notes=topic.notes,
        codes=topic.codes,
    )


def _search(question: str) -> list[str]:
    """Return the topics that match a question, starting with any whose title says the same."""
    titled = [name for name, topic in TOPICS.items() if terms_of(topic.title) == terms_of(question)]
    return list(dict.fromkeys([*titled, *_index().search(question)]))[:_MOST_ANSWERS]


@cache
def _index() -> Index:
    return Index({name: _searched_text(name) for name in TOPICS})


def _searched_text(name: str) -> str:
    """Return the words by which a topic is found. Its title and keywords count twice."""
    answer = _answer(name)
    texts = [answer.published, answer.ruling, *answer.notes]
    return " ".join([*texts, *[answer.title, TOPICS[name].keywords] * 2])
