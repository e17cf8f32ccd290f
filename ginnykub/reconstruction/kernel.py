"""Listing the turns of one section of a final board, for a reconstruction that has grown large.

It gives what `audit.reconstruction.sections` gives. Tiles are numbered within the section, a set of
them is two words, and the covered squares of a line are the bits of one number.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginnykub.engine.kernel.bits import count_of, lowest
from ginnykub.engine.kernel.compiling import entry, inline, inner
from ginnykub.rules.flow import FULL_RACK

Ints = NDArray[np.int64]
WORD = 60  # tiles in a word, which stays positive
# The columns of `Tables.tiles`, `Tables.squares`, `Tables.lines` and `Scratch.turns`.
BIT, IS_ROOT, LINE, PLACE, BESIDE = 0, 1, 2, 4, 6  # the last three have two columns each
TILE, VALUE, TILE_FACTOR, LINE_FACTOR, KING = range(5)
LENGTH, FIXED = range(2)
LOW, HIGH, SCORE, LEAST, USED, SIZE = range(6)
HIGH_ACE_GAIN = 14
UNBOUNDED = 10**12


class Tables(NamedTuple):
    tiles: Ints
    squares: Ints  # by line and place
    lines: Ints
    old_line_bonus: bool
    whole_turn_bonus: bool


class Scratch(NamedTuple):
    base: Ints  # by line: the covered squares at the start
    changed: Ints  # and those that the turn so far has laid or taken off
    cheapest: Ints  # by line: the least that a first play there adds to LEAST, and to USED
    affected: Ints  # by line: whether the turn so far has changed it, or a line across it
    turns: Ints
    seen: Ints  # a hash table of rows of `turns`, plus 1
    counts: Ints  # turns kept, turns tried


class ListingRequest(NamedTuple):
    forward: bool
    most: int
    room: int


@inline
def _pairs(bits: int) -> int:
    first = bits & bits >> 1 & ~(bits << 1 | bits >> 2)
    return first | first << 1


@inline
def _threes(bits: int) -> int:
    return bits & bits >> 1 & bits >> 2


@inline
def _has(low: int, high: int, tile: int) -> int:
    return (low >> tile if tile < WORD else high >> tile - WORD) & 1


@inline
def _first(low: int, high: int) -> int:
    return lowest(low) - 1 if low else WORD + lowest(high) - 1


@inline
def _room(tables: Tables, line: int, covered: int, forward: bool) -> int:
    far = (1 << tables.lines[line, LENGTH]) - 1 if forward else tables.lines[line, FIXED]
    return min(abs(count_of(_threes(far)) - count_of(_threes(covered))), count_of(far ^ covered))


@inner
def _line_score(tables: Tables, line: int, before: int, laid: int) -> tuple[int, int, int]:
    """The score, the points before red and blue, and the places of the squares that multiply."""
    after, squares = before | laid, tables.squares
    score = points = multiplying = 0
    while after:
        stretch = after & ~(after + (after & -after))
        after ^= stretch
        if not (stretch & laid and _threes(stretch)):
            continue
        old = stretch & before
        has_bonus = tables.old_line_bonus or not old & old >> 1
        own, factor = 0, 1
        for place in range(tables.lines[line, LENGTH]):
            if not stretch >> place & 1:
                continue
            value = squares[line, place, VALUE]
            value += HIGH_ACE_GAIN if squares[line, place, KING] & stretch else 0
            if laid >> place & 1:
                value *= squares[line, place, TILE_FACTOR]
                if has_bonus and squares[line, place, LINE_FACTOR] > 1:
                    factor *= squares[line, place, LINE_FACTOR]
                    multiplying |= 1 << place
            own += value
        score += own * factor
        points += own
    return score, points, multiplying


@inner
def _part(
    tables: Tables, line: int, base: int, changed: int, forward: bool
) -> tuple[int, int, int]:
    """What a line adds to a turn's score, to the least it can come to, and to the room used."""
    if not changed:
        return 0, 0, 0
    before = base if forward else base ^ changed
    score, points, _ = _line_score(tables, line, before, changed)
    least = points if forward and before & before >> 1 else score
    return (
        score,
        least,
        _room(tables, line, base, forward) - _room(tables, line, base ^ changed, forward),
    )


@inner
def _whole_turn_score(tables: Tables, scratch: Scratch, forward: bool) -> int:
    total, factor, low, high = 0, 1, 0, 0
    for line in range(len(tables.lines)):
        base, changed = scratch.base[line], scratch.changed[line]
        _, points, multiplying = _line_score(
            tables, line, base if forward else base ^ changed, changed
        )
        total += points
        for place in range(tables.lines[line, LENGTH] if multiplying else 0):
            tile = tables.squares[line, place, TILE]
            if multiplying >> place & 1 and not _has(low, high, tile):
                factor *= tables.squares[line, place, LINE_FACTOR]
                low, high = _with(low, high, tile)
    return total * factor


@inline
def _with(low: int, high: int, tile: int) -> tuple[int, int]:
    if tile < WORD:
        return low | 1 << tile, high
    return low, high | 1 << tile - WORD


@inner
def _mark(tables: Tables, by_line: Ints, low: int, high: int) -> None:
    by_line.fill(0)
    while low or high:
        tile = _first(low, high)
        low, high = (low & low - 1, high) if low else (low, high & high - 1)
        for way in range(2):
            line = tables.tiles[tile, LINE + way]
            if line >= 0:
                by_line[line] |= 1 << tables.tiles[tile, PLACE + way]


@inner
def _is_whole(tables: Tables, low: int, high: int) -> bool:
    """Whether these tiles are all joined to the root, and not one alone."""
    tiles, count = tables.tiles, len(tables.tiles)
    joined_low = joined_high = done_low = done_high = 0
    for tile in range(count):
        if tiles[tile, IS_ROOT] and _has(low, high, tile):
            joined_low, joined_high = _with(joined_low, joined_high, tile)
    while joined_low != done_low or joined_high != done_high:
        tile = _first(joined_low & ~done_low, joined_high & ~done_high)
        done_low, done_high = _with(done_low, done_high, tile)
        joined_low |= tiles[tile, BESIDE] & low
        joined_high |= tiles[tile, BESIDE + 1] & high
    return joined_low == low and joined_high == high and count_of(low) + count_of(high) != 1


@inline
def _cross(tables: Tables, line: int, place: int) -> tuple[int, int]:
    """The other line of a square, or -1, and the square's bit in it."""
    tile = tables.squares[line, place, TILE]
    way = 1 if tables.tiles[tile, LINE] == line else 0
    return tables.tiles[tile, LINE + way], 1 << tables.tiles[tile, PLACE + way]


@inner
def _is_play(tables: Tables, scratch: Scratch, line: int, play: int, forward: bool) -> bool:
    """By the line and those across it. A play that is taken off must also leave a whole."""
    covered = scratch.base[line] ^ scratch.changed[line]
    after, fixed = covered ^ play, tables.lines[line, FIXED]
    if _pairs(after) & (play if forward else ~fixed):
        return False
    touches = (play << 1 | play >> 1) & covered != 0
    opens = False
    for place in range(tables.lines[line, LENGTH]):
        if not play >> place & 1:
            continue
        opens |= tables.tiles[tables.squares[line, place, TILE], IS_ROOT] != 0
        other, bit = _cross(tables, line, place)
        if other >= 0:
            across = scratch.base[other] ^ scratch.changed[other] ^ bit
            if _pairs(across) & (bit if forward else ~tables.lines[other, FIXED]):
                return False
            touches |= (bit << 1 | bit >> 1) & across != 0
    return not forward or touches or (opens and play & play - 1 != 0)


@inline
def _gain(
    tables: Tables, scratch: Scratch, line: int, play: int, forward: bool
) -> tuple[int, int, int]:
    """What a play adds to the turn so far, in the terms of `_part`."""
    base, changed = scratch.base, scratch.changed
    now = _part(tables, line, base[line], changed[line] | play, forward)
    was = _part(tables, line, base[line], changed[line], forward)
    score, least, used = now[0] - was[0], now[1] - was[1], now[2] - was[2]
    for place in range(tables.lines[line, LENGTH]):
        if play >> place & 1:
            other, bit = _cross(tables, line, place)
            if other >= 0:
                now = _part(tables, other, base[other], changed[other] | bit, forward)
                was = _part(tables, other, base[other], changed[other], forward)
                score += now[0] - was[0]
                least += now[1] - was[1]
                used += now[2] - was[2]
    return score, least, used


@inline
def _slot_for(scratch: Scratch, low: int, high: int) -> int:
    """Where these tiles are in `seen`, or else the free place for them."""
    size = len(scratch.seen)
    mixed = (low ^ low >> 29) * 0x1E3779B97F4A7C15 + (high ^ high >> 31) * 0x42B2AE3D27D4EB4F
    slot = mixed >> 32 & size - 1
    while scratch.seen[slot]:
        row = scratch.seen[slot] - 1
        if scratch.turns[row, LOW] == low and scratch.turns[row, HIGH] == high:
            break
        slot = slot + 1 & size - 1
    return slot


@inner
def _mark_affected(tables: Tables, scratch: Scratch) -> None:
    scratch.affected.fill(0)
    for line in range(len(tables.lines)):
        if scratch.changed[line]:
            scratch.affected[line] = 1
            for place in range(tables.lines[line, LENGTH]):
                other, _ = _cross(tables, line, place)
                if other >= 0:
                    scratch.affected[other] = 1


@inner
def _try_play(
    tables: Tables,
    scratch: Scratch,
    request: ListingRequest,
    row: int,
    line: int,
    play: int,
    whole: tuple[int, int],
) -> None:
    """Keep the turn of a `row` with one more play, if it is new and within the bounds."""
    turns, forward = scratch.turns, request.forward
    scratch.counts[1] += 1
    if not _is_play(tables, scratch, line, play, forward):
        return
    low, high = turns[row, LOW], turns[row, HIGH]
    for place in range(tables.lines[line, LENGTH]):
        if play >> place & 1:
            low, high = _with(low, high, tables.squares[line, place, TILE])
    slot = _slot_for(scratch, low, high)
    if row and scratch.seen[slot]:
        return
    score, least, used = _gain(tables, scratch, line, play, forward)
    if not row:
        scratch.cheapest[line, 0] = min(scratch.cheapest[line, 0], least)
        scratch.cheapest[line, 1] = min(scratch.cheapest[line, 1], used)
    score, least, used = (
        score + turns[row, SCORE],
        least + turns[row, LEAST],
        used + turns[row, USED],
    )
    if scratch.seen[slot] or least > request.most or used > request.room:
        return
    kept = scratch.counts[0]
    if kept < len(turns) and (forward or _is_whole(tables, whole[0] ^ low, whole[1] ^ high)):
        turns[kept, LOW], turns[kept, HIGH], turns[kept, SCORE] = low, high, score
        turns[kept, LEAST], turns[kept, USED] = least, used
        turns[kept, SIZE] = turns[row, SIZE] + count_of(play)
        scratch.counts[0] = scratch.seen[slot] = kept + 1


@inner
def _extend(
    tables: Tables, scratch: Scratch, request: ListingRequest, row: int, whole: tuple[int, int]
) -> None:
    spare = FULL_RACK - scratch.turns[row, SIZE]
    most, room = request.most - scratch.turns[row, LEAST], request.room - scratch.turns[row, USED]
    _mark_affected(tables, scratch)
    for line in range(len(tables.lines)):
        # A line that the turn has not affected has the plays that it had at first.
        is_too_dear = scratch.cheapest[line, 0] > most or scratch.cheapest[line, 1] > room
        if row and is_too_dear and not scratch.affected[line]:
            continue
        covered = scratch.base[line] ^ scratch.changed[line]
        rest = covered ^ (1 << tables.lines[line, LENGTH]) - 1 if request.forward else covered
        while rest and request.forward:  # each stretch of the empty squares
            play, later = 0, rest
            for _ in range(spare):
                if later:
                    play, later = play | later & -later, later & later - 1
                    _try_play(tables, scratch, request, row, line, play, whole)
            rest &= rest - 1
        while rest:  # each choice of tiles from one line as it stands
            stretch = rest & ~(rest + (rest & -rest))
            rest ^= stretch
            play = free = stretch & ~tables.lines[line, FIXED]
            while play and _threes(stretch):
                if not _pairs(covered ^ play) & free and count_of(play) <= spare:
                    _try_play(tables, scratch, request, row, line, play, whole)
                play = play - 1 & free


@entry
def list_section_turns(
    tables: Tables, scratch: Scratch, request: ListingRequest, part: NDArray[np.uint8]
) -> None:
    """Fill `scratch.turns` from row 1. It stops when half of `scratch.seen` is in use."""
    low = high = 0
    for tile in range(len(tables.tiles)):
        bit = tables.tiles[tile, BIT]
        if part[bit >> 3] >> (bit & 7) & 1:
            low, high = _with(low, high, tile)
    _mark(tables, scratch.base, low, high)
    scratch.cheapest.fill(UNBOUNDED)
    scratch.seen.fill(0)  # row 0 is always the empty turn
    scratch.counts[0], scratch.counts[1], row = 1, 0, 0
    while row < scratch.counts[0] < len(scratch.seen) // 2:
        _mark(tables, scratch.changed, scratch.turns[row, LOW], scratch.turns[row, HIGH])
        if scratch.turns[row, SIZE] < FULL_RACK:
            _extend(tables, scratch, request, row, (low, high))
        if tables.whole_turn_bonus:
            scratch.turns[row, SCORE] = _whole_turn_score(tables, scratch, request.forward)
        row += 1
