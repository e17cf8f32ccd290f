"""The board and racks in text. Any board fits 80 columns, and needs neither colour nor Unicode."""

from collections.abc import Collection

from rich.text import Text

from ginnykub.rules.board import COLOURS, PLAIN
from ginnykub.rules.position import Position
from ginnykub.rules.squares import Square, column_letter
from ginnykub.rules.tiles import SUIT_SYMBOLS, Tile, Tiles, in_order

from .output import console, has_unicode, say

_SQUARES = {
    "plain": "grey50",
    "yellow": "black on khaki1",
    "green": "black on dark_sea_green2",
    "red": "black on light_salmon1",
    "blue": "black on sky_blue1",
    "start": "black on light_salmon1",
    "centre": "black on light_salmon1",
}
_INK = {"C": "dark_green", "D": "blue3", "H": "red3", "S": "grey0", "": "grey0"}


def show_board(position: Position, new: Collection[Square] = ()) -> None:
    board = position.board
    width = min(5, 78 // board.width)
    letters = "".join(column_letter(c).center(width) for c in range(1, board.width + 1))
    lines = [Text(f"  {letters}".rstrip(), "bold")]
    for number, squares in enumerate(board.rows(), 1):
        lines.append(Text.assemble((f"{number:2}", "bold")))
        for square in squares:
            if tile := position.tiles.get(square):
                lines[-1].append(_tile(tile, width, square in new))
            else:
                letter = board.colours[square]
                mark = "." if letter == PLAIN else letter.lower()
                lines[-1].append(mark.center(width), _SQUARES[COLOURS[letter]])
    console().print(Text("\n").join(lines), no_wrap=True, crop=False, overflow="ignore")
    legend = "y, g: tile ×2, ×3   r, b: line ×2, ×3   s, c: start   *: joker"
    say(legend + ("   +: just laid" if new and width == 5 else ""), "dim")


def rack_text(rack: Tiles) -> Text:
    return Text(" ").join(_tile(tile, 4, False) for tile in in_order(rack))


def _tile(tile: Tile, width: int, is_new: bool) -> Text:
    text = (
        tile.text if width == 5 or (width == 4 and not tile.joker) else tile.text.replace("10", "T")
    )
    if tile.suit and has_unicode():
        text = text[:-1] + SUIT_SYMBOLS[tile.suit]
    text += "+" if is_new and width == 5 else ""
    paper = "underline on gold1" if is_new else "on grey100"
    return Text.assemble(
        (text.center(width) if width > 3 else text.rjust(width), f"bold {_INK[tile.suit]} {paper}")
    )
