from datetime import date

import pytest
from hypothesis import given, strategies as st

from ginnykub.records.names import name_key
from ginnykub.reporting.names import game_file, labels_for, player_file

names = st.lists(st.text("aAb -./रिीש", min_size=1, max_size=30), min_size=2, max_size=6)
alike = st.builds(lambda start, ends: [start + end for end in ends], st.text("ab "), names)


@given(alike, st.integers(6, 18))
def test_different_names_get_different_labels(some, most):
    assert len(set(labels_for(some, most).values())) == len(set(some))


@pytest.mark.parametrize(
    ("some", "labels"),
    [
        (["North", "Northumberland"], ["North", "Northumb…"]),
        (["Northern club, first", "Northern club, second"], ["Nor…first", "Nor…seco…"]),
        (["North of the river 1", "North of the river 2"], ["Nor…1", "Nor…2"]),
    ],
)
def test_a_label_keeps_the_part_in_which_names_differ(some, labels):
    assert list(labels_for(some, 9).values()) == labels


@given(alike)
def test_different_players_get_different_files_of_a_safe_name(some):
    files = {player_file(name).casefold() for name in some}
    assert len(files) == len(set(map(name_key, some)))
    assert all(f.count(".") == 1 and "/" not in f and len(f.encode()) < 255 for f in files)


def test_a_file_is_named_after_its_player_or_its_game():
    assert player_file("North End") == "north-end.html"
    assert [player_file(name)[:3] for name in ("रवि", "रवी")] == ["रवि", "रवी"]
    name = game_file("0a1b", "../Friday night!", date(2026, 12, 18), turn=3)
    assert name == "2026-12-18-friday-night-0a1b-turn-3.html"


@pytest.mark.parametrize("name", ["Con", "AUX", "nul", "Prn", "Com1", "lpt9"])
def test_no_player_gets_a_file_name_that_windows_reserves(name):
    assert player_file(name).startswith(f"{name.lower()}-")
    assert player_file(f"{name}ie") == f"{name.lower()}ie.html"
