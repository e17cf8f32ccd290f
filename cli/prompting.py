"""Lines from a person at a terminal, with editing and completion, or from a pipe."""

import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TextIO

from .show.output import console, say, warn


def is_interactive() -> bool:
    return not is_scripted() and console().file.isatty()


def is_scripted() -> bool:
    """Whether the lines come from a pipe or a file, so that nobody can retype a refused one."""
    return not (sys.stdin and sys.stdin.isatty())


@lru_cache(maxsize=1)
def _lines_of(stream: TextIO | None) -> Iterator[str]:
    """Return the lines of a stream. The result is cached so that all prompters share it."""
    from .piped_lines import piped_lines

    if stream is None:
        return iter(())
    if stream.isatty():
        return iter(stream.readline, "")
    return piped_lines(stream, "standard input", warn)


class Prompter:
    """Each has its own history, so one player cannot call up what another typed."""

    def __init__(self) -> None:
        self.history = None
        if is_interactive():
            from prompt_toolkit.history import InMemoryHistory

            self.history = InMemoryHistory()

    def line(self, prompt: str, words: Iterable[str] = ()) -> str | None:
        """The next line that says something; None at the end of input, or for `quit`."""
        while (line := self.raw(prompt, words)) is not None:
            line = line.strip().lstrip("\ufeff")
            if line.casefold() in ("quit", "exit", "q"):
                break
            # A script may answer a question that only a terminal would have been asked.
            if line and not line.startswith("#") and line.casefold() not in ("y", "yes"):
                return line
        return None

    def raw(self, prompt: str, words: Iterable[str] = ()) -> str | None:
        if self.history is None:
            line = next(_lines_of(sys.stdin), None)
            say(prompt + (line or "").rstrip())
            return line
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.output import create_output

        completer = WordCompleter(list(dict.fromkeys(words)), ignore_case=True, WORD=True)
        try:
            return PromptSession[str](
                history=self.history,
                completer=completer,
                complete_while_typing=False,
                reserve_space_for_menu=2,
                output=create_output(sys.stderr if console().stderr else sys.stdout),
            ).prompt(prompt)
        except (EOFError, KeyboardInterrupt):
            return None


def confirm(question: str, default: bool = True) -> bool:
    """Only a person at a terminal is asked. What comes from a pipe is meant."""
    if not is_interactive():
        return True
    answer = Prompter().raw(f"{question} [{'Y/n' if default else 'y/N'}] ")
    if answer is None:
        return False
    word = answer.strip().casefold()
    return word in ("y", "yes") if word else default
