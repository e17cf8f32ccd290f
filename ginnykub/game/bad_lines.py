"""Illegal lines that stayed on the board, and the later turns that lengthen them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginnykub.game.judge import Verdict
from ginnykub.rules.lines import Line


class Lengthening(NamedTuple):
    """A turn that adds tiles to lines that were already illegal, and so scores nothing for them."""

    verdict: Verdict
    earlier_turns: list[list[int]]  # for each of its illegal lines, the earlier turns that built it


def lengthenings(verdicts: Sequence[Verdict]) -> Iterator[Lengthening]:
    """Yield each turn that lengthens an illegal line made by an earlier turn."""
    earlier: list[tuple[int, Line]] = []
    for verdict in verdicts:
        lines = [scored.line for scored in verdict.working if not scored.kind]
        earlier_turns = [
            [number for number, old in earlier if old[0] in line and old[-1] in line]
            for line in lines
        ]
        if any(earlier_turns):
            yield Lengthening(verdict, earlier_turns)
        earlier += [(verdict.number, line) for line in lines]
