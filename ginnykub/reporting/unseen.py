"""The list of the tiles that a player has not seen, as the terminal and the pages show it."""

from ginnykub.messages import counted
from ginnykub.rules.tiles import SUITS, tiles_from


def unseen_rows(unseen: str) -> list[list[str]]:
    """Split the tiles into a row for each suit and one for the jokers, leaving out empty rows."""
    tiles = tiles_from(unseen)
    rows = ([tile.text for tile in tiles if tile.suit == suit] for suit in (*SUITS, ""))
    return [row for row in rows if row]


def unseen_title(unseen: str) -> str:
    return f"Not yet seen, in the box or on other racks: {counted(len(unseen.split()), 'tile')}"
