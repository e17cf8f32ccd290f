"""Adds advice on what to type next to an error, since the library's messages name no command."""

import os
import shlex
from collections.abc import Sequence
from subprocess import list2cmdline

import ginnykub.app
from ginnykub.errors import GinnykubError

# These commands take --columns and --rows. So does `import`, but it builds its own advice.
_TAKE_COLUMNS = ("audit", "reconstruct")
_TABLE_OPTIONS = ("--columns", "--rows")

# The advice for each error code. A name in braces is filled in from the error's details.
ADVICE = {
    "backup-has-more": "Check --db, choose another name, or add --replace.",
    "other-rules-fit": "If that is how you play, give your --rules with {rule} switched on or off.",
    "choice-needed": "Then give --choose and an explanation's number, or add --remember.",
    "no-games": "Try 'ginnykub demo' or 'ginnykub import'.",
    "no-game": "'ginnykub games' lists the stored games.",
    "not-stored": "Store it with 'ginnykub import', then use its id or 'last'.",
    "not-a-database": "Give --db the path of a database file.",
    "no-archive": "Check --db and GINNYKUB_DB.",
    "needs-rebuild": "Run 'ginnykub rebuild'.",
    "no-dispute": "See 'ginnykub dispute list --all', or use 'ginnykub dispute open'.",
    "several-disputes": "Choose one with --dispute.",
    "no-written-score": "Use --score, or at the prompt 'resolve {turn} = SCORE'.",
    "turn-withdrawn": "See 'ginnykub log {game}'.",
    "no-alias": "'ginnykub alias' lists them.",
    "board-exists": "Add --replace to overwrite it.",
    "share-needed": "Add --share.",
    "no-port": "Choose another --port, or check --address.",
    "try-needs-turn": "Add --turn N.",
    "no-next-turn": "Add --turn N.",
    "rack-unknown": "Give it, as in --rack '5H 6H 7H QD *'.",
    "events-are-secret": "Finish it first, or use --format text.",
    "dealt-game": (
        "Use 'ginnykub fork' to try another line, or 'ginnykub dispute' to contest a score."
    ),
    "not-dealt": "Continue it with 'ginnykub record {game}'.",
    "not-recorded": "Use 'ginnykub play {game}'.",
    "game-over": "See 'ginnykub analyze {game}'.",
    "bot-needed": "To run it, add --bot {bot}",
    "bot-failed": "'ginnykub simulate' shows the rack and the error.",
    "void": "'ginnykub undo {game}' brings it back.",
    "header-has-a-meaning": "Change it with its own option, or edit an export and use --from.",
    "turn-is-recorded": "To change that one, type 'fix {typed} ...' or 'insert {typed} ...'.",
    "turn-skipped": "Type the turn that is missing first, or 'insert' it at its place.",
    "encoding-needed": "Name it to 'ginnykub import' or 'audit', as in --encoding {example}",
    "unknown-encoding": "Check --encoding.",
    "cannot-go-on": "Type 'undo' to take that back.",
    "one-kind-of-change": (
        "Use --turn N with --play, --rack, --score or --player; --turn N with --insert or "
        "--withdraw, or --shift; --left, --final, --agreed, --board, --rules, --name, --date, "
        "--header or --rename; --penalty; --bonus; or --from."
    ),
}


def explained(error: GinnykubError, command: Sequence[str] = ()) -> str:
    """Return an error's message, followed by advice on what to type next.

    If the error is about a table of scores, the advice is `command` with `--columns` and `--rows`
    added. `command` holds the arguments that would read the same file again.
    """
    choices, table = error.details.get("choices"), error.details.get("table")
    if not (choices or table):
        advice = ADVICE.get(error.code)
        return f"{error} {advice.format(**error.details)}" if advice else str(error)
    lines = [str(error)]
    if isinstance(choices, dict) and choices:
        flags = " or ".join(f"--read-as {word}" for word in choices)
        lines.append(f"Choose with 'ginnykub import' and {flags}.")
    if isinstance(table, dict):
        proposal = table["proposal"]
        words = ["ginnykub", *(command or import_command(error))]
        words += ["--columns", ",".join(proposal["columns"]), "--rows", proposal["rows"]]
        lines += [
            f"{'Or say' if choices else 'Say'} what each column holds. "
            "Check the roles in this command, correct any that are wrong, and run it:",
            f"    {list2cmdline(words) if os.name == 'nt' else shlex.join(words)}",
            f"The roles are: {', '.join(ginnykub.app.COLUMN_ROLES)}.",
            f"The kinds of row are: {', '.join(ginnykub.app.ROW_KINDS)}.",
        ]
    return "\n".join(lines)


def import_command(error: GinnykubError, options: Sequence[str] = ()) -> list[str]:
    """Return the arguments of an `import` command for just the file that an error is about."""
    file = str(error.details.get("file", ""))
    if file.startswith("-"):  # Such a name would be mistaken for an option.
        file = os.path.join(os.curdir, file)
    return ["import", file or "-", *options]


def command_to_repeat(error: GinnykubError, typed: Sequence[str]) -> list[str]:
    """Return the arguments that would read a refused file again, without `--columns` and `--rows`.

    They are the arguments that were typed if that command takes those options, and otherwise those
    of an `import`.
    """
    if not typed or typed[0] not in _TAKE_COLUMNS:
        return import_command(error)
    return [
        word
        for before, word in zip(["", *typed], typed, strict=False)
        if before not in _TABLE_OPTIONS and word.partition("=")[0] not in _TABLE_OPTIONS
    ]
