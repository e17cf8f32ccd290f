"""Finding the game that a user names."""

import os
from pathlib import Path
from typing import NamedTuple

from ginnykub.archive.log import Log
from ginnykub.errors import GinnykubError
from ginnykub.game.game import Game


class Found(NamedTuple):
    game: Game
    log: Log | None  # None for a record that was read from a file, and is not stored


def find(log: Log, reference: str) -> Found:
    """A file if there is one of that name; else a stored game."""
    if os.path.exists(reference) and not os.path.isdir(reference):
        from ginnykub.records.files import only_game, read_path  # a stored game needs no reader

        return Found(only_game(read_path(Path(reference)), reference), None)
    return Found(log.game(reference), log)


def find_stored(log: Log, reference: str) -> Game:
    if os.path.isfile(reference):
        raise GinnykubError(
            f"{reference} is a file, and this needs a stored game. "
            "Store it with 'ginnykub import', then use its id or 'last'."
        )
    return log.game(reference)
