"""The line that warns that a verdict rests on our standard board."""

STANDARD_BOARD_NOTE = (
    "This uses our standard board, which is not the layout in the box. "
    "To enter your own, run 'ginnykub board new NAME'."
)
