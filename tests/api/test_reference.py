"""The reference is current and complete, and the last release's examples still run."""

import inspect
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

import ginnykub
from docs.generate import api_reference, docstring_of, hints_of, members_of, public_objects
from tests.helpers import ROOT, SLIP

RELEASED_PAGES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).parent.glob("api-*.md"))
}
EXAMPLES = {
    f"{name}-{number}": code
    for name, page in RELEASED_PAGES.items()
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page, re.DOTALL), 1)
}
CALLABLES = {
    function.__qualname__: function
    for each in public_objects()
    for function in (each, *members_of(each).values())
    if inspect.isfunction(function)
}


def test_the_reference_is_up_to_date():
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert page == api_reference(), "Run: python docs/generate.py"


def test_no_cell_in_the_reference_is_blank():
    assert re.findall(r"(?m)^.*\| +\|.*", api_reference()) == []


@pytest.mark.parametrize("name", CALLABLES)
def test_help_shows_plain_types(name):
    shown = f"{inspect.signature(CALLABLES[name])} {CALLABLES[name].__annotations__}"
    assert not re.search("Annotated|[Pp]ydantic|Valid|ForwardRef|Bots|Players", shown)


@pytest.mark.parametrize("name", CALLABLES)
def test_every_parameter_and_result_is_documented(name):
    function = CALLABLES[name]
    docstring = docstring_of(function)
    parameters = [each for each in inspect.signature(function).parameters if each != "self"]
    assert [each.arg_name for each in docstring.params if each.description] == parameters
    assert docstring.returns or (docstring.short_description or "").startswith("Return")
    assert {error.type_name for error in docstring.raises} <= set(ginnykub.__all__)


def test_every_attribute_of_an_exported_class_is_documented():
    missing = []
    for name in ginnykub.__all__:
        value = getattr(ginnykub, name)
        if inspect.isclass(value):
            documented = {each.arg_name for each in docstring_of(value).params}
            documented |= {key for key, member in members_of(value).items() if member.__doc__}
            attributes = {*members_of(value), *hints_of(value)} - {"kind"}
            missing += [f"{name}.{each}" for each in attributes - documented]
    assert missing == []


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("Game.position", {"turn": 99}, "NotFoundError"),
        ("Game.audit", {"turn": 0}, "NotFoundError"),
        ("Game.analyze", {"turn": 99}, "NotFoundError"),
        ("Game.analyze", {"tries": ["pass"]}, "BadInputError"),
        ("Game.analyze", {"effort": "huge"}, "BadInputError"),
        ("Game.reconstruct", {"tiles": "missing.txt"}, "RecordError"),
        ("Game.reconstruct", {"tiles": "missing.txt", "budget": 0}, "BadInputError"),
        ("Game.export", {"format": "pdf"}, "BadInputError"),
        ("Game.record", {"line": "nonsense"}, "RecordError"),
        ("Game.record", {"line": "withdraw 99"}, "NotFoundError"),
        ("Game.amend", {"turn": 99, "score": 1}, "NotFoundError"),
        ("Game.amend", {"turn": 1, "player": "Nobody"}, "RecordError"),
        ("Game.amend", {"rules": "nonsense"}, "RecordError"),
        ("Game.amend", {"turn": 1, "name": "Two kinds"}, "BadInputError"),
        ("Game.note", {"text": "A note.", "turn": 99}, "NotFoundError"),
        ("Game.note", {"text": "long " * 10_000}, "RecordError"),
        ("Game.note", {"text": " "}, "BadInputError"),
        ("Game.redo", {}, "BadInputError"),
        ("Game.dispute", {"turn": 99, "claim": "Too much."}, "NotFoundError"),
        ("Game.resolve", {"decision": "Agreed."}, "NotFoundError"),
        ("Game.resolve", {"stands": True, "score": 1}, "BadInputError"),
        ("Game.view", {}, "BadInputError"),
        ("Game.play", {"action": "pass"}, "BadInputError"),
        ("Archive.game", {"reference": "nothing"}, "NotFoundError"),
        ("Archive.add", {"source": "missing.txt"}, "NotFoundError"),
        ("Archive.add", {"source": "missing.txt", "merge": True, "new": True}, "BadInputError"),
        ("Archive.record", {"players": ["North"]}, "RecordError"),
        ("Archive.deal", {"players": ["North", "South"], "board": "none"}, "RecordError"),
        ("Archive.league", {"player": "Nobody"}, "NotFoundError"),
        ("Archive.league", {"headers": {"Venue": "club"}}, "NotFoundError"),
        ("Archive.league", {"kinds": ["paper"]}, "BadInputError"),
        ("Archive.sql", {"query": "DROP TABLE turns"}, "BadInputError"),
        ("Position.moves", {"rack": "2C 3C 4C 5C 6C 7C 8C 9C 10C"}, "BadInputError"),
        ("Position.score", {"play": "pass"}, "RecordError"),
        ("Position.after", {"play": "? = 35"}, "RecordError"),
    ],
)
def test_a_call_raises_the_error_that_it_documents(name, arguments, error):
    archive = ginnykub.open_archive()
    game = archive.game(*archive.add(ginnykub.parse_record(SLIP)))
    subject = {"Archive": archive, "Game": game, "Position": game.position()}[name.split(".")[0]]
    with pytest.raises(getattr(ginnykub, error)):
        CALLABLES[name](subject, **arguments)
    assert error in [each.type_name for each in docstring_of(CALLABLES[name]).raises]


def test_the_copies_of_the_released_pages_are_unchanged():
    digests = {
        name: sha256(page.encode()).hexdigest()[:16] for name, page in RELEASED_PAGES.items()
    }
    assert digests == {"api-1.1.0": "cf7739311a957f2c", "api-1.2.0": "2c022218cb023522"}
    assert len(EXAMPLES) == 9


@pytest.mark.parametrize("code", EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_of_a_release_runs_unchanged(code):
    shutil.copytree(ROOT / "replays", "replays")
    assert "assert " in code
    exec(code, {})
