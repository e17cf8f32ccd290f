"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]  # what is being done, how much of it, of how much


def silent(what: str, done: int, total: int | None) -> None:
    """The default: nobody is watching."""
