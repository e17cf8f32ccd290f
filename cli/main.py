"""The `ginnykub` command: how it starts and ends, and the one place where errors are shown.

Whatever is slow to import is imported only once Ctrl-C is looked after.
"""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from .interrupts import ending_on_interrupt
from .pipes import guard_output, reader_left

if TYPE_CHECKING:
    import typer

_FAILED = 2
_PIPE_CLOSED = 141  # as a shell reports a program that SIGPIPE ended


class _Failure(NamedTuple):
    error: str
    kind: str = "failed"
    code: str = "failed"


def build(only: str | None = None) -> "typer.Typer":
    """The whole app or, to start quickly, just the command `only` if there is one."""
    import typer

    from .commands import JOBS
    from .commands.root import root

    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(root)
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
    with ending_on_interrupt():
        guard_output()
        outcome = _outcome(arguments(sys.argv[1:], on_windows=os.name == "nt"))
    if isinstance(outcome, _Failure):  # shown only now, as it may be no more than Ctrl-C's doing
        _show(outcome)
        sys.exit(_FAILED)
    sys.exit(_PIPE_CLOSED if outcome != _FAILED and reader_left() else outcome)


def arguments(words: list[str], on_windows: bool) -> list[str]:
    """Left to itself, Typer would on Windows turn a joker into file names. Only `~/` is wanted."""
    homes = ("~/", "~\\") if on_windows else ()
    return [os.path.expanduser(word) if word.startswith(homes) else word for word in words]


def _outcome(words: list[str]) -> int | _Failure:
    """Run a command. A number is its exit status."""
    from typer.main import get_command

    from ginnykub.errors import GinnykubError

    from .advice import command_to_repeat, explained

    try:
        command = get_command(build(words[0] if words else None))
        _label_flags(command)
        command.main(words, prog_name="ginnykub")
    except SystemExit as end:
        return _Failure(end.code) if isinstance(end.code, str) else end.code or 0
    except GinnykubError as error:
        if isinstance(error.__context__, BrokenPipeError):  # a pipe was named as the file to write
            return _PIPE_CLOSED
        return _Failure(explained(error, command_to_repeat(error, words)), error.kind, error.code)
    except OSError as error:
        return _Failure(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
    except MemoryError:
        return _Failure("Memory ran out. Close other programs, or ask for less at once.")
    return 0


def _label_flags(command: Any, parent: Any = None) -> None:
    """A flag takes no value, so its help shows none. Typer would show `<bool>`."""
    context = command.context_class(command, parent=parent, **command.context_settings)
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for each in getattr(command, "commands", {}).values():
        _label_flags(each, context)


def _show(failure: _Failure) -> None:
    from .show.output import print_json, warn

    warn(failure.error)
    if "--json" in sys.argv:
        print_json(failure._asdict())
