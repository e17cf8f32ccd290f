"""Reads lines from a person at a terminal, with editing and completion, or from a pipe."""

import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TextIO

from .piped_lines import piped_lines
from .show.output import console, say, warn


def is_interactive() -> bool:
    """Return whether both the input and the output are a terminal."""
    return not is_scripted() and console().file.isatty()


def is_scripted() -> bool:
    """Return whether the input is a pipe or a file, so that nobody can retype a refused line."""
    return not (sys.stdin and sys.stdin.isatty())


@lru_cache(maxsize=1)
def _lines_of(stream: TextIO | None) -> Iterator[str]:
    """Return the lines of a stream. The result is cached so that all prompters share it."""
    if stream is None:
        return iter(())
    if stream.isatty():
        return iter(stream.readline, "")
    return piped_lines(stream, "standard input", warn)


class Prompter:
    """Reads lines at a prompt.

    Each prompter has its own history, so that one player cannot recall what another typed.
    """

    def __init__(self) -> None:
        self.history = None
        if is_interactive():
            from prompt_toolkit.history import InMemoryHistory  # This is slow to load.

            self.history = InMemoryHistory()

    def line(self, prompt: str, words: Iterable[str] = ()) -> str | None:
        """Return the next line that is not blank or a comment, or None at `quit` or end of input.

        Pressing Tab completes any of `words`.
        """
        while (line := self.raw(prompt, words)) is not None:
            line = line.strip().lstrip("\ufeff")
            if line.casefold() in ("quit", "exit", "q"):
                break
            # A script may say "yes" to a question that is asked only on a terminal, so skip that.
            if line and not line.startswith("#") and line.casefold() not in ("y", "yes"):
                return line
        return None

    def raw(self, prompt: str, words: Iterable[str] = ()) -> str | None:
        """Return the next line exactly as it was typed, or None at the end of the input."""
        if self.history is None:
            line = next(_lines_of(sys.stdin), None)
            say(prompt + (line or "").rstrip())
            return line
        from prompt_toolkit import PromptSession, completion, output  # This is slow to load.

        completer = completion.WordCompleter(
            list(dict.fromkeys(words)), ignore_case=True, WORD=True
        )
        try:
            return PromptSession[str](
                history=self.history,
                completer=completer,
                complete_while_typing=False,
                reserve_space_for_menu=2,
                output=output.create_output(sys.stderr if console().stderr else sys.stdout),
            ).prompt(prompt)
        except (EOFError, KeyboardInterrupt):
            return None


def confirm(question: str, default: bool = True) -> bool:
    """Ask a yes-or-no question on a terminal. Assume yes when the input or output is piped."""
    if not is_interactive():
        return True
    answer = Prompter().raw(f"{question} [{'Y/n' if default else 'y/N'}] ")
    if answer is None:
        return False
    word = answer.strip().casefold()
    return word in ("y", "yes") if word else default
