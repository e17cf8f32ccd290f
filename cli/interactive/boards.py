"""The prompt at which a board is typed in."""

import ginnykub.app
from ginnykub.errors import BadInputError, RecordError

from ..prompting import Prompter
from ..show.output import say

_HELP = """\
Type the rows from the top, one letter a square:
  . plain   Y yellow   G green   R red   B blue   S start   C centre
'mirror' adds the bottom half, once you have typed down to the middle row.
'undo' takes back a row; 'done' ends; 'quit' saves nothing."""


def ask_layout() -> str:
    """Ask for a board's rows one at a time, and return its checked layout."""
    prompter, rows = Prompter(), list[str]()
    say(_HELP)
    while (line := prompter.raw(f"Row {len(rows) + 1:2}> ")) is not None:
        word = line.strip().casefold()
        try:
            if word == "quit":
                raise BadInputError("No board was saved.")
            if word in ("done", "mirror"):
                return ginnykub.app.layout_from_rows(rows, mirror=word == "mirror")
            if word == "undo":
                del rows[-1:]
            elif word and not word.startswith("#"):
                rows.append(ginnykub.app.read_row(line, rows))
        except RecordError as error:
            say(error, "red")
    return ginnykub.app.layout_from_rows(rows)
