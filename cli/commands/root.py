"""The options that come before a command."""

import os
from typing import Annotated

from typer import Exit, Option

from ginnykub import __version__

from ..options import Db


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ginnykub {__version__}")
        raise Exit


def root(
    db: Db = None,
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Record, replay, analyse and audit games of Ginnykub, rummy on a crossword board.

    New here? 'ginnykub rules' teaches the game, and 'ginnykub demo' shows what this tool does.
    'ginnykub help COMMAND' explains a command.
    """
    if db:
        os.environ["GINNYKUB_DB"] = str(db)
