"""Tests of the `rules` command: the lesson, questions in words, and the list of every rule."""

from functools import cache

import pytest
from ginnykub_cli.show import output, rules
from rich.console import Console

from ginnykub.app.rulebook.topics import TOPICS
from ginnykub.rules.breaches import RULES
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.rulings import RULINGS

QUESTIONS = {
    "can I take a joker back": "jokers",
    "does red count when I add to a run?": "red-and-blue",
    "what is an ace worth": "tile-values",
    "when does the game end": "ending",
    "how many tiles do I draw": "drawing",
    "can I swap if I can play": "must-lay",
    "how do I play": "how-to-play",
    "what does H8 mean": "notation",
    "jokr": "jokers",
    "is K A 2 allowed": "ace-in-a-run",
    "who goes first": "setting-up",
    "what does a blue square do": "red-and-blue",
    "can two sections touch": "sections",
    "what happens when the bag runs out": "empty-box",
    "do I get a bonus for using all my tiles": "last-tile-laid",
    "what if we tie": "winning",
    "can a set have two cards of the same suit": "melds",
    "how much is a queen worth": "tile-values",
    "can I make more than one play in a turn": "several-plays",
    "does a yellow square count again next turn": "used-squares",
    "where does the first word go": "first-play",
    "what does the star mean": "notation",
    "do I lose points for tiles left in my hand": "last-racks",
    "when am I allowed to pass": "passing",
    "how many tiles do we start with": "setting-up",
    "can a run go backwards": "runs",
    "does the centre square double my score": "start-squares",
    "can a joker be a card that is already on the table": "jokers",
    "how many points is a wild card": "tile-values",
    "what does green mean": "yellow-and-green",
    "can I play diagonally": "laying-tiles",
    "how many decks do four people need": "tiles",
    "if I extend a line do I score the old tiles too": "scoring-lines",
    "can I start a new group somewhere else on the board": "opening-a-section",
    "how do I exchange tiles": "swapping",
    "who wins": "winning",
    "do I have to play": "must-lay",
}
# A related topic comes first for these.
HARDER_QUESTIONS = {
    "can I put down just two tiles": "pairs",
    "do I have to play all the tiles I can": "must-lay",
    "what happens if I cover two red squares": "several-bonuses",
}


@pytest.mark.parametrize(("question", "topic"), HARDER_QUESTIONS.items())
def test_a_harder_question_has_its_topic_among_the_answers(app, question, topic):
    assert topic in [answer.topic for answer in app.rules.rule_book(question).answers]


@pytest.mark.parametrize(("question", "topic"), QUESTIONS.items())
def test_a_question_finds_its_topic_first_and_few_others(app, question, topic):
    answers = app.rules.rule_book(question).answers
    assert (answers[0].topic, len(answers) <= 3) == (topic, True)


def test_every_topic_is_found_by_its_title(app):
    for name, topic in TOPICS.items():
        assert app.rules.rule_book(topic.title).answers[0].topic == name


def test_the_lesson_fits_one_screen_with_the_prompt(run, monkeypatch):
    screen = Console(width=80, markup=False)
    for module in (output, rules):
        monkeypatch.setattr(module, "console", cache(lambda: screen))
    lines = run("rules").out.splitlines()
    assert (len(lines) <= 23, max(map(len, lines)) <= 80) == (True, True)
    assert "ginnykub rules --all" in lines[-1]
    assert any("The highest total wins." in line for line in lines)


def test_an_answer_tells_the_published_rule_from_the_ruling(run):
    shown = run("rules", *["can", "I", "take", "a", "joker", "back"]).out
    _, published, ruling = shown.strip().splitlines()
    assert published.startswith("  Published rule: A joker stands for one card")
    assert ruling.startswith("  Ruling: ") and ruling.endswith(RULINGS["joker-stays"])


def test_notation_tells_a_square_from_a_card(run):
    shown = run("rules", "notation").out
    assert "H8 is a square" in shown and "8H is a card" in shown
    assert "Published rule" not in shown


def test_the_full_list_has_every_ruling_house_rule_and_code(run):
    shown = run("rules", "--all").out
    assert [t for t in (*RULINGS.values(), *HOUSE_RULES.values(), *RULES) if t not in shown] == []
    assert {code for topic in TOPICS.values() for code in topic.codes} == set(RULES)
    assert "not both" in run("rules", "ace", "--all", status=2).err


@pytest.mark.parametrize(
    "question", ["what is the capital of France", "is there a time limit", "?"]
)
def test_a_question_with_no_answer_gets_a_short_reply(run, question):
    ran = run("rules", question, "--json", status=2)
    assert (ran.json["code"], len(ran.err) < 220) == ("not-found", True)
    assert "ginnykub rules --all" in ran.err


def test_json_lists_every_code_and_a_code_gives_only_its_rule(run):
    listed = [{"code": code, **rule._asdict()} for code, rule in RULES.items()]
    book = run("rules", "--json").json
    assert (book["rules"], book["house_rules"]) == (listed, HOUSE_RULES)
    assert run("rules", "off-board", "--json").json["rules"] == listed[:1]
    assert run("rules", "off-board").out.split()[:3] == ["off-board", "Published", "rule:"]
    assert HOUSE_RULES["high-ace"] in run("rules", "high-ace").out
    book = run("rules", "can I replace a joker", "--json").json
    assert (book["answers"][0]["topic"], book["rules"][0]["code"]) == ("jokers", "wrong-tile")
