"""Asks which reading of a file is meant, and what the columns of a table hold."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator
from string import ascii_uppercase
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size

import ginnykub.app
from ginnykub.errors import BadInputError, did_you_mean

from .output import safe, warn
from .waiting import hide_progress

if TYPE_CHECKING:
    from ginnykub.app import ColumnChoice, Question, TablePreview

_WIDEST_COLUMN = 18  # The most characters of a cell that are shown.
_GAP = "  "
_HOW_TO_ANSWER = (
    "Type 'yes' to accept these roles, a column and its role (as in 'B score') to change one,\n"
    "'rows KIND' to change the kind of row, or 'help' to list the roles and kinds."
)


def ask(question: Question) -> str | ColumnChoice | None:
    """Put a question to the person at the terminal. Return None if nobody answers it."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    hide_progress()
    warn(question.text)
    by_answer: dict[str, str] = {}
    for number, (word, meaning) in enumerate(question.choices.items(), 1):
        warn(f"  {number}. {word}: {meaning}")
        by_answer |= {str(number): word, word: word}
    if question.table:
        return _ask_about_table(question.table, by_answer, len(question.choices))
    while answer := _answer(f"Which is meant? [1-{len(question.choices)}, or Enter for none] "):
        if answer in by_answer:
            return by_answer[answer]
    return None


def _ask_about_table(
    table: TablePreview, by_answer: dict[str, str], choices: int
) -> str | ColumnChoice | None:
    choice = table.proposal
    _show_table(table, choice)
    warn(_HOW_TO_ANSWER)
    numbers = f"1-{choices}, " if choices else ""
    while answer := _answer(f"Which is meant? [{numbers}yes, a change, or Enter for none] "):
        if answer in by_answer:
            return by_answer[answer]
        if answer in ("y", "yes"):
            return choice
        if answer in ("help", "?"):
            _show_words()
            continue
        try:
            choice = _changed(choice, answer, len(table.headings))
        except BadInputError as error:
            warn(error)
        else:
            _show_table(table, choice)
    return None


def _answer(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().casefold()


def _changed(choice: ColumnChoice, answer: str, width: int) -> ColumnChoice:
    """Apply an answer such as `b score` or `rows games`. Commas separate several changes."""
    roles, rows = list(choice.padded(width)), choice.rows
    columns = {_letters(column).casefold(): column for column in range(width)}
    for change in answer.split(","):
        match change.split():
            case ["rows", kind] if kind in ginnykub.app.ROW_KINDS:
                rows = kind
            case ["rows", kind]:
                raise BadInputError(
                    f"{kind!r} is not a kind of row. {did_you_mean(kind, ginnykub.app.ROW_KINDS)}"
                )
            case [column, _] if column not in columns:
                raise BadInputError(f"The columns are A to {_letters(width - 1)}.")
            case [column, role] if role in ginnykub.app.COLUMN_ROLES:
                roles[columns[column]] = role
            case [_, role]:
                raise BadInputError(
                    f"{role!r} is not a role. {did_you_mean(role, ginnykub.app.COLUMN_ROLES)}"
                )
            case _:
                raise BadInputError(_HOW_TO_ANSWER)
    return ginnykub.app.ColumnChoice(tuple(roles), rows)


def _show_table(table: TablePreview, choice: ColumnChoice) -> None:
    columns = []
    for at, role in enumerate(choice.padded(len(table.headings))):
        cells = [row[at] if at < len(row) else "" for row in (table.headings, *table.rows)]
        texts = [_letters(at), f"[{role}]", *(" ".join(safe(cell).split()) for cell in cells)]
        width = min(max(map(cell_len, texts)), _WIDEST_COLUMN)
        columns.append([set_cell_size(text, width) for text in texts])
    for group in _side_by_side(columns):
        warn("")
        for line in zip(*group, strict=True):
            warn((_GAP + _GAP.join(line)).rstrip())
    warn(f"\nRows: {choice.rows} ({ginnykub.app.ROW_KINDS.get(choice.rows, 'not a kind of row')})")


def _side_by_side(columns: list[list[str]]) -> Iterator[list[list[str]]]:
    """Split the columns into groups that each fit the width of the terminal."""
    group: list[list[str]] = []
    for column in columns:
        width = sum(len(_GAP) + cell_len(each[0]) for each in (*group, column))
        if group and width > shutil.get_terminal_size().columns:
            yield group
            group = []
        group.append(column)
    yield group


def _show_words() -> None:
    for title, words in (
        ("A column can hold:", ginnykub.app.COLUMN_ROLES),
        ("The kinds of row:", ginnykub.app.ROW_KINDS),
    ):
        warn(title)
        for word, meaning in words.items():
            warn(f"  {word}: {meaning}")


def _letters(column: int) -> str:
    """Name a column as a spreadsheet does, so that it is not mistaken for a choice's number."""
    before, last = divmod(column, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
