"""The public surface. surface.txt is today's, so that each addition is deliberate.

Each surface-VERSION.txt is a release's, and is never changed: today's must contain it.
"""

import dataclasses
import inspect
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

import ginnykub
from docs.generate import commands
from ginnykub.archive.derived.schema import VIEWS
from tests.helpers import ROOT

HERE = Path(__file__).parent
RELEASED = {
    "surface-1.0.0.txt": "cbeff464a2df655a",
    "surface-1.1.0.txt": "ffb2850ee613b6f2",
    "surface-1.2.0.txt": "bfba4a59fc06d16d",
}
RUNS = (
    "demo",
    "import two-players.txt",
    "games",
    "dispute open demo --turn 5",
    "dispute reply demo --text no",
    "dispute show demo",
    "dispute list",
    "dispute resolve demo --decision so",
    "amend demo --turn 1 --score 1",
    "undo demo",
    "redo demo",
    "void demo",
    "undo demo",
    "note demo text",
    "log demo",
    "audit demo",
    "audit --all",
    "score H8 a 5H 6H 7H = 1",
    "score (5H 6H) 7H:red = 1",
    "advise demo --turn 3 --effort quick",
    "rules",
    "reconstruct paper-sheet.csv --tiles paper-board.txt",
    "replay demo",
    "moves demo --turn 2",
    "analyze demo --effort quick",
    "analyze --all --effort quick --jobs 1",
    "quiz demo --effort quick",
    "simulate --games 4 --no-save",
    "stats",
    "insights --player North",
    "report demo --no-analysis",
    "report --site site --no-analysis",
    "export demo",
    "export demo -o out.txt",
    "fork demo --turn 2",
    "play --players North,South",
    "record --players North,South",
    "verify",
    "alias Nord North",
    "backup out.jsonl",
    "rebuild",
    "board show",
    "board list",
)
KEYED_BY_DATA = ("tiles", "totals", "before", "after", "ratings", "house_rules", "facts")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return inspect.Signature(bare)


def python_names():
    for name in ginnykub.__all__:
        value = getattr(ginnykub, name)
        yield f"python {name}{signature(value) if inspect.isfunction(value) else ''}"
        if dataclasses.is_dataclass(value):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(value))
        elif inspect.isclass(value):
            for member, part in vars(value).items():
                if not member.startswith("_"):
                    yield f"python {name}.{member}{signature(part) if callable(part) else ''}"


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict) and not path.endswith(KEYED_BY_DATA):
        for key, part in value.items():
            yield f"{path}.{key}"
            yield from keys(part, f"{path}.{key}")


def test_the_public_surface_is_as_pinned(run):
    shutil.copytree(ROOT / "replays", ".", dirs_exist_ok=True)
    surface = set(python_names())
    for _, name, command in commands():
        words = (word for p in command.params for word in (*p.opts, *p.secondary_opts))
        surface |= {f"command {name} {word}" for word in words}
    for line in RUNS:
        typed = "skip" if line.startswith("quiz") else ""
        answer = run(*line.split(), "--json", status=None, typed=typed).json
        name = " ".join(line.split()[: 2 if line.startswith(("dispute", "board")) else 1])
        surface |= set(keys(answer, f"json {name}"))
    for table in ("events", *VIEWS):
        columns = run("sql", f"DESCRIBE {table}", "--json").json
        surface |= {f"sql {table}.{column['column_name']}" for column in columns}
    Path("surface.txt").write_text("\n".join(sorted(surface)) + "\n")  # to copy, after an addition
    assert surface == lines_of(HERE / "surface.txt")


def lines_of(path):
    return set(path.read_text().splitlines())


def still_holds(old, new):
    """The same line, or the same function with further parameters that have defaults."""
    if old == new:
        return True
    if "(" not in old or not new.startswith(old.partition("(")[0] + "("):
        return False
    before, after = (parameters_of(line) for line in (old, new))
    positional = [p for p in before.values() if p.kind is not p.KEYWORD_ONLY]
    return (
        all(after.get(name) == parameter for name, parameter in before.items())
        and list(after.values())[: len(positional)] == positional
        and all(p.default is not p.empty for name, p in after.items() if name not in before)
    )


def parameters_of(line):
    return inspect.signature(eval(f"lambda {line.partition('(')[2][:-1]}: None")).parameters


@pytest.mark.parametrize("frozen", sorted(HERE.glob("surface-*.txt")), ids=lambda path: path.stem)
def test_the_surface_still_has_all_that_a_release_had(frozen):
    today = lines_of(HERE / "surface.txt")
    gone = lines_of(frozen) - today
    assert [old for old in gone if not any(still_holds(old, new) for new in today)] == []
    assert sha256(frozen.read_bytes().replace(b"\r", b"")).hexdigest()[:16] == RELEASED[frozen.name]


@pytest.mark.parametrize(
    ("new", "holds"),
    [
        ("python f(a, c=None, *, b=1, d=2)", True),
        ("python f(a, c, *, b=1)", False),
        ("python f(c=None, a=None, *, b=1)", False),
        ("python f(a, *, b=2)", False),
        ("python f(a)", False),
    ],
)
def test_only_optional_parameters_may_be_added(new, holds):
    assert still_holds("python f(a, *, b=1)", new) == holds
