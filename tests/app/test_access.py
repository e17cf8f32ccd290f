"""What a front end must opt into, and the errors that it is given."""

import ast
import pickle
import re
from pathlib import Path

import pytest
from ginnykub_cli.advice import ADVICE
from ginnykub_cli.commands import JOBS

from ginnykub import errors
from ginnykub.app import App, Upload
from ginnykub.app.analysis.reviews import SearchSettings
from tests.helpers import ROOT, SLIP

LIBRARY = sorted((ROOT / "ginnykub").rglob("*.py"))


def strings_in(path):
    """Return the string literals of a Python file, except docstrings, which no user sees."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    statements = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    constants = [n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in statements]
    return [value for value in constants if isinstance(value, str)]


def test_a_reference_is_a_path_only_where_that_is_allowed(app):
    Path("game.txt").write_text(SLIP)
    assert App(use_files=True).games.view("game.txt").name == "Friday"
    for job in (app.games.view, app.archive.verify):
        with pytest.raises(errors.NotFoundError):
            job("game.txt")


@pytest.mark.parametrize(
    "job",
    [
        lambda app: app.imports.import_games([Path("game.txt")]),
        lambda app: app.games.read(Path("game.txt")),
        lambda app: app.files.save(Path("out"), "text"),
        lambda app: app.files.back_up(Path("out")),
        lambda app: app.archive.write_parquet(Path("out")),
        lambda app: app.boards.facts("board.txt"),
    ],
)
def test_no_job_opens_a_named_file_by_default(app, job):
    Path("game.txt").write_text(SLIP)
    Path("board.txt").write_text("B...B/.Y.Y./..C../.Y.Y./B...B")
    app.imports.import_games([Upload("sent", SLIP.encode())])
    with pytest.raises(errors.BadInputError):
        job(app)
    assert not Path("out").exists()
    job(App(use_files=True))


@pytest.mark.parametrize(
    "job",
    [
        lambda app: app.playing.start(["North", "mine.py:Bot"]),
        lambda app: app.playing.start(["North", "South=mine.py:Bot"]),
        lambda app: app.analysis.simulate(["mine.py:Bot", "greedy"], 1, SearchSettings()),
    ],
)
def test_no_job_runs_a_users_code_by_default(app, job):
    Path("mine.py").write_text("open('ran', 'w').close()")
    with pytest.raises(errors.BadInputError, match="is not a bot"):
        job(app)
    assert not Path("ran").exists()


def test_the_library_names_no_flag_or_command():
    commands = "|".join(name for named in JOBS.values() for name in named)
    naming = re.compile(rf"(?<![\w-])--[a-z]|ginnykub ({commands})\b")
    texts = [text for path in LIBRARY for text in strings_in(path)]
    texts += [
        path.read_text(encoding="utf-8") for path in (ROOT / "ginnykub").glob("reporting/**/*.html")
    ]
    assert [text for text in texts if naming.search(text)] == []


def test_each_piece_of_advice_is_for_a_code_that_the_library_has():
    assert set(ADVICE) <= {text for path in LIBRARY for text in strings_in(path)}


def test_a_command_gives_the_kind_and_code_of_its_error_and_adds_advice(run):
    assert run("replay", "last", "--json", status=2).json == {
        "error": "No game is stored yet. Try 'ginnykub demo' or 'ginnykub import'.",
        "kind": "not-found",
        "code": "no-games",
    }


def test_an_error_keeps_its_code_between_processes():
    error = pickle.loads(pickle.dumps(errors.IllegalTurnError("No.", "must-play", game="abc")))
    assert (str(error), error.code, error.details) == (
        "No. (must-play)",
        "must-play",
        {"game": "abc"},
    )
