"""Advice as people see it: in the terminal and in the report, and on turns that they name."""

import re
from pathlib import Path

import pytest

import ginnykub
from ginnykub.analysis.results import Comparison, Hint, LineTurn
from ginnykub.errors import BadInputError, IllegalTurnError
from tests.helpers import SLIP, text_of
from tests.reviews import FINISHED, QUICK, option, replace_search

BEST, PLAYED = "K8 across 8H", "H8 across (5H 6H 7H) 8H 9H"
GAINS = Comparison(BEST, PLAYED, gap=27.5, now=-9.0, reply=20.04, kept=10.04, rest=6.42)
FAULT = {"grade": "mistake", "loss": 27.5, "best": BEST, "causes": ("opening",)}
ESTIMATED = FAULT | {
    "reason": "It opens [red]<b>A1.",
    "comparison": GAINS,
    "options": (option(BEST, 40.0), option(PLAYED, 12.5)),
}
LINE = (LineTurn("North", BEST, 26, {}), LineTurn("South", "L8 across 9H", 35, {}))
PROVEN = FAULT | {
    "certainty": "proven",
    "loss_error": 0.0,
    "options": (
        option(BEST, 40.0, error=0.0, line=LINE, line_draw="9H", line_margin=41),
        option("K8 down 8H", 20.0, error=0.0, line=(LineTurn("North", "not shown", 0, {}),)),
        option(PLAYED, 12.5, error=0.0, line=(LineTurn("North", PLAYED, 35, {}),), line_margin=-3),
    ),
}
PARTIAL = ESTIMATED | {"rack_known": False, "at_least": True}


@pytest.fixture
def shown(run, monkeypatch):
    """Return a function that runs a command on a game and returns the text that it shows.

    The search is replaced, and the review of turn 3 has the fields in `third`.
    """

    def shown(third, *words, typed=""):
        replace_search(monkeypatch, {3: third})
        Path("game.txt").write_text(FINISHED)
        text = run(words[0], "game.txt", "--effort", "quick", *words[1:], typed=typed).out
        if words[0] == "report":
            page = Path(words[-1]).read_text(encoding="utf-8")
            text = text_of(page).translate(str.maketrans("♣♦♥♠", "CDHS", "\ufe0e"))
        return " ".join(text.replace("─", "").split())

    return shown


IN_FULL = pytest.mark.parametrize("words", [("analyze", "--turn", 3), ("report", "-o", "a.html")])


@IN_FULL
def test_the_parts_of_a_gap_add_up_as_shown(shown, words):
    text = shown(ESTIMATED, *words)
    parts = "Points now Next player's reply Tiles kept Later turns In all"
    assert f"{parts} -9.0 +20.0 +10.0 +6.5 +27.5" in text
    assert "losing 27.5 points (give or take 0.6)" in text and "It opens [red]<b>A1." in text


@IN_FULL
def test_a_proof_shows_its_lines_and_no_error(shown, words):
    text = shown(PROVEN, *words)
    assert "if the last tile of the box is 9H, ends at +41 for North" in text
    assert re.search("North:? K8 across 8H( =)? 26 South:? L8 across 9H( =)? 35", text)
    assert "The turn played, then best play, ends at -3 for North" in text
    assert "losing 27.5 points (proven)" in text and "+40.0 exact" in text
    assert "±0.0" not in text and "not shown" not in text


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        (["analyze"], ["≥28 mistake", "losing at least 27.5", "North 100% of 1 at least 28"]),
        (["analyze", "--turn", 3], ["losing at least 27.5"]),
        (["quiz"], ["losing at least 27.5"]),
        (["report", "-o", "a.html"], ["costs at least 28", "lost at least 28", "losing at least"]),
    ],
)
def test_a_fault_on_part_of_a_rack_is_a_lower_bound_everywhere(shown, words, phrases):
    text = shown(PARTIAL, *words, typed="skip")
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize(
    ("third", "headings"),
    [
        (ESTIMATED, "Score Loss Grade Win 1"),
        (ESTIMATED | {"top_score": 44, "luck": 3.0}, "Score Top Loss Grade Win Draw luck 1"),
    ],
)
def test_a_review_explains_the_columns_that_it_shows_and_no_others(shown, third, headings):
    text = shown(third, "analyze")
    assert headings in text
    for column in ("Top", "Loss", "Grade", "Win", "Draw luck"):
        assert (f"{column}: " in text) == (column in headings)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (PROVEN | {"loss": 1.0}, "within 1 point of the best turn (proven)"),
        (ESTIMATED | {"loss": 2.3}, "within about 3 points of the best turn It"),
        (ESTIMATED | {"loss": 2.3, "at_least": True}, "3 points of the best turn that was found"),
    ],
)
def test_a_best_turn_is_never_said_to_be_losing(shown, fields, words):
    text = shown(fields | {"grade": "best"}, "analyze", "--turn", 3)
    assert words in text and "losing" not in text


def test_the_margin_is_shown_as_skill_and_luck(shown):
    text = shown(ESTIMATED, "analyze")
    assert "Skill Luck Final margin North -28 +78 +50 South +28 -78 -50" in text
    assert "Win: the player's chance" in text and "Luck: the rest of" in text
    assert "margin +50 = skill -28 and luck +78" in shown(ESTIMATED, "report", "-o", "a.html")
    game = ginnykub.parse_record(FINISHED)
    chart = game.figures(game.analyze())["luck"]
    assert [list(series.x) for series in chart.data] == [[-28, 28], [78, -78], [50, -50]]


def test_a_best_turn_that_gives_up_points_is_explained(shown):
    text = shown({"top_score": 105, "reason": "It keeps the joker."}, "analyze")
    assert "Turn 3, North: best It keeps the joker." in text


def test_a_quiz_explains_as_a_review_does(shown):
    assert shown(ESTIMATED, "analyze", "--turn", 3) in shown(ESTIMATED, "quiz", typed="skip")


def test_tried_turns_are_weighed_once_each_and_never_cached(run, monkeypatch):
    searched = replace_search(monkeypatch)
    run("import", "-", typed=FINISHED)
    words = ("analyze", "last", "--turn", 3, *QUICK)
    tries = ("--try", BEST, "--try", "h8 a 5h 6h 7h 8h", "--try", PLAYED)
    text = run(*words, *tries).out
    assert re.findall(r"Tried: (.*)\n(.*)", text) == [
        ("option 26", "It lays 1."),
        ("option 35", "It lays 2."),
    ]
    assert "tried" not in run(*words).out
    assert "tried" in run(*words, *tries).out
    assert searched == [3, 3, 3]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--try", BEST], "--turn"),
        (["--turn", 3, "--try", "nonsense"], "not a play"),
        (["--turn", 3, "--try", "swap 2"], "Name the tiles"),
        (["--turn", 3, "--try", "K8 across 9H"], "run"),
        (["--turn", 2, "--try", BEST], "known to be on the rack: 7D 7S"),
    ],
)
def test_a_try_that_cannot_be_made_is_refused(run, words, message):
    run("import", "-", typed=SLIP)
    assert message in run("analyze", "last", *QUICK, *words, status=2).err


def test_nothing_is_tried_on_a_board_that_is_not_known(run):
    run("import", "-", typed="North ? = 30\nSouth [8H] ? = 20")
    ran = run("analyze", "last", *QUICK, "--turn", 2, "--try", BEST, status=2)
    assert "board are not known" in ran.err


def test_the_library_reviews_one_turn_with_tries(monkeypatch):
    replace_search(monkeypatch)
    game = ginnykub.parse_record(FINISHED)
    review = game.analyze(turn=3, tries=[BEST])
    assert [[each.named for each in turn.options] for turn in review.turns] == [[False, True]]
    with pytest.raises(IllegalTurnError):
        game.analyze(turn=3, tries="pass")
    with pytest.raises(BadInputError, match="tries"):
        game.analyze(turn=3, tries=[3])
    with pytest.raises(BadInputError, match="one turn"):
        game.report(review)


def test_a_hint_gives_its_reason_and_weighs_a_named_turn(run, log, monkeypatch):
    def counsel(players, view, effort, seed, named=()):
        tried = [option("swap", named=True, reason=f"It swaps {len(n.swapped)}.") for n in named]
        return Hint((option(BEST), *tried), "It keeps the joker.", "estimated", GAINS)

    monkeypatch.setattr("ginnykub.analysis.practice.hint_from_search", counsel)
    words = ("play", "--players", "North,South", "--seed", 2, "--rules", "free-swap")
    text = run(*words, typed="hint\nHint swap all\nhint A1 across 2C\n", status=None).out
    counts = [text.count(each) for each in ("keeps the joker", "In all", "It swaps 8.", "Refused")]
    assert counts == [2, 2, 1, 1]
    types = [event.type for event in log.rows_of("last").whole_game().events]
    assert (types.count("hint-given"), types.count("tiles-swapped")) == (2, 0)
