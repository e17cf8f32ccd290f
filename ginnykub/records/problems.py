"""The problems of one file, gathered so that one run reports them all."""

from ginnykub.errors import RecordError
from ginnykub.records import limits


class Problems:
    def __init__(self, source: str) -> None:
        self.source = source
        self.found: list[tuple[int, str]] = []

    def add(self, line: int, text: str, problem: object) -> None:
        shown = text.strip() if len(text) <= 120 else text[:117] + "..."
        where = f"{self.source}:{line}" if line else self.source
        self.found.append((line, f"{where}: {problem}" + (f"\n    {shown}" if shown else "")))
        if len(self.found) >= limits.PROBLEMS:
            self.found.append((2**31, f"{self.source}: reading stopped after so many problems."))
            self.check()

    def check(self) -> None:
        if self.found:
            raise RecordError("\n".join(text for _, text in sorted(self.found)))
