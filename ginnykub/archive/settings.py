"""The user's saved boards, and the board and house rules that apply when a record names none."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path, user_data_path

from ginnykub.archive.remembered_columns import RememberedColumns
from ginnykub.errors import (
    BadInputError,
    DamagedError,
    GinnykubError,
    NewerFormatError,
    RecordError,
    did_you_mean,
)
from ginnykub.records.atomic_write import is_reserved_on_windows, save_text
from ginnykub.records.boards import layouts
from ginnykub.records.boards.layouts import read_layout_file
from ginnykub.records.formats.typed_notation import read_rules
from ginnykub.records.source import Answers, ReadOptions
from ginnykub.records.text_encoding import decode_text
from ginnykub.rules.board import STANDARD, Board
from ginnykub.rules.house import HouseRules, house_rules

RuleNames = str | tuple[str, ...]  # house rules as typed text, or a tuple of their exact names

_BOARD_NAME = re.compile(r"\w[\w -]{0,39}")


class Defaults(NamedTuple):
    """The board and house rules for a game that names none."""

    board: str = "standard"
    rules: str = "none"


def data_folder() -> Path:
    return Path(os.environ.get("GINNYKUB_HOME") or user_data_path("ginnykub", appauthor=False))


def cache_folder() -> Path:
    return Path(os.environ.get("GINNYKUB_CACHE") or user_cache_path("ginnykub", appauthor=False))


def read_board(text: str) -> Board:
    """Return the board that `text` stands for: `standard`, a saved board's name, or a layout."""
    name = text.strip().casefold()
    if "/" in name or name == "standard":
        return layouts.read_board(text)
    if name not in (names := board_names()):
        raise RecordError(f"There is no saved board {text!r}. {did_you_mean(name, names)}")
    return read_layout_file(_board_path(name))


def read_options(
    reading: Answers, board: str | None = None, rules: RuleNames | None = None
) -> ReadOptions:
    """Return the options for reading files with the user's boards and remembered columns.

    A record that names no board or house rules gets those given here, or else the defaults.
    """
    remembered = RememberedColumns(data_folder()).lookup()
    return ReadOptions(read_board, lambda: board_and_rules(board, rules), reading, remembered)


def rules_named(rules: RuleNames) -> HouseRules:
    """Return the house rules that a person typed as text, or ticked in a list."""
    return read_rules(rules) if isinstance(rules, str) else house_rules(rules)


def board_names() -> list[str]:
    return ["standard", *sorted(path.stem for path in (data_folder() / "boards").glob("*.txt"))]


def name_of_board(board: Board) -> str:
    """Return the name that a board is saved under, or else `standard` or the board's size.

    A game stores only its layout, so this also names the boards of games that are already stored.
    If one layout has several names, the default board's name is preferred, and then the first.
    """
    if board == STANDARD:
        return board.name
    names = []
    for name in board_names():
        with suppress(GinnykubError, OSError):  # one damaged board must not stop an audit
            if read_board(name) == board:
                names.append(name)
    if len(names) > 1:
        with suppress(GinnykubError, OSError):
            if (usual := defaults().board.strip().casefold()) in names:
                return usual
    return names[0] if names else board.name


def save_board(name: str, board: Board, replace: bool) -> str:
    """Save a board in the data folder, and return its name as saved, which is in lower case."""
    name = savable_name(name, replace)
    save_text(_board_path(name), "".join(" ".join(row) + "\n" for row in board.layout.split("/")))
    return name


def delete_board(name: str) -> None:
    """Delete a saved board. If it was the default, the standard board takes its place."""
    name = name.strip().casefold()
    if name == "standard" or name not in board_names():
        raise BadInputError(f"You have no saved board {name!r} to delete.")
    # The default changes first, so that a failure cannot leave it naming a board that is gone.
    if defaults().board.strip().casefold() == name:
        save_defaults("standard", None)
    try:
        _board_path(name).unlink()
    except OSError as error:
        raise BadInputError(f"The board {name!r} cannot be deleted: {error.strerror}.") from None


def savable_name(name: str, replace: bool) -> str:
    """Return `name` as a board would be saved under it.

    Raise `BadInputError` if it is not a valid name, or if it is taken and `replace` is false.
    """
    name = name.strip().casefold()
    if name == "standard" or not _BOARD_NAME.fullmatch(name):
        raise BadInputError(
            f"A board cannot be called {name!r}. Use up to 40 letters, digits, spaces or hyphens, "
            "other than 'standard'."
        )
    if os.name == "nt" and is_reserved_on_windows(name):
        raise BadInputError(f"A board cannot be called {name!r}, as Windows reserves that name.")
    if name in board_names() and not replace:
        raise BadInputError(f"There is a board {name!r} already.", "board-exists")
    return name


def defaults() -> Defaults:
    """Return the user's default board and rules. Raise `DamagedError` if their file is broken."""
    path = data_folder() / "defaults.json"
    if not path.exists():
        return Defaults()
    try:
        saved = json.loads(decode_text(path.read_bytes(), str(path)))
        return Defaults(**{key: str(saved[key]) for key in Defaults._fields if key in saved})
    except (ValueError, TypeError):
        raise DamagedError(f"{path} is damaged. Delete it, and set your defaults again.") from None


def save_defaults(board: str | None, rules: str | None) -> Defaults:
    """Change the default board, house rules or both, and return the defaults as they now are."""
    old = defaults()
    new = Defaults(board or old.board, old.rules if rules is None else str(read_rules(rules)))
    read_board(new.board)
    save_text(data_folder() / "defaults.json", json.dumps(new._asdict()))
    return new


def board_and_rules(board: str | None, rules: RuleNames | None) -> tuple[Board, HouseRules]:
    """Return the named board and house rules, with the user's default for either that is None."""
    usual = defaults() if board is None or rules is None else Defaults()
    house = _default_rules(usual.rules) if rules is None else rules_named(rules)
    return read_board(board or usual.board), house


def _default_rules(saved: str) -> HouseRules:
    try:
        return read_rules(saved)
    except RecordError:
        raise NewerFormatError(
            f"Your default house rules, {saved!r}, have one that this release does not know. "
            "Upgrade Ginnykub, or set your defaults again."
        ) from None


def _board_path(name: str) -> Path:
    return data_folder() / "boards" / f"{name}.txt"
