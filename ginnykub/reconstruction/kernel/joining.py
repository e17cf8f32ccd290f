"""Finds the positions of two layers that are the same, or are one turn apart."""

from ginnykub.engine.kernel.compiling import entry, inline
from ginnykub.reconstruction.kernel.layout import (
    ANY_SCORE,
    COUNT,
    HIGH,
    IS_FULL,
    LOW,
    Int32s,
    Ints,
    Listing,
    PackedBoard,
    PositionSet,
)
from ginnykub.reconstruction.kernel.listing import find_coverings, score_between
from ginnykub.reconstruction.kernel.position_sets import add, clear, find, size_of
from ginnykub.reconstruction.kernel.stepping import Step
from ginnykub.rules.flow import FULL_RACK


@inline
def _fits(
    board: PackedBoard, listing: Listing, step: Step, section: int, one: Ints, other: Ints
) -> bool:
    """Return whether the tiles by which two positions differ would have a score that fits."""
    find_coverings(board, section, one[LOW], one[HIGH], listing.coverings, 0)
    find_coverings(board, section, other[LOW], other[HIGH], listing.coverings, 1)
    score = score_between(board, section, listing.coverings, 1)
    listing.work[0] += 300
    return (step.written != ANY_SCORE and score != step.written) == step.is_wrong


@entry
def join(
    board: PackedBoard,
    listing: Listing,
    step: Step,
    section: int,
    few: Ints,
    many: Ints,
    groups: PositionSet,
    ends: Int32s,
    grouped: Ints,
    pairs: PositionSet,
) -> None:
    """Fill `pairs` with a row of `few` and a row of `many` wherever the step may lead between them.

    They must differ only in this section, by up to a rackful of tiles with a score that fits. The
    step is forward if `few` has the earlier positions. With a section of -1, they must be the same.
    `groups`, `ends` and `grouped` are working memory, with room for all of `few`.
    """
    rest_low = rest_high = -1
    if section >= 0:
        rest_low, rest_high = ~board.sections[section, LOW], ~board.sections[section, HIGH]
    clear(groups)
    clear(pairs)
    # Sort `few` into groups that are alike in the other sections, by counting.
    for row in range(len(few)):
        new = groups.sizes[COUNT]
        group = add(groups, few[row, LOW] & rest_low, few[row, HIGH] & rest_high)
        ends[group] = 1 if group == new else ends[group] + 1
    total = 0
    for group in range(groups.sizes[COUNT]):
        ends[group], total = total, total + ends[group]
    for row in range(len(few)):
        group = find(groups, few[row, LOW] & rest_low, few[row, HIGH] & rest_high)
        at, ends[group] = ends[group], ends[group] + 1
        grouped[at, LOW], grouped[at, HIGH], grouped[at, 2] = few[row, LOW], few[row, HIGH], row
    listing.work[0] += 60 * len(few) + (6 if groups.sizes[COUNT] < 5000 else 25) * len(many)
    flip = 0 if step.forward else -1
    for row in range(len(many)):
        low, high = many[row, LOW], many[row, HIGH]
        group = find(groups, low & rest_low, high & rest_high)
        if group < 0:
            continue
        start = ends[group - 1] if group else 0
        listing.work[0] += ends[group] - start
        for at in range(start, ends[group]):
            laid_low, laid_high = grouped[at, LOW] ^ low, grouped[at, HIGH] ^ high
            if laid_low & ~(low ^ flip) | laid_high & ~(high ^ flip):
                continue
            is_close = 0 < size_of(laid_low, laid_high) <= FULL_RACK
            if section < 0 or (
                is_close and _fits(board, listing, step, section, grouped[at], many[row])
            ):
                add(pairs, grouped[at, 2], row)
        if pairs.sizes[IS_FULL] or listing.work[0] > step.limit:
            return
