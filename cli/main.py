"""The `ginnykub` command: how it starts, and the one place where errors are shown."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from ginnykub import __version__
from ginnykub.errors import GinnykubError

from .advice import explained
from .commands import JOBS
from .options import Db


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ginnykub {__version__}")
        raise typer.Exit


def _root(
    db: Db = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Record, replay, analyse and audit games of Ginnykub, rummy on a crossword board.

    Example: ginnykub demo
    """
    if db:
        os.environ["GINNYKUB_DB"] = str(db)


def build(only: str | None = None) -> typer.Typer:
    """The whole app or, to start quickly, just the command `only` if there is one."""
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    commands = [(job, *command) for job, named in JOBS.items() for command in named.items()]
    for job, name, home in [entry for entry in commands if entry[1] == only] or commands:
        module, _, attribute = home.partition(":")
        command: Any = getattr(import_module(f".commands.{module}", __package__), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=job)
        else:
            app.command(name, rich_help_panel=job)(command)
    return app


def main() -> None:
    gc.set_threshold(50_000)  # games are many small objects with no cycles, and imports are too
    atexit.register(gc.freeze)  # nor is there any need to sweep them on the way out
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        build(sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="ginnykub")
    except GinnykubError as error:
        _fail(explained(error), error.kind, error.code)
    except OSError as error:
        _fail(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
    except MemoryError:
        _fail("Memory ran out. Close other programs, or ask for less at once.")


def _fail(message: str, kind: str = "failed", code: str = "failed") -> None:
    from .show.output import print_json, warn

    warn(message)
    if "--json" in sys.argv:
        print_json({"error": message, "kind": kind, "code": code})
    sys.exit(2)
