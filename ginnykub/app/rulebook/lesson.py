"""The whole game in one screen, as data that any front end can show."""

from typing import NamedTuple


class LessonPart(NamedTuple):
    heading: str
    text: str


# This has only published rules. With its headings it must fit a terminal of 80 columns by 24 rows.
LESSON = (
    LessonPart(
        "Tiles",
        "Ginnykub is rummy on a crossword board, for 2 to 4 players. The tiles are cards and "
        "jokers. Everyone starts with 7.",
    ),
    LessonPart(
        "Lines",
        "Every line, across or down, must be a run (3 or more of a suit in order: 5H 6H 7H, in "
        "hearts) or a meld (3 or 4 of a rank in different suits: 7S 7D 7H). An ace is low or "
        "high. A joker is any card that you name.",
    ),
    LessonPart(
        "A turn",
        "Draw a tile, lay tiles, score, and draw back up to 7. Only if you cannot play may you "
        "swap tiles, or pass once the box is empty.",
    ),
    LessonPart(
        "Where",
        "The first play covers the centre. After that, add to a section (a group of touching "
        "tiles) or open one on a free start square. Stay in one section each turn, and never "
        "join two.",
    ),
    LessonPart(
        "Score",
        "A line that you lay or lengthen scores all its tiles: 2 to 10 at face value, J Q K 10, a "
        "joker 0, an ace 1 in a run and 15 in a meld.",
    ),
    LessonPart(
        "Colours",
        "Yellow doubles a tile and green triples it. Red doubles a new line and blue triples it. "
        "Each counts only in the turn that covers it.",
    ),
    LessonPart(
        "The end",
        "The game ends when the box is empty and nobody can play. Subtract the tiles on your "
        "rack (an ace is 15). The highest total wins.",
    ),
)
