"""The line that warns that a verdict rests on our standard board."""

STANDARD_BOARD_WARNING = "This uses our standard board, which is not the layout in the box."
