"""The limit on a search. It counts work and not time, so every machine gives the same answer."""

from collections.abc import Callable
from math import inf

from ginnykub.progress import Progress, silent

_REPORT_EVERY = 500_000


class OutOfBudget(Exception):
    """Raised when a stage of the search has used up its steps. It is caught within this package."""


class PastCeiling(Exception):
    """Raised when the steps pass the budget's `ceiling`. It is caught within this package."""


class Budget:
    """Counts the steps that a search spends, and keeps the user informed while it runs.

    A step is about the work of looking at one position. `progress` is called regularly with the
    count, and the search calls `notify` with a message if it has to pause to compile its kernel.
    """

    def __init__(
        self,
        steps: int,
        progress: Progress = silent,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.notify = notify
        self.total, self.spent = max(steps, 1), 0
        self.ceiling = inf  # where the present method of searching should give way to a faster one
        self._limit, self._doing = steps, ""
        self._progress, self._next_report = progress, 0

    @property
    def left(self) -> int:
        """The steps that the current stage may still spend."""
        return self._limit - self.spent

    def begin(self, doing: str, share: float) -> None:
        """Start a stage of the search, which may use this share of the total if so much is left."""
        self._doing, self._limit = doing, min(self.total, self.spent + int(share * self.total))

    def spend(self, steps: int) -> None:
        """Count these steps, and raise `OutOfBudget` if the current stage is now over its limit."""
        self.spent += steps
        if self.spent > self.ceiling:
            raise PastCeiling
        if self.spent > self._limit:
            raise OutOfBudget
        if self.spent >= self._next_report:
            self._next_report = self.spent + _REPORT_EVERY
            self._progress(self._doing, self.spent, self.total)
