"""Tests that run the examples in the README and the manual.

In a `console` block, each line after a command must appear somewhere in that command's output.
"""

import re
import shlex
import shutil

import pytest

from docs.generate import commands, reference
from ginnykub.analysis.grades import THRESHOLDS
from ginnykub.engine.effort import EFFORTS
from ginnykub.rules.breaches import RULES
from ginnykub.rules.house import HOUSE_RULES
from tests.helpers import ROOT, read

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(kind, page):
    return re.findall(rf"```{kind}\n(.*?)```", PAGES[page], re.DOTALL)


def pages_with(kind):
    return pytest.mark.parametrize("page", sorted(page for page in PAGES if blocks(kind, page)))


@pytest.fixture(autouse=True)
def examples(own_folder):
    shutil.copytree(ROOT / "replays", "replays")


@pages_with("console")
def test_commands_print_what_the_page_shows(run, page):
    for line in "".join(blocks("console", page)).splitlines():
        if line.startswith("$ "):
            words = shlex.split(line)[2:]
            ran = run(*words, status=1 if words[0] in ("audit", "reconstruct") else 0)
        else:
            assert " ".join(line.split()) in " ".join(ran.out.split())


@pages_with("python")
def test_python_examples_hold(page):
    for code in blocks("python", page):
        assert "assert " in code
        exec(code, {})


@pages_with("record")
def test_example_records_have_no_findings(page):
    assert [read(text).audit.findings for text in blocks("record", page)] == [()]


def test_the_five_queries_answer(run):
    run("import", "replays/friday.txt", "replays/two-players.txt")
    queries = blocks("sql", "archive.md")[0].split(";")[:-1]
    rows = [run("sql", query, "--json").json[0] for query in queries]
    assert (len(rows), rows[1]) == (5, {"player": "North", "gained": 35})
    assert all(None not in row.values() for row in rows)


def test_the_command_reference_is_up_to_date_and_each_command_has_an_example():
    assert PAGES["commands.md"] == reference()
    for _, name, command in commands():
        assert f"Example: ginnykub {name}" in command.help
        assert all(parameter.help for parameter in command.params)


def test_the_manual_has_every_code_threshold_and_budget():
    rules = PAGES["rules.md"] + PAGES["disputes.md"]
    wanted = [f"| {grade} | {loss} |" for grade, loss in THRESHOLDS.items()]
    wanted += [f"| {effort.work:,} | {effort.ending_work:,} |" for effort in EFFORTS.values()]
    assert [row for row in wanted if row not in PAGES["analysis.md"]] == []
    assert [code for code in (*RULES, *HOUSE_RULES) if f"`{code}`" not in rules] == []


def test_every_link_leads_to_a_file_and_a_heading_and_the_readme_lists_every_page():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    for page, text in PAGES.items():
        folder = ROOT if page == "README.md" else ROOT / "docs"
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
            assert (folder / path).exists(), (page, path)
            assert not anchor or anchor in anchors(path.rpartition("/")[2] or page), (page, anchor)
        assert page == "README.md" or f"(docs/{page})" in PAGES["README.md"]


def test_every_file_that_the_architecture_names_exists():
    page = PAGES["architecture.md"] + PAGES["development.md"]
    sources = [
        str(path)
        for top in ("ginnykub", "cli", "tests", "docs")
        for path in (ROOT / top).rglob("*")
    ]
    names = re.findall(r"`([\w/]+\.(?:py|pyi|js|sql))`", page)
    assert len(names) > 20
    assert [
        name
        for name in names
        if not any(path.replace("\\", "/").endswith(f"/{name}") for path in sources)
    ] == []
