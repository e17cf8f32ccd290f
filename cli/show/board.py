"""Draws boards and racks as text that fits 80 columns, with or without colour and Unicode."""

from __future__ import annotations

from string import ascii_uppercase
from typing import TYPE_CHECKING

from rich.text import Text

from .output import console, has_unicode, say

if TYPE_CHECKING:
    from ginnykub.app import Diagram

BONUS_LEGEND = "y, g: tile ×2, ×3   r, b: line ×2, ×3   s, c: start"
JUST_LAID, NOT_PLAYED = "underline on gold1", "underline on plum1"
_ALL = slice(None)
_SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_SQUARE_STYLES = {
    "plain": "grey50",
    "yellow": "black on khaki1",
    "green": "black on dark_sea_green2",
    "red": "black on light_salmon1",
    "blue": "black on sky_blue1",
    "start": "black on light_salmon1",
    "centre": "black on light_salmon1",
}
_SUIT_COLOURS = {"C": "dark_green", "D": "blue3", "H": "red3", "S": "grey0", "": "grey0"}


def show_board(diagram: Diagram) -> None:
    width = min(5, 78 // len(diagram.rows()[0]))
    lines = board_lines(diagram, width)
    console().print(Text("\n").join(lines), no_wrap=True, crop=False, overflow="ignore")
    legend = f"{BONUS_LEGEND}   *: joker"
    say(legend + ("   +: just laid" if diagram.new and width == 5 else ""), "dim")


def board_lines(
    diagram: Diagram,
    width: int,
    columns: slice = _ALL,
    rows: slice = _ALL,
    highlight: str = JUST_LAID,
) -> list[Text]:
    """Draw a board, or some of its columns and rows, with `width` characters for each square."""
    squares = diagram.rows()
    letters = ascii_uppercase[: len(squares[0])][columns]
    lines = [Text(f"  {''.join(letter.center(width) for letter in letters)}".rstrip(), "bold")]
    for number, cells in list(enumerate(squares, 1))[rows]:
        lines.append(Text.assemble((f"{number:2}", "bold")))
        for cell in cells[columns]:
            if cell.tile:
                lines[-1].append(_tile(cell.tile, width, highlight if cell.is_new else ""))
            else:
                symbol = "." if cell.colour == "plain" else cell.colour[0]
                lines[-1].append(symbol.center(width), _SQUARE_STYLES[cell.colour])
    return lines


def rack_text(rack: str, gap: str = " ") -> Text:
    return Text(gap).join(_tile(tile, 4) for tile in rack.split())


def _tile(text: str, width: int, highlight: str = "") -> Text:
    suit = text[-1] if text[-1] in _SUIT_SYMBOLS else ""
    has_room_for_ten = width == 5 or (width == 4 and not text.startswith("*"))
    if not has_room_for_ten:
        text = text.replace("10", "T")
    if suit and has_unicode():
        text = text[:-1] + _SUIT_SYMBOLS[suit]
    if highlight and width == 5:
        text += "+"
    background = highlight or "on grey100"
    padded = text.center(width) if width > 3 else text.rjust(width)
    return Text.assemble((padded, f"bold {_SUIT_COLOURS[suit]} {background}"))
