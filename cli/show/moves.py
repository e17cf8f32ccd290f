"""Prints legal turns. There may be millions, so each batch is printed as soon as it is made."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ..pipes import reader_left
from .output import counted, say, table

if TYPE_CHECKING:
    from ginnykub.app import Move, MoveStream, Progress

_BATCH = 1000


def print_moves_as_json(found: MoveStream, progress: Progress) -> None:
    print(f'{{"rack": {json.dumps(found.rack)}, "count": {found.count}, "moves": [', end="")
    for number, batch in enumerate(_batches(found, progress)):
        listed = json.dumps([{"play": move.play, "score": move.score} for move in batch])
        print(", " if number else "", listed[1:-1], sep="", end="")
    print("]}", flush=True)


def show_moves(found: MoveStream, progress: Progress) -> None:
    say(f"{found.rack}: {counted(found.count, 'legal turn')}", "bold")
    if found.listed > _BATCH:  # A table would have to measure every row before printing any.
        say("Score  Play", "bold")
        for batch in _batches(found, progress):
            print("\n".join(f"{move.score:>5}  {move.play}" for move in batch))
    elif found.listed:
        table((">Score", "Play"), ((move.score, move.play) for move in found.moves))


def _batches(found: MoveStream, progress: Progress) -> Iterator[list[Move]]:
    done = 0
    while not reader_left() and (batch := list(islice(found.moves, _BATCH))):
        yield batch
        done += len(batch)
        if not sys.stdout.isatty():  # On a terminal, the printed turns show the progress.
            progress("Listing turns", done, found.listed)
