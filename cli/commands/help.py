"""The `help` command, and what each command's page of help says."""

import inspect
from collections.abc import Iterator
from datetime import datetime
from difflib import get_close_matches
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

from typer import Argument, Context
from typer.core import TyperArgument, TyperCommand, TyperGroup

from ginnykub.errors import NotFoundError

from ..options import ADVANCED
from . import ALIASES, JOBS

_PLACEHOLDERS = {int: "N", float: "N", Path: "PATH", datetime: "YYYY-MM-DD"}


def show_help(
    context: Context,
    command: Annotated[
        list[str] | None, Argument(help="A command, such as 'audit' or 'dispute show'.")
    ] = None,
) -> None:
    """List the commands, or explain one.

    Example: ginnykub help dispute show
    """
    found: Any = context.find_root()
    for word in command or ():
        if not (choices := getattr(found.command, "commands", None)):
            break  # The remaining words are the command's own arguments.
        if word not in choices:
            guesses = [f"Did you mean {close}?" for close in get_close_matches(word, choices, n=1)]
            advice = (
                f"'{found.command_path} --help' lists the commands, "
                "and 'ginnykub rules' explains the game."
            )
            raise NotFoundError(" ".join([f"There is no command {word!r}.", *guesses, advice]))
        found = found.command.context_class(choices[word], info_name=word, parent=found)
    print(found.get_help())


class Command(TyperCommand):
    """A command whose help and usage line name what to type, and no Python types."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(_argument(p) for p in self.params if isinstance(p, TyperArgument))]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _show_page(ctx)


class Group(TyperGroup):
    """A group whose help lists its commands before its options."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _show_page(ctx)


def _show_page(context: Any) -> None:
    from ..show import help as display  # This avoids loading Rich's tables for other commands.

    command = context.command
    panels: dict[str, list[display.Row]] = {}
    for title, typed, meaning in (*_command_rows(context), *_parameter_rows(context)):
        panels.setdefault(title, []).append((typed, meaning))
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    display.show_help(usage, inspect.cleandoc(command.help or ""), panels)


def _command_rows(context: Any) -> Iterator[tuple[str, str, str]]:
    commands = getattr(context.command, "commands", {})
    subcommands = {"Commands": commands}
    for title, names in (subcommands if context.parent else JOBS).items():
        for name in filter(commands.__contains__, names):
            aliases = [alias for alias, meant in ALIASES.items() if meant == name]
            summary = " ".join(commands[name].help.partition("\n\n")[0].split())
            yield title, ", ".join([name, *aliases]), summary


def _parameter_rows(context: Any) -> Iterator[tuple[str, str, str]]:
    """Yield the arguments, the usual options, each further panel, and last the advanced options."""
    command = context.command
    hints = get_type_hints(command.callback) if command.callback else {}
    shown = [p for p in command.get_params(context) if not p.hidden]
    shown.sort(key=lambda p: (_panel(p, "") == ADVANCED, bool(_panel(p, ""))))
    for parameter in shown:
        if isinstance(parameter, TyperArgument):
            yield "Arguments", _argument(parameter), _meaning(parameter)
        else:
            flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
            value = "" if parameter.is_flag else _placeholder(parameter, hints[parameter.name])
            yield _panel(parameter, "Options"), f"{flags} {value}".strip(), _meaning(parameter)


def _panel(parameter: Any, default: str) -> str:
    title = getattr(parameter, "rich_help_panel", None)
    return title if isinstance(title, str) else default


def _argument(argument: Any) -> str:
    name = (argument.metavar or argument.name).upper() + ("" if argument.nargs == 1 else "...")
    return name if argument.required else f"[{name}]"


def _placeholder(option: Any, hint: Any) -> str:
    """Return the word that stands for an option's value, which by default is the option's name."""
    while get_args(hint):  # `list[Path] | None` takes a path.
        hint = get_args(hint)[0]
    if option.metavar:
        return str(option.metavar)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return "|".join(choice.value for choice in hint)
    return _PLACEHOLDERS.get(hint) or str(option.opts[0]).lstrip("-").upper()


def _meaning(parameter: Any) -> str:
    if parameter.required and not isinstance(parameter, TyperArgument):
        return f"{parameter.help} Required."
    usual = getattr(parameter.default, "value", parameter.default)
    if usual in (None, "") or isinstance(usual, bool):
        return str(parameter.help)
    return f"{parameter.help} Default: {str(usual).removesuffix('.')}."
