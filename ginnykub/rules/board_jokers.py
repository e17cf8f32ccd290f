"""The cards that the unnamed jokers on a whole board can stand for, ignoring the order of play."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations, product

from ginnykub.rules.lines import LONGEST_RUN, SHORTEST, Line, kind_of
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import ACE, CARDS, KING, NAMED_JOKERS, RANKS, SUITS, TILES, Tile, Tiles

Naming = dict[Square, Tile]


@lru_cache(maxsize=1 << 12)
def line_namings(tiles: Tiles, ace_wraps: bool) -> tuple[Tiles, ...]:
    """Return each way to name the unnamed jokers among these tiles that makes a meld or a run."""
    if all(tile.suit for tile in tiles):
        return (tiles,) if kind_of(tiles, ace_wraps) else ()
    lines = _legal_lines(len(tiles), ace_wraps)
    for at, tile in enumerate(tiles):
        if tile.suit:
            lines = [cards for cards in lines if cards[at].card == tile.card]
        elif tile.rank:
            lines = [cards for cards in lines if cards[at].rank == tile.rank]
    return tuple(
        tuple(t if t.suit else NAMED_JOKERS[c.card] for t, c in zip(tiles, cards, strict=True))
        for cards in lines
    )


def lines_sharing_jokers(tiles: Placements, lines: Sequence[Line]) -> list[list[Line]]:
    """Group the lines that contain unnamed jokers, so that lines which share one are together."""
    ties: list[list[Line]] = []
    for line in lines:
        if jokers := [square for square in line if not tiles[square].suit]:
            met = [tie for tie in ties if any(s in other for other in tie for s in jokers)]
            ties = [tie for tie in ties if tie not in met]
            ties.append([line, *(other for tie in met for other in tie)])
    return ties


def joint_namings(tiles: Placements, lines: Sequence[Line], ace_wraps: bool) -> Iterator[Naming]:
    """Yield each way to name the jokers in these lines that makes them all melds or runs."""
    if not lines:
        yield {}
        return
    line = lines[0]
    for named in line_namings(tuple(tiles[square] for square in line), ace_wraps):
        jokers = {s: tile for s, tile in zip(line, named, strict=True) if not tiles[s].suit}
        for rest in joint_namings({**tiles, **jokers}, lines[1:], ace_wraps):
            yield jokers | rest


def board_namings(
    tiles: Placements, lines: Sequence[Line], unjudged: Sequence[Line], ace_wraps: bool
) -> tuple[Naming, ...]:
    """Return a copy of the board with all jokers named, for each naming that may score differently.

    Every naming makes the `lines` melds or runs. It does the same for the `unjudged` lines where
    that is possible.
    """
    lines = list(lines)
    for line in unjudged:
        ties = [tie for tie in lines_sharing_jokers(tiles, [*lines, line]) if line in tie]
        if ties and any(joint_namings(tiles, ties[0], ace_wraps)):
            lines.append(line)
    choices = [
        _distinct_namings(tiles, tie, ace_wraps) for tie in lines_sharing_jokers(tiles, lines)
    ]
    in_no_line = {
        square: next(filter(tile.could_be, NAMED_JOKERS))
        for square, tile in tiles.items()
        if not tile.suit
    }
    return tuple(
        {**tiles, **in_no_line, **{s: joker for naming in chosen for s, joker in naming.items()}}
        for chosen in product(*choices)
    )


def narrowed(tiles: Placements, lines: Sequence[Line], ace_wraps: bool) -> Naming:
    """Return the board with each unnamed joker given its card or its rank, where only one fits."""
    board = dict(tiles)
    for tie in lines_sharing_jokers(tiles, lines):
        namings = list(joint_namings(tiles, tie, ace_wraps))
        if not namings:
            continue
        for square, joker in namings[0].items():
            if all(naming[square] is joker for naming in namings):
                board[square] = joker
            elif all(naming[square].rank == joker.rank for naming in namings):
                board[square] = TILES[joker.text.removesuffix(joker.suit)]
    return board


def _distinct_namings(tiles: Placements, lines: Sequence[Line], ace_wraps: bool) -> list[Naming]:
    """Return one naming of the jokers in these lines for each way that they could score."""
    first: dict[object, Naming] = {}
    namings = joint_namings(tiles, lines, ace_wraps)
    for naming in sorted(namings, key=lambda each: [each[s].card for s in sorted(each)]):
        named = [tuple(naming.get(s, tiles[s]) for s in line) for line in lines]
        first.setdefault(tuple(_ace_score_key(line, ace_wraps) for line in named), naming)
    return list(first.values())


def _ace_score_key(line: Tiles, ace_wraps: bool) -> object:
    """Return a key that is equal for two namings of a line if its real aces score the same.

    A joker is worth nothing, so the card that it names can change only the value of a real ace.
    """
    aces = [at for at, tile in enumerate(line) if tile.rank == ACE and not tile.joker]
    kings = [at for at, tile in enumerate(line) if tile.rank == KING]
    if not aces:
        return None
    return kind_of(line, ace_wraps), tuple(at for at in kings if at - 1 in aces or at + 1 in aces)


@cache
def _legal_lines(length: int, ace_wraps: bool) -> list[Tiles]:
    if not SHORTEST <= length <= LONGEST_RUN:
        return []
    ranks, suits = len(RANKS), range(len(SUITS))
    melds = [
        tuple(CARDS[ranks * suit + rank] for suit in order)
        for rank in range(ranks)
        for order in permutations(suits, length)
    ]
    runs = [
        tuple(CARDS[ranks * suit + (first + step * at) % ranks] for at in range(length))
        for suit, first, step in product(suits, range(ranks), (1, -1))
    ]
    return [line for line in melds + runs if kind_of(line, ace_wraps)]
