"""The notation of turns that were entered by tapping squares, or that follow an unknown turn.

Someone who taps tiles onto the board says only which new tile lies on which square. We store that
as a play in record notation, with the neighbouring old tiles in brackets. Those old tiles are our
own addition, so the notation is computed again whenever an earlier turn has been corrected.
"""

from collections.abc import Collection, Iterator, Sequence

from ginnykub.game.record import Action, Heading, Turn
from ginnykub.rules.notation import plays_laying
from ginnykub.rules.plays import Play, squares_of
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import ACROSS
from ginnykub.rules.turns import lay_turn


def tapped_tiles(action: Action) -> Placements:
    """Return the new tiles of a tapped turn by square. Its notation never skips a square."""
    return {
        play.start + offset * play.direction: tile
        for play in action.plays
        for offset, tile in enumerate(play.tiles)
        if not play.bracketed[offset]
    }


def with_bracketed_tiles(position: BoardPosition, plays: Sequence[Play]) -> BoardPosition:
    """Return the position with the plays' bracketed tiles added, to fill in for a missing turn."""
    old, new = {}, set()
    for play in plays:
        squares = squares_of(play, position.tiles)
        for square, tile, bracketed in zip(squares, play.tiles, play.bracketed, strict=True):
            if bracketed:
                old[square] = tile
            else:
                new.add(square)
    return position.with_tiles({square: old[square] for square in old if square not in new})


def with_current_notation(
    heading: Heading, turns: Sequence[Turn], tapped: Collection[int]
) -> Iterator[Turn]:
    """Yield the turns, rewriting the tapped ones so that their brackets match the current board.

    `tapped` has the indexes of the tapped turns.
    """
    position, is_whole = heading.position(), True
    for index, turn in enumerate(turns):
        is_whole = is_whole and turn.action.kind != "unknown"
        if turn.action.plays:
            if not is_whole:
                position = with_bracketed_tiles(position, turn.action.plays)
            if index in tapped:
                plays = _plays_for(position, tapped_tiles(turn.action))
                turn = turn._replace(action=Action("play", plays))
            position = lay_turn(position, turn.action.plays).after
        yield turn


def _plays_for(position: BoardPosition, tiles: Placements) -> tuple[Play, ...]:
    """Return plays that lay tapped tiles on exactly their squares.

    A tile whose square is taken becomes a play of its own, which the referee then reports. Inside a
    longer play, the notation would move it on to the next empty square.
    """
    blocked = [square for square in tiles if square in position.tiles]
    free = {square: tile for square, tile in tiles.items() if square not in blocked}
    alone = [Play(square, ACROSS, (tiles[square],), (False,)) for square in blocked]
    return (*alone, *plays_laying(position, free))
