"""Points out likely typing mistakes in the tiles that were put down before turn 1."""

from collections.abc import Sequence

from ginnykub.game.record import Heading
from ginnykub.messages import Message
from ginnykub.reconstruction.board_check import check_board
from ginnykub.rules.plays import Play
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.turns import set_up


def setup_faults(empty: BoardPosition, setup: Sequence[Play], players: int) -> list[str]:
    """Describe what looks mistyped in a set-up.

    These are not findings, because a set-up is never judged and may be only a part of a board.
    """
    if not setup:
        return []
    tiles = set_up(empty, setup).tiles
    faults = check_board(tiles, empty.board, empty.rules, players, whole=False).faults
    return [
        Message("The set-up is used as it was typed, but it may have a mistake: ", str(fault))
        for fault in faults
    ]


def setup_faults_of(heading: Heading) -> list[str]:
    """Describe what looks mistyped in the set-up of a game, if it has one."""
    empty = BoardPosition(heading.board, heading.rules)
    return setup_faults(empty, heading.setup, len(heading.players))
