"""Changing the players of a record: renaming, merging, adding, removing or reordering them."""

from collections.abc import Sequence
from typing import TypeVar

from ginnykub.game.record import Record

T = TypeVar("T")
Seats = Sequence[int | None]  # the new seat for each old seat, or None for a removed player


def reseated(record: Record, players: tuple[str, ...], seats: Seats) -> Record:
    """Return the record with new players, and everything moved to the seats given by `seats`."""
    heading, turns, ending, adjustments, under_way = record
    if len(seats) != len(heading.players) or any((seat or 0) >= len(players) for seat in seats):
        raise ValueError("it does not fit the players")

    def moved(old: int) -> int:
        if (seat := seats[old]) is None:
            raise ValueError(f"{heading.players[old]} is removed, but has a turn or an adjustment")
        return seat

    def per_seat(values: Sequence[T | None]) -> tuple[T | None, ...]:
        """Move values to their new seats. In a merged seat, prefer the player whose name stays."""
        new: list[T | None] = [None] * len(players)
        for seat, name, value in zip(seats, heading.players, values, strict=True):
            if seat is None or value is None:
                continue
            if new[seat] is None or name == players[seat]:
                new[seat] = value
        return tuple(new)

    if ending:
        ending = ending._replace(left=per_seat(ending.left), final=per_seat(ending.final))
    turns = tuple(turn._replace(seat=moved(turn.seat)) for turn in turns)
    adjustments = tuple(each._replace(seat=moved(each.seat)) for each in adjustments)
    return Record(heading._replace(players=players), turns, ending, adjustments, under_way)
