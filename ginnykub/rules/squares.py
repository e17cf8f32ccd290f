"""Squares and directions, both as integers, so that adding a direction gives the next square."""

from functools import lru_cache
from string import ascii_uppercase

Square = int
Direction = int

ACROSS: Direction = 1
DOWN: Direction = 128  # wide enough that no play runs from one row into the next
DIRECTIONS = {"across": ACROSS, "down": DOWN}
DIRECTION_NAMES = {step: name for name, step in DIRECTIONS.items()}
SIDES = (-ACROSS, ACROSS, -DOWN, DOWN)


def square_at(column: int, row: int) -> Square:
    """Return the square in a column and a row, both counted from 1 at the top left."""
    return row * DOWN + column


def column_and_row(square: Square) -> tuple[int, int]:
    return square % DOWN, square // DOWN


def column_letter(column: int) -> str:
    """Return a column's letter, from A for 1. Past Z, which is off any board, comes AA."""
    before, last = divmod(column - 1, len(ascii_uppercase))
    if before > 0:
        return column_letter(before) + ascii_uppercase[last]
    return ascii_uppercase[last]


@lru_cache(maxsize=4096)
def square_name(square: Square) -> str:
    column, row = column_and_row(square)
    return f"{column_letter(column)}{row}"


@lru_cache(maxsize=4096)
def square_from(name: str) -> Square:
    """Parse the name of a square, such as `H8`."""
    return square_at(ascii_uppercase.index(name[0]) + 1, int(name[1:]))
