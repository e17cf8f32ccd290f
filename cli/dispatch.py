"""Builds the Typer application and runs a command. Every error that ends one is caught here."""

import sys
from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.main import get_command

from ginnykub.errors import GinnykubError

from .advice import command_to_repeat, explained
from .commands import JOBS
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
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(root)
    commands = [(job, *command) for job, named in JOBS.items() for command in named.items()]
    for job, name, location in [entry for entry in commands if entry[1] == only] or commands:
        module, _, attribute = location.partition(":")
        command: Any = getattr(import_module(f".commands.{module}", __package__), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=job)
        else:
            app.command(name, rich_help_panel=job)(command)
    return app


def run(words: list[str]) -> int | Failure:
    """Run the command that the arguments name, and return its exit status or its error."""
    try:
        command = get_command(build(words[0] if words else None))
        _hide_flag_values(command)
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


def _hide_flag_values(command: Any, parent: Any = None) -> None:
    """Stop Typer's help from showing `<bool>` after flags, which take no value."""
    context = command.context_class(command, parent=parent, **command.context_settings)
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for each in getattr(command, "commands", {}).values():
        _hide_flag_values(each, context)
