"""How the types of arguments are checked."""

from collections import namedtuple
from datetime import datetime
from enum import StrEnum
from types import MappingProxyType

import numpy as np
import pytest
from pydantic import TypeAdapter, ValidationError

import ginnykub
from ginnykub.api.arguments import checked
from tests.helpers import SLIP


@pytest.fixture
def archive():
    opened = ginnykub.open_archive()
    opened.add(ginnykub.parse_record(SLIP))
    return opened


def test_what_release_1_1_accepted_is_still_accepted(archive):
    game, pair = archive.game(), namedtuple("Pair", "first second")
    assert game.position(np.int64(1)).tiles == game.position(1).tiles
    assert game.amend(3, score="35", dry_run=1).changes == game.amend(3, score=35).changes
    game = archive.game().amend(headers=MappingProxyType({"Table": 3}), agreed=None)
    assert "Table: 3" in game.export()
    assert game.export() == archive.game(StrEnum("Word", ["last"]).last).export()
    assert archive.league(since=datetime(2026, 1, 1), kinds={"table"}, simulated=0).games == 0
    assert archive.league(kinds="table", min_games=np.int64(1)).games == 0
    assert archive.sql("SELECT ? + ? AS n", pair(1, 2)) == [{"n": 3}]
    assert archive.record("North, South").players == archive.record(pair("North", "South")).players
    assert ginnykub.parse_record(SLIP + "\n# \udcff", read_as={"running"}).players == game.players


def test_a_wrong_argument_is_named_whether_it_is_given_by_position_or_by_keyword(archive):
    game = archive.game()
    for call, message in [
        (lambda: game.position("2"), "turn must be a whole number, not '2'."),
        (lambda: game.note("A note.", 2.0), "turn must be a whole number, not 2.0."),
        (lambda: game.note(b"A note."), "text must be a valid string, not b'A note.'."),
        (lambda: game.resolve(stands=1), "stands must be a valid boolean, not 1."),
        (lambda: game.analyze(tries=[1]), "tries must be text or a list of texts, not [1]."),
        (lambda: archive.sql("SELECT ?", "a"), "parameters must be a list or a dict, not 'a'."),
    ]:
        with pytest.raises(ginnykub.BadInputError) as error:
            call()
        assert str(error.value) == message


def test_a_missing_or_unknown_argument_is_a_type_error_as_in_any_function(archive):
    with pytest.raises(TypeError, match="query"):
        archive.sql()
    with pytest.raises(TypeError, match="season"):
        archive.league(season=1)


def test_a_validation_error_inside_a_call_is_not_blamed_on_its_arguments():
    @checked
    def read(text: str) -> int:
        return TypeAdapter(int).validate_python(text)

    with pytest.raises(ValidationError):
        read("one")
