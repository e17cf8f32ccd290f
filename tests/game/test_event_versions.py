"""Tests of reading events that earlier and later releases wrote."""

import json

import pytest

from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game import events as ev, payloads
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import EventRow, hash_of
from tests.helpers import SLIP, read


def rewritten(game, seq, version=1, **fields):
    """Return the game's rows with one payload changed and all the hashes recomputed."""
    rows, previous = [], ""
    for row in game.rows:
        if row.seq == seq:
            row = row._replace(
                version=version, payload=json.dumps(json.loads(row.payload) | fields)
            )
        previous = hash_of(previous, *row[:5])
        rows.append(EventRow(*row[:5], previous))
    return rows


@pytest.mark.parametrize(
    ("seq", "fields", "words"),
    [
        (1, {"rules": ["ace-wraps", "double-jokers"]}, "house rule 'double-jokers'"),
        (2, {"clock": 30}, "field 'clock'"),
        (2, {"clock": 30, "claimed": "fifty"}, "field 'clock'"),
        (2, {"version": 2}, "version 2"),
    ],
)
def test_what_this_release_does_not_know_is_newer_and_not_damaged(seq, fields, words):
    with pytest.raises(NewerFormatError, match=words):
        GameState.from_rows(rewritten(read(SLIP), seq, **fields))


@pytest.mark.parametrize("fields", [{"claimed": "fifty"}, {"version": 0}])
def test_a_known_field_that_is_malformed_is_damage(fields):
    with pytest.raises(DamagedError):
        GameState.from_rows(rewritten(read(SLIP), 2, **fields))


def test_an_old_version_is_upgraded_step_by_step_and_keeps_its_receipt(monkeypatch):
    game = read(SLIP)
    rows = game.rows
    monkeypatch.setattr(ev.TilesPlayed, "version", 3)
    for version in (1, 2):

        def upgrade(fields, version=version):
            return fields | {"notes": [*fields.get("notes", ()), f"from {version}"]}

        monkeypatch.setitem(payloads.UPGRADES, ("tiles-played", version), upgrade)
    again = GameState.from_rows(rows)
    assert (again.record.turns[0].notes, again.receipt) == (("from 1", "from 2"), game.receipt)


def test_an_event_type_is_known_by_being_defined(monkeypatch):
    monkeypatch.setitem(ev.EVENTS, "clock-stopped", None)  # so that pytest removes it afterwards

    class ClockStopped(ev.Signed):
        type = "clock-stopped"

    event = ClockStopped(by="West", at="now")
    assert payloads.decode("clock-stopped", 1, payloads.encode(event)) == event
