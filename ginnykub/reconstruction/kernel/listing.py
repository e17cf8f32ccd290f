"""Lists and scores the turns that lead from one part of a section or, going backward, to it."""

from typing import NamedTuple

from ginnykub.engine.kernel.compiling import inline, inner
from ginnykub.reconstruction.kernel.layout import (
    AFFECTED,
    AT_LEAST,
    COUNT,
    END,
    FACTOR,
    FIRST,
    HAS_FIXED,
    HAS_LOOP,
    HIGH,
    LAST_LINE,
    LAST_PLAY,
    LEADS_TO,
    LEAST,
    LINE,
    LOW,
    NEAR,
    PAIRS,
    PLACE,
    PLAYS,
    POINTS,
    POTENTIAL,
    ROOT_HIGH,
    ROOT_LOW,
    SCORE,
    WORD,
    Int32s,
    Listing,
    PackedBoard,
)
from ginnykub.reconstruction.kernel.position_sets import add, clear, first_tile, size_of
from ginnykub.rules.flow import FULL_RACK


class ListingRequest(NamedTuple):
    """A part whose turns are wanted, and the limits that a turn must keep within."""

    section: int
    low: int
    high: int
    forward: int
    most: int  # the highest score
    needed: int  # the least potential that it may leave
    enough: int  # the number of turns after which no more are looked for


@inline
def find_coverings(
    board: PackedBoard, section: int, low: int, high: int, found: Int32s, row: int
) -> None:
    """Write the covering that a position has on each line of a section to a row of `found`."""
    first = board.sections[section, FIRST]
    for line in range(first, board.sections[section, END]):
        own_low, own_high = low & board.lines[line, LOW], high & board.lines[line, HIGH]
        at = board.lines[line, FIRST]
        while board.coverings[at, LOW] != own_low or board.coverings[at, HIGH] != own_high:
            at += 1
        found[row, line - first] = at


@inline
def score_between(board: PackedBoard, section: int, coverings: Int32s, row: int) -> int:
    """Return the score of the turn between the first row of `coverings` and another."""
    score = points = low = high = 0
    for line in range(board.sections[section, END] - board.sections[section, FIRST]):
        if coverings[row, line] != coverings[0, line]:
            pair = board.coverings[coverings[0, line], PAIRS] + coverings[row, line]
            score, points = score + board.pairs[pair, SCORE], points + board.pairs[pair, POINTS]
            low, high = low | board.pairs[pair, LOW], high | board.pairs[pair, HIGH]
    if not board.whole_turn_bonus:
        return score
    while low or high:
        points *= board.tiles[first_tile(low, high), FACTOR]
        low, high = (low & low - 1, high) if low else (low, high & high - 1)
    return points


@inline
def _is_connected(board: PackedBoard, section: int, low: int, high: int) -> bool:
    """Return whether a part with legal coverings is joined to its root, and is not one tile."""
    joined_low = low & board.sections[section, ROOT_LOW]
    joined_high = high & board.sections[section, ROOT_HIGH]
    if joined_low == low and joined_high == high:
        return bool(board.sections[section, HAS_FIXED]) or not (low or high)
    if not board.sections[section, HAS_LOOP]:  # each covering has the tiles that it hangs from
        return True
    done_low = done_high = 0
    while joined_low != done_low or joined_high != done_high:
        tile = first_tile(joined_low & ~done_low, joined_high & ~done_high)
        if tile < WORD:
            done_low |= 1 << tile
        else:
            done_high |= 1 << tile - WORD
        joined_low |= board.tiles[tile, LOW] & low
        joined_high |= board.tiles[tile, HIGH] & high
    return bool(joined_low == low and joined_high == high)


@inline
def _try_play(
    board: PackedBoard,
    listing: Listing,
    request: ListingRequest,
    potentials: Int32s,
    row: int,
    line: int,
    play: int,
) -> None:
    """List the turn in `row` with one more play, if that is legal, new and within the limits."""
    turns, coverings, facts = listing.turns, listing.coverings, listing.facts
    low = turns.rows[row, LOW] | board.plays[play, LOW]
    high = turns.rows[row, HIGH] | board.plays[play, HIGH]
    if size_of(low, high) > FULL_RACK:
        return
    least, potential = facts[row, AT_LEAST], facts[row, POTENTIAL]
    first, end = board.plays[play, FIRST], board.plays[play, END]
    for crossing in range(first - 1, end):  # the play's own line, and then those across it
        other = line if crossing < first else board.crossings[crossing, LINE]
        was, now = coverings[row, other], board.plays[play, LEADS_TO]
        if crossing >= first:
            now = board.toggled[was, board.crossings[crossing, PLACE]]
        if now < 0:
            return
        pairs = board.coverings[coverings[0, other], PAIRS]
        least += board.pairs[pairs + now, LEAST] - board.pairs[pairs + was, LEAST]
        potential += potentials[now, 0] - potentials[was, 0]
    if least > request.most or potential < request.needed:
        return
    if not _is_connected(board, request.section, request.low ^ low, request.high ^ high):
        return
    new = turns.sizes[COUNT]
    if add(turns, low, high) != new:
        return
    first_line = board.sections[request.section, FIRST]
    for other in range(board.sections[request.section, END] - first_line):
        coverings[new, other] = coverings[row, other]
    coverings[new, line] = board.plays[play, LEADS_TO]
    affected = facts[row, AFFECTED] | board.lines[first_line + line, NEAR]
    for crossing in range(first, end):
        other = board.crossings[crossing, LINE]
        coverings[new, other] = board.toggled[
            coverings[row, other], board.crossings[crossing, PLACE]
        ]
        affected |= board.lines[first_line + other, NEAR]
    facts[new, AT_LEAST], facts[new, POTENTIAL], facts[new, AFFECTED] = least, potential, affected
    facts[new, LAST_LINE], facts[new, LAST_PLAY] = line, play


@inner
def list_turns(
    board: PackedBoard, listing: Listing, request: ListingRequest, potentials: Int32s
) -> None:
    """Fill the listing with every turn within the request's limits, and perhaps a few others.

    A part's potential is the sum of the first column of `potentials` over its coverings. A further
    play never raises it nor lowers `AT_LEAST`, so a turn beyond a limit need not be extended.
    Turns of fewer plays come first.
    """
    turns, coverings, facts = listing.turns, listing.coverings, listing.facts
    lines = board.sections[request.section, END] - board.sections[request.section, FIRST]
    clear(turns)
    add(turns, 0, 0)
    find_coverings(board, request.section, request.low, request.high, coverings, 0)
    facts[0, AT_LEAST] = facts[0, POTENTIAL] = facts[0, AFFECTED] = 0
    for line in range(lines):
        facts[0, POTENTIAL] += potentials[coverings[0, line], 0]
    row = single_plays = tried = 0
    while row < turns.sizes[COUNT] < request.enough:
        if size_of(turns.rows[row, LOW], turns.rows[row, HIGH]) < FULL_RACK:
            affected = facts[row, AFFECTED] if row else (1 << lines) - 1
            rest, column = affected, PLAYS + 2 * request.forward
            while rest:
                line, rest = first_tile(rest, 0), rest & rest - 1
                at = coverings[row, line]
                for play in range(board.coverings[at, column], board.coverings[at, column + 1]):
                    _try_play(board, listing, request, potentials, row, line, play)
                    tried += 1
            # Any other line has the same plays as at the start, and they add what they did then.
            most = request.most - facts[row, AT_LEAST]
            needed = request.needed - facts[row, POTENTIAL] + facts[0, POTENTIAL]
            for single in range(1, single_plays + 1):
                line = facts[single, LAST_LINE]
                fits = facts[single, AT_LEAST] <= most and facts[single, POTENTIAL] >= needed
                if fits and not affected >> line & 1:
                    play = facts[single, LAST_PLAY]
                    _try_play(board, listing, request, potentials, row, line, play)
                    tried += 1
        if not row:
            single_plays = turns.sizes[COUNT] - 1
        row += 1
    for_a_try = 32 if board.sections[request.section, HAS_LOOP] else 16
    listing.work[0] += 100 + 10 * lines + for_a_try * tried + (60 + 2 * single_plays) * row
