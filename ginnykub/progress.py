"""The callback through which a slow job reports its progress."""

from collections.abc import Callable

# The arguments are a description of the work, the amount done, and the total amount if known.
Progress = Callable[[str, int, int | None], None]


def silent(what: str, done: int, total: int | None) -> None:
    """Ignore a progress report. This is the default callback."""
