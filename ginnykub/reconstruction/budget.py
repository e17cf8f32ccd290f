"""A limit on the search. It counts work and not time, so that every machine gives one answer."""

from collections.abc import Callable

from ginnykub.progress import Progress, silent

_REPORT_EVERY = 500_000


class OutOfBudget(Exception):
    """It never leaves this package."""


class Budget:
    """A step is about the work of looking at one position."""

    def __init__(
        self,
        steps: int,
        progress: Progress = silent,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.notify = notify
        self.total, self.spent = max(steps, 1), 0
        self._limit, self._doing = steps, ""
        self._progress, self._next_report = progress, 0

    def begin(self, doing: str, share: float) -> None:
        """A stage that may use this share of the total, if so much is left."""
        self._doing, self._limit = doing, min(self.total, self.spent + int(share * self.total))

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._limit:
            raise OutOfBudget
        if self.spent >= self._next_report:
            self._next_report = self.spent + _REPORT_EVERY
            self._progress(self._doing, self.spent, self.total)
