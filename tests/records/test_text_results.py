"""Typed lists of results: no field becomes part of a name, and no player is dropped in silence."""

import pytest

from ginnykub.errors import RecordError, UnclearError
from tests.records.test_text_forms import notices, parsed

FIRST, SECOND = {"North": 412, "South": 388}, {"South": 447, "North": 392}


def finals(text, *read_as):
    games = [each.game for each in parsed(text, *read_as)]
    return [dict(zip(g.heading.players, g.record.ending.final, strict=True)) for g in games]


def two_games(form):
    return form.format("North 412", "South 388", 1) + form.format("South 447", "North 392", 2)


@pytest.mark.parametrize(
    ("form", "notice"),
    [
        ("2026-10-1{2}: 1st {0}, 2nd {1}\n", "places are left out"),
        ("2026-10-1{2}: 1. {0}, 2. {1}\n", "places are left out"),
        ("1st {0}\n2nd {1}\n\n", "places are left out"),
        ("2026-10-1{2} : {2} : {0}, {1}\n", "kept as a note"),
        ("2026-10-1{2} | Club | {0}, {1}\n", "kept as a note"),
        ("2026-10-1{2} - Club - {0}, {1}\n", "kept as a note"),
        ("Dec 2{2}: {0}, {1}\n", "has no year"),
        ("Dec 2{2} {0}, {1}\n", "has no year"),
        ("Friday, Dec 2{2}\n{0}\n{1}\n\n", "has no year"),
    ],
)
def test_a_field_that_is_set_apart_gets_a_notice(form, notice):
    assert finals(two_games(form)) == [FIRST, SECOND]
    assert notice in notices(two_games(form))


@pytest.mark.parametrize(
    ("form", "answer"),
    [
        ("Friday {0}, {1}\n", "same-player"),
        ("{0} beat {1}\n", "same-player"),
        ("winner {0}, loser {1}\n", "same-player"),
        ("First {0}, Second {1}\n", "same-player"),
        ("{0}, {1}, table {2}\n", "label"),
        ("Evening {2} {0}, {1}\n", "label"),
        ("{0}\n{1}\nTotal: 80{2}\n\n", "label"),
    ],
)
def test_a_field_that_could_be_a_name_is_a_question(form, answer):
    with pytest.raises(UnclearError):
        parsed(two_games(form))
    assert finals(two_games(form), answer) == [FIRST, SECOND]


@pytest.mark.parametrize("name", ["Mano", "Max", "Total", "Jan", "Table"])
@pytest.mark.parametrize("form", ["{} 412\nSouth 388\nEast 300", "{}: 412, South: 388, East: 300"])
def test_a_player_may_have_a_label_for_a_name(name, form):
    assert finals(form.format(name), "player") == [{name: 412, "South": 388, "East": 300}]


def test_a_label_with_scores_of_its_own_is_a_question():
    text = "Jan 41\nSouth 38\nEast 30\nJan 21\nSouth 8\nEast 33"
    with pytest.raises(UnclearError, match="'Jan' a player"):
        parsed(text)
    assert parsed(text, "player")[0].game.audit.judge.totals == (62, 46, 63)


@pytest.mark.parametrize("title", ["Evening: {}", "Evening {}"])
def test_an_opening_header_that_comes_again_may_start_a_game(title):
    text = "".join(f"{title.format(n)}\nNorth ? = 44\nSouth ? = 61\n\n" for n in (1, 2))
    with pytest.raises(UnclearError, match="Evening"):
        parsed(text)
    assert [len(parsed(text, word)) for word in ("one-game", "two-games")] == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "North 412, South 388\nDec 21: North 350 (1st), South 301 (2nd)",
        "North 412, South 388\n2026-10-19: East 4o1; North 350; South 301",
        "1st North ? = 44\n2nd South ? = 61",
    ],
)
def test_a_line_that_is_not_understood_is_refused(text):
    with pytest.raises(RecordError):
        parsed(text)
