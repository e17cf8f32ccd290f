"""What a newcomer is told: the page that teaches the game, and the words of a hint."""

import pytest

from ginnykub.analysis.results import Advice, Comparison, Hint
from ginnykub.web.hint_screen import hint_screen
from ginnykub.web.routes.lesson import PICTURES
from tests.helpers import text_of

RUN = Advice("H8 across 5H 6H 7H", 50, -79.2, 0.12, 5.8, {"H8": "5H", "I8": "6H", "J8": "7H"})


def test_the_lesson_is_one_tap_from_the_first_page_and_has_every_part(keeper, app):
    assert '<a class="button" href="/how-to-play">How to play</a>' in keeper.get("/").text
    page, parts = text_of(keeper.get("/how-to-play").text), app.rules.lesson()
    assert all(part.text[-30:] in page for part in parts)
    assert PICTURES.keys() <= {part.heading for part in parts}
    assert keeper.get("/how-to-play?game=no-such-game").status_code == 404


def test_the_referee_agrees_with_the_pictures(keeper):
    def judged(old, laid):
        body = {"board": "standard", "tiles": [*old.items()], "entry": {"tiles": [*laid.items()]}}
        return keeper.post("/api/drafts/table", json=body).json()

    for picture in (*PICTURES["Lines"], *PICTURES["Where"]):
        laid = picture.laid or dict(zip(("H8", "I8", "J8"), picture.row, strict=True))
        assert bool(judged(picture.old, laid)["findings"]) == picture.caption.startswith("Not")
    (scored,) = PICTURES["Colours"]
    assert scored.caption.endswith(f"= {judged(scored.old, scored.laid)['score']}")


@pytest.mark.parametrize(
    ("score", "parts", "why"),
    [
        (40, None, "Compared with the next best choice, it scores 10 points more."),
        (50, None, "No other choice is expected to do better by the end of the game."),
        (50, (0, 4, 0, 0), "Compared with the next best choice, it leaves the next player less"),
        (51, None, "Another turn scores 1 point more now, but this one should do at least as well"),
        (60, (-10, 1, 13, 0), "10 points more now, but this one keeps better tiles on your rack."),
    ],
)
def test_a_hint_says_what_to_do_and_why(score, parts, why):
    other = Advice("H8 across 7S 7D 7H", score, -83.0, 0.1, 5.8, {"H8": "7S"})
    comparison = parts and Comparison(RUN.play, other.play, 4, *parts)
    screen = hint_screen(Hint((RUN, other), "A reason.", "estimated", comparison))
    advice = screen.advice.replace("\ufe0e", "")
    assert advice == "Lay 5♥ on H8, 6♥ on I8 and 7♥ on J8, for 50 points."
    assert why in screen.why
    assert screen.options[1].note == "About 4 points worse in the end."
    assert "about 79 points behind" in screen.detail


@pytest.mark.parametrize(("play", "advice"), [("swap 2C *", "Swap 2♣ and ★."), ("pass", "Pass.")])
def test_a_hint_can_be_to_swap_or_to_pass(play, advice):
    screen = hint_screen(Hint((Advice(play, 0, 0, 0.5, 0, {}),), "A reason.", "proven", None))
    assert screen.advice.replace("\ufe0e", "") == advice
