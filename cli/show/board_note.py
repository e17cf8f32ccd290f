"""The warning that a verdict rests on our standard board, with the commands that change it."""

from ginnykub.reporting.board_note import STANDARD_BOARD_WARNING

STANDARD_BOARD_NOTE = f"{STANDARD_BOARD_WARNING} To enter your own, run 'ginnykub board new NAME'."


def game_board_note(stored_id: str | None) -> str:
    """Return the note, followed by how to put a game on the new board.

    `stored_id` is None for a game that is only in a file.
    """
    if stored_id is None:
        return (
            f"{STANDARD_BOARD_NOTE} Then put 'Board: NAME' in the record, or make it your default."
        )
    return f"{STANDARD_BOARD_NOTE} Then run 'ginnykub amend {stored_id} --board NAME'."
