"""Text is read in the usual encodings, and any other is either refused or shown to the user."""

from pathlib import Path

import pytest

from ginnykub.errors import RecordError
from ginnykub.records.files import read_bytes
from ginnykub.records.formats.export import as_events
from ginnykub.records.source import Answers, ReadOptions
from tests.helpers import SLIP, read

FORMS = ["Players: {}, {}", "{},{}\n50,35\n20,9", "{},{}\n50,35\n20,19"]


def parsed(data, encoding=None):
    (game,) = read_bytes(data, "record", ReadOptions(reading=Answers(encoding=encoding)))
    return game


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ("Север", "Юг")),
        ("cp1250", ("Północ", "Południe")),
        ("cp1253", ("Βορράς", "Νότος")),
        ("shift-jis", ("北さん", "南さん")),
        ("gbk", ("北方", "南方")),
        ("cp850", ("Nord", "Süd")),
        ("mac-roman", ("Nord", "Süd")),
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_another_code_page_is_never_garbled_in_silence(encoding, names, form):
    data = form.format(*names).encode(encoding)
    assert parsed(data, encoding).game.heading.players == names
    try:
        game = parsed(data)
    except RecordError as error:
        assert "encoding" in str(error)
    else:
        assert "encoding" in game.notices[-1]
        assert game.game.heading.players[1][-1] in game.notices[-1]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("form", FORMS)
def test_short_western_names_are_read_in_the_usual_encodings(encoding, form):
    game = parsed(form.format("Zoë", "Süd").encode(encoding))
    assert game.game.heading.players == ("Zoë", "Süd")
    assert any("gives Zoë, Süd" in notice for notice in game.notices) == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_event_file_may_be_in_any_form_of_unicode(encoding):
    game = read(SLIP)
    assert parsed(as_events(game).encode(encoding)).game.receipt == game.receipt


def test_a_named_encoding_leaves_unicode_files_alone(run):
    Path("old.txt").write_bytes("Север 50\nЮг 35".encode("cp1251"))
    Path("new.txt").write_bytes("Север 9\nЮг 7".encode())
    assert "not an encoding" in run("import", "old.txt", "--encoding", "hex", status=2).err
    assert run("import", "old.txt", "new.txt", "--encoding", "cp1251").out.count("(Север, Юг)") == 2


def test_a_damaged_file_that_is_marked_as_utf8_is_refused():
    with pytest.raises(RecordError, match="or it is damaged"):
        parsed(b"\xef\xbb\xbfNorth,S\xfcd\n" + b"31,42\n" * 30)


def test_a_picture_is_not_text():
    with pytest.raises(RecordError, match="this is not text"):
        parsed(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))


@pytest.mark.parametrize(
    "text",
    [
        '{"plays": [{"score": 412}]}',
        '{\n  "plays": []\n}',
        '[\n {"North": 412, "South": 388}\n]',
        '{"game_id": 7, "score": 412}\n{"game_id": 8, "score": 388}',
    ],
)
def test_the_json_of_another_program_is_told_to_export_csv(text):
    with pytest.raises(RecordError, match="from that program as CSV"):
        parsed(text.encode())
