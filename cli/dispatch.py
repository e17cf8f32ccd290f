"""Builds the Typer application and runs a command. Every error that ends one is caught here."""

import sys
from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.main import get_command

from ginnykub.errors import GinnykubError

from .advice import command_to_repeat, explained
from .commands import ALIASES, JOBS
from .commands.help import Command, Group
from .commands.root import root
from .pipes import PIPE_CLOSED
from .show.output import print_json, warn


class Failure(NamedTuple):
    """The error that ended a command, with the fields that `--json` prints."""

    error: str
    kind: str = "failed"
    code: str = "failed"

    def show(self) -> None:
        warn(self.error)
        if "--json" in sys.argv:
            print_json(self._asdict())


def build(only: str | None = None) -> typer.Typer:
    """Build the Typer application. If `only` names a command, load just that one, to save time."""
    app = typer.Typer(
        cls=Group,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(root)
    places = {name: place for named in JOBS.values() for name, place in named.items()}
    places |= {alias: places[name] for alias, name in ALIASES.items()}
    # `help` describes the other commands, so it needs them all.
    for name in [only] if only in places and only != "help" else places:
        module, _, attribute = places[name].partition(":")
        command: Any = getattr(import_module(f".commands.{module}", __package__), attribute)
        if isinstance(command, typer.Typer):
            for subcommand in command.registered_commands:
                subcommand.cls = Command
            app.add_typer(command, name=name, cls=Group)
        else:
            app.command(name, cls=Command)(command)
    return app


def run(words: list[str]) -> int | Failure:
    """Run the command that the arguments name, and return its exit status or its error."""
    try:
        command = get_command(build(words[0] if words else None))
        command.main(words, prog_name="ginnykub")
    except SystemExit as end:
        return Failure(end.code) if isinstance(end.code, str) else end.code or 0
    except GinnykubError as error:
        if isinstance(error.__context__, BrokenPipeError):  # The output file was a pipe.
            return PIPE_CLOSED
        return Failure(explained(error, command_to_repeat(error, words)), error.kind, error.code)
    except OSError as error:
        return Failure(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
    except MemoryError:
        return Failure("Memory ran out. Close other programs, or ask for less at once.")
    return 0
