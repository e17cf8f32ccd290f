"""The compiled listing of one section's turns, which a long reconstruction switches to.

It lists the same turns as `Section.list_turns`, and has its own copy of the scoring rules. Tiles
are numbered within the section, and a set of them is held in two integers, `low` and `high`. A
*place* is a position along a line, and a set of places is a bit mask.

A listing goes `forward` to find the turns that can be laid next, or backward to find those that can
have been laid last. `sections` explains a turn's *room* and its *least* score.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginnykub.engine.kernel.bits import count_of, lowest
from ginnykub.engine.kernel.compiling import entry, inline, inner
from ginnykub.rules.flow import FULL_RACK

Ints = NDArray[np.int64]
WORD = 60  # the tiles in each of `low` and `high`, few enough that they stay positive
# The columns of the arrays `tiles`, `squares` and `lines` in `SectionTables`, and of
# `Scratch.turns`.
BIT, IS_ROOT, LINE, PLACE, BESIDE = 0, 1, 2, 4, 6  # the last three have two columns each
TILE, VALUE, TILE_FACTOR, LINE_FACTOR, KING = range(5)
LENGTH, FIXED = range(2)
LOW, HIGH, SCORE, LEAST, USED, SIZE = range(6)
HIGH_ACE_GAIN = 14  # what an ace gains beside a king under `high-ace`
UNBOUNDED = 10**12


class SectionTables(NamedTuple):
    """One section of the final board and the scoring rules, as arrays for the compiled code."""

    tiles: Ints
    squares: Ints  # the squares of each line, indexed by line and place
    lines: Ints
    old_line_bonus: bool
    whole_turn_bonus: bool


class Scratch(NamedTuple):
    """The working memory and the output of one listing."""

    base: Ints  # for each line, the places that are covered before the listing starts
    changed: Ints  # for each line, the places that the current turn has laid or taken off
    cheapest: Ints  # for each line, the least that a first play there adds to LEAST and to USED
    affected: Ints  # for each line, whether the current turn has changed it or a line across it
    turns: Ints  # the turns that have been listed, one in each row
    seen: Ints  # a hash table of rows of `turns`, plus 1
    counts: Ints  # the number of turns listed, and the number of plays tried


class ListingRequest(NamedTuple):
    """The direction of a listing, and the highest score and the most room that a turn may have."""

    forward: bool
    most: int
    room: int


@inline
def _pairs(bits: int) -> int:
    """Return the set bits that lie in a stretch of exactly two."""
    first = bits & bits >> 1 & ~(bits << 1 | bits >> 2)
    return first | first << 1


@inline
def _threes(bits: int) -> int:
    """Return a bit for each place at which three consecutive bits are set."""
    return bits & bits >> 1 & bits >> 2


@inline
def _has(low: int, high: int, tile: int) -> int:
    """Return 1 if a tile is in the set that `low` and `high` hold, and otherwise 0."""
    return (low >> tile if tile < WORD else high >> tile - WORD) & 1


@inline
def _first(low: int, high: int) -> int:
    """Return the lowest-numbered tile in the set that `low` and `high` hold."""
    return lowest(low) - 1 if low else WORD + lowest(high) - 1


@inline
def _room(tables: SectionTables, line: int, covered: int, forward: bool) -> int:
    """Return the most turns that can still score this line, going in the given direction."""
    far = (1 << tables.lines[line, LENGTH]) - 1 if forward else tables.lines[line, FIXED]
    return min(abs(count_of(_threes(far)) - count_of(_threes(covered))), count_of(far ^ covered))


@inner
def _line_score(tables: SectionTables, line: int, before: int, laid: int) -> tuple[int, int, int]:
    """Score the tiles `laid` on one line, where the places `before` were already covered.

    Return the score, the points before red and blue squares multiply them, and the set of places
    whose squares multiply them.
    """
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
def _line_totals(
    tables: SectionTables, line: int, base: int, changed: int, forward: bool
) -> tuple[int, int, int]:
    """Return what one line adds to a turn's score, to its least score, and to the room it uses."""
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
def _whole_turn_score(tables: SectionTables, scratch: Scratch, forward: bool) -> int:
    """Return the current turn's score under `whole-turn-bonus`."""
    total, factor, low, high = 0, 1, 0, 0
    for line in range(len(tables.lines)):
        base, changed = scratch.base[line], scratch.changed[line]
        _, points, multiplying = _line_score(
            tables, line, base if forward else base ^ changed, changed
        )
        total += points
        if not multiplying:
            continue
        for place in range(tables.lines[line, LENGTH]):
            tile = tables.squares[line, place, TILE]
            if multiplying >> place & 1 and not _has(low, high, tile):
                factor *= tables.squares[line, place, LINE_FACTOR]
                low, high = _with(low, high, tile)
    return total * factor


@inline
def _with(low: int, high: int, tile: int) -> tuple[int, int]:
    """Return the set that `low` and `high` hold, with one tile added."""
    if tile < WORD:
        return low | 1 << tile, high
    return low, high | 1 << tile - WORD


@inner
def _split_by_line(tables: SectionTables, by_line: Ints, low: int, high: int) -> None:
    """Fill `by_line` with the places that a set of tiles covers in each line."""
    by_line.fill(0)
    while low or high:
        tile = _first(low, high)
        low, high = (low & low - 1, high) if low else (low, high & high - 1)
        for way in range(2):
            line = tables.tiles[tile, LINE + way]
            if line >= 0:
                by_line[line] |= 1 << tables.tiles[tile, PLACE + way]


@inner
def _is_connected(tables: SectionTables, low: int, high: int) -> bool:
    """Return whether a set of tiles is all connected to the section's root and is not one tile."""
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
def _cross(tables: SectionTables, line: int, place: int) -> tuple[int, int]:
    """Return the line that crosses this one at a place, or -1, and the square's bit in it."""
    tile = tables.squares[line, place, TILE]
    way = 1 if tables.tiles[tile, LINE] == line else 0
    return tables.tiles[tile, LINE + way], 1 << tables.tiles[tile, PLACE + way]


@inner
def _is_play(tables: SectionTables, scratch: Scratch, line: int, play: int, forward: bool) -> bool:
    """Return whether a play can be laid on a line next or, going backward, be taken off it.

    Only this line and those across it are checked. Going backward, the caller must also check that
    the remaining tiles are connected.
    """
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
    tables: SectionTables, scratch: Scratch, line: int, play: int, forward: bool
) -> tuple[int, int, int]:
    """Return what a play adds to the current turn's score, least score and room used."""
    base, changed = scratch.base, scratch.changed
    now = _line_totals(tables, line, base[line], changed[line] | play, forward)
    was = _line_totals(tables, line, base[line], changed[line], forward)
    score, least, used = now[0] - was[0], now[1] - was[1], now[2] - was[2]
    for place in range(tables.lines[line, LENGTH]):
        if play >> place & 1:
            other, bit = _cross(tables, line, place)
            if other >= 0:
                now = _line_totals(tables, other, base[other], changed[other] | bit, forward)
                was = _line_totals(tables, other, base[other], changed[other], forward)
                score += now[0] - was[0]
                least += now[1] - was[1]
                used += now[2] - was[2]
    return score, least, used


@inline
def _slot_for(scratch: Scratch, low: int, high: int) -> int:
    """Return the slot of `seen` that holds this set of tiles, or else the free slot for it."""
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
def _flag_affected_lines(tables: SectionTables, scratch: Scratch) -> None:
    """Set `scratch.affected` for the lines that the turn has changed, and those across them."""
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
    tables: SectionTables,
    scratch: Scratch,
    request: ListingRequest,
    row: int,
    line: int,
    play: int,
    start: tuple[int, int],
) -> None:
    """List the turn in `row` with one more play added, if that is legal, new and within bounds.

    `start` is the set of tiles that were on the board when the listing began.
    """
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
    listed = scratch.counts[0]
    if listed < len(turns) and (forward or _is_connected(tables, start[0] ^ low, start[1] ^ high)):
        turns[listed, LOW], turns[listed, HIGH], turns[listed, SCORE] = low, high, score
        turns[listed, LEAST], turns[listed, USED] = least, used
        turns[listed, SIZE] = turns[row, SIZE] + count_of(play)
        scratch.counts[0] = scratch.seen[slot] = listed + 1


@inner
def _extend(
    tables: SectionTables,
    scratch: Scratch,
    request: ListingRequest,
    row: int,
    start: tuple[int, int],
) -> None:
    """Try adding each possible play to the turn in `row`."""
    spare = FULL_RACK - scratch.turns[row, SIZE]
    most, room = request.most - scratch.turns[row, LEAST], request.room - scratch.turns[row, USED]
    _flag_affected_lines(tables, scratch)
    for line in range(len(tables.lines)):
        # A line that the turn has not affected still has the same plays as at the start.
        is_too_costly = scratch.cheapest[line, 0] > most or scratch.cheapest[line, 1] > room
        if row and is_too_costly and not scratch.affected[line]:
            continue
        covered = scratch.base[line] ^ scratch.changed[line]
        rest = covered ^ (1 << tables.lines[line, LENGTH]) - 1 if request.forward else covered
        # Forward, a play is any series of consecutive empty squares.
        while rest and request.forward:
            play, later = 0, rest
            for _ in range(spare):
                if later:
                    play, later = play | later & -later, later & later - 1
                    _try_play(tables, scratch, request, row, line, play, start)
            rest &= rest - 1
        while rest:  # backward, a play is any choice of tiles from one unbroken stretch
            stretch = rest & ~(rest + (rest & -rest))
            rest ^= stretch
            play = free = stretch & ~tables.lines[line, FIXED]
            while play and _threes(stretch):
                if not _pairs(covered ^ play) & free and count_of(play) <= spare:
                    _try_play(tables, scratch, request, row, line, play, start)
                play = play - 1 & free


@entry
def list_section_turns(
    tables: SectionTables, scratch: Scratch, request: ListingRequest, part: NDArray[np.uint8]
) -> None:
    """List the turns that lead from, or to, the tiles in the bit mask `part`.

    They are written to `scratch.turns` from row 1. The listing stops early if half of
    `scratch.seen` fills up, and the caller must then try again with a larger one.
    """
    low = high = 0
    for tile in range(len(tables.tiles)):
        bit = tables.tiles[tile, BIT]
        if part[bit >> 3] >> (bit & 7) & 1:
            low, high = _with(low, high, tile)
    _split_by_line(tables, scratch.base, low, high)
    scratch.cheapest.fill(UNBOUNDED)
    scratch.seen.fill(0)  # row 0 is always the empty turn
    scratch.counts[0], scratch.counts[1], row = 1, 0, 0
    while row < scratch.counts[0] < len(scratch.seen) // 2:
        _split_by_line(tables, scratch.changed, scratch.turns[row, LOW], scratch.turns[row, HIGH])
        if scratch.turns[row, SIZE] < FULL_RACK:
            _extend(tables, scratch, request, row, (low, high))
        if tables.whole_turn_bonus:
            scratch.turns[row, SCORE] = _whole_turn_score(tables, scratch, request.forward)
        row += 1
