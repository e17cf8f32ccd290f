"""Illegal lines that stayed on the board, and the later turns that lengthen them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginnykub.game.judge import Verdict
from ginnykub.rules.lines import Line


class Lengthening(NamedTuple):
    """A turn that adds to lines that were illegal already, and so scores nothing for them."""

    verdict: Verdict
    makers: list[list[int]]  # for each of its illegal lines, the earlier turns that built it


def lengthenings(verdicts: Sequence[Verdict]) -> Iterator[Lengthening]:
    earlier: list[tuple[int, Line]] = []
    for verdict in verdicts:
        lines = [scored.line for scored in verdict.working if not scored.kind]
        makers = [
            [number for number, old in earlier if old[0] in line and old[-1] in line]
            for line in lines
        ]
        if any(makers):
            yield Lengthening(verdict, makers)
        earlier += [(verdict.number, line) for line in lines]
