"""A limit on the search. It counts work and not time, so that every machine gives one answer."""

from ginnykub.progress import Progress, silent

_REPORT_EVERY = 100_000


class OutOfBudget(Exception):
    """It never leaves this package."""


class Budget:
    """A step is a position that is looked at."""

    def __init__(self, steps: int, progress: Progress = silent) -> None:
        self.limit, self.spent, self.doing = steps, 0, ""
        self._progress, self._next_report = progress, 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise OutOfBudget
        if self.spent >= self._next_report:
            self._next_report = self.spent + _REPORT_EVERY
            self._progress(self.doing, self.spent, self.limit)
