"""Asks which explanation of a score sheet is true, or what the players remember."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ginnykub.errors import BadInputError

from ..prompting import Prompter
from ..show.output import say
from ..show.reconstruction import show_choices

if TYPE_CHECKING:
    from ginnykub.app import Rebuilt


def ask_what_happened(
    rebuilt: Rebuilt, remembered: Sequence[str], search: Callable[[Sequence[str]], Rebuilt]
) -> tuple[Rebuilt, int | None]:
    """Return the latest reconstruction, and the number of the explanation chosen from it, if any.

    `search` runs and prints a reconstruction that takes the given recollections as true.
    """
    prompter = Prompter()
    while rebuilt.explanations or remembered:
        _show_question(rebuilt, bool(remembered))
        answer = (prompter.raw("What happened? ") or "").strip()
        if answer.casefold() in ("", "q", "quit", "exit", "n", "no"):
            break
        try:
            if answer.isdecimal() and len(answer) < 10:
                rebuilt.change(int(answer))  # This raises if there is no such explanation.
                return rebuilt, int(answer)
            wanted = remembered[:-1] if answer.casefold() == "forget" else [*remembered, answer]
            rebuilt, remembered = search(wanted), wanted
        except BadInputError as error:
            say(error, "yellow")
    return rebuilt, None


def _show_question(rebuilt: Rebuilt, can_forget: bool) -> None:
    say()
    if rebuilt.explanations:
        show_choices(rebuilt)
        say("Type an explanation's number to correct the sheet and store the turns.")
    say("To search again, type what you remember, such as 'North laid the three queens'.")
    if can_forget:
        say("Type 'forget' to take back the last thing that you remembered.")
    say("Press Enter to leave the game as it is.")
