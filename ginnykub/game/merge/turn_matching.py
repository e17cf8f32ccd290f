"""Matching each turn of one copy with the same turn in the other copy.

The evidence is used in this order.

1. If the copies ever had the same list of turns, the turns at equal positions then are matched.
2. Turns with the same lineage (see `TurnHistory`) are matched.
3. Between two turns that both copies have, a turn that one copy withdrew is matched with a turn
   that it has there instead, if the two ever had the same content.
4. Turns that each copy added at the same place are matched in order.
"""

from itertools import count
from typing import NamedTuple

from ginnykub.game.merge.history import History

Partners = dict[int, int]  # from a key of the first copy to a key of the second


class Gap(NamedTuple):
    """The unmatched turns that each copy has between two consecutive turns that both have."""

    ours: list[int]
    theirs: list[int]


class Matching(NamedTuple):
    """The runs of unmatched turns, as turn ids, at two stages of the matching.

    `wide_gaps` is from before steps 3 and 4 of this module's description, and `gaps` from after.
    """

    wide_gaps: list[Gap]
    gaps: list[Gap]


def match_turns(ours: History, theirs: History) -> Matching:
    """Match the turns of two copies, and return the gaps where turns have no match.

    This also fills in `turn_ids` and `keys` in both histories.
    """
    first, second = sorted((ours, theirs), key=_stable_sort_key)
    at_rival_parting = _by_place(first, first.rival_parted, second, second.rival_parted)
    by_lineage = _overridden(at_rival_parting, _by_lineage(first, second))
    known = _overridden(by_lineage, _at_latest_agreement(first, second))
    wide_gaps = _gaps(first, second, known)
    partners = _overridden(known, _entered_again(first, second, known, wide_gaps))
    taken = set(partners.values())
    for gap in _gaps(first, second, partners):
        added = [key for key in gap.ours if key not in partners]
        partners |= zip(added, [key for key in gap.theirs if key not in taken], strict=False)
    _give_ids(first, second, partners, [*known.items(), *by_lineage.items()])

    def by_id(gap: Gap) -> Gap:
        ids = (
            [first.turn_ids[key] for key in gap.ours],
            [second.turn_ids[key] for key in gap.theirs],
        )
        return Gap(*ids) if first is ours else Gap(*reversed(ids))

    return Matching([*map(by_id, wide_gaps)], [*map(by_id, _gaps(first, second, partners))])


def _stable_sort_key(copy: History) -> tuple[str, list[str]]:
    """Return a sort key for a copy, so that ties break the same way in every merge of the two."""
    return copy.game.id, [row.hash for row in copy.game.rows[copy.parted : copy.parted + 1]]


def _by_lineage(first: History, second: History) -> Partners:
    def keys(copy: History) -> dict[str, int]:
        return {
            copy.turn_histories[key].lineage: key for key in (*copy.turn_histories, *copy.last.keys)
        }

    others = keys(second)
    return {key: others[lineage] for lineage, key in keys(first).items() if lineage in others}


class _Moment(NamedTuple):
    seq: int
    # The `seq` of the other copy's latest change of turns that had been merged by then.
    last_merged: int


def _at_latest_agreement(first: History, second: History) -> Partners:
    """Pair the turns by position at the latest time when both copies had the same turns."""
    here, there = _moments(first, second), _moments(second, first)
    agreements = [
        (mine.seq, other.seq)
        for turns_hash, mine in here.items()
        # A copy cannot have agreed with a state of the other that it knew to be out of date.
        if (other := there.get(turns_hash))
        and mine.last_merged <= other.seq
        and other.last_merged <= mine.seq
    ]
    if not agreements:
        return {}
    first_seq, second_seq = max(agreements, key=lambda seqs: (sum(seqs), seqs))
    return _by_place(first, first_seq, second, second_seq)


def _moments(copy: History, other: History) -> dict[int, _Moment]:
    """Return the last moment since the parting at which a copy had each list of turns, by hash."""

    def turn_changes(history: History) -> set[int]:
        changes = history.replay.changes
        return {c.seq for c in changes if c.kind == "turn" and c.seq > history.parted}

    made_there = {other.game.rows[seq - 1].hash[:16]: seq for seq in turn_changes(other)}
    seqs = sorted({copy.parted, *(turn_changes(copy) - copy.undone)})
    steps = [signed.step if (signed := copy.signed(seq)) else 0 for seq in seqs]
    moments, last_merged = {}, 0
    for seq, step, next_step in zip(seqs, steps, [*steps[1:], 0], strict=True):
        last_merged = max(last_merged, made_there.get(copy.identity(seq), 0))
        if not step or step != next_step:  # nobody sees the turns in the middle of a command
            moments[copy.replay.turn_hashes[seq - 1]] = _Moment(seq, last_merged)
    return moments


def _by_place(first: History, first_seq: int, second: History, second_seq: int) -> Partners:
    keys = first.game.as_of(first_seq).folded.keys, second.game.as_of(second_seq).folded.keys
    return dict(zip(*keys, strict=True))


def _entered_again(first: History, second: History, known: Partners, gaps: list[Gap]) -> Partners:
    """Match turns that were withdrawn and entered again with the other copy's, by their content."""
    found, taken = Partners(), set(known.values())
    for gap in gaps:
        candidates = [(key, second.turn_histories[key].contents) for key in gap.theirs]
        for key in gap.ours:
            contents = first.turn_histories[key].contents
            for index, (other, other_contents) in enumerate(candidates):
                if (key in known or other in taken) and not contents.isdisjoint(other_contents):
                    found[key], candidates = other, candidates[index + 1 :]
                    break
    return found


def _overridden(partners: Partners, better: Partners) -> Partners:
    """Return `partners` updated with `better`, dropping any pair that conflicts with it."""
    taken = set(better.values())
    return {key: other for key, other in partners.items() if other not in taken} | better


def _gaps(first: History, second: History, partners: Partners) -> list[Gap]:
    in_both = {k: o for k, o in partners.items() if k in first.numbers and o in second.numbers}
    # Each gap is indexed by the second copy's key for the turn before it, or 0 at the start.
    gaps = {other: Gap([], []) for other in (0, *in_both.values())}
    place = 0
    for key in first.last.keys:
        if key in in_both:
            place = in_both[key]
        else:
            gaps[place].ours.append(key)
    place = 0
    for key in second.last.keys:
        if key in gaps:
            place = key
        else:
            gaps[place].theirs.append(key)
    return [gap for gap in gaps.values() if gap.ours or gap.theirs]


def _give_ids(
    first: History, second: History, partners: Partners, former: list[tuple[int, int]]
) -> None:
    """Give matched turns a common id, and each remaining turn an id of its own.

    `former` has earlier matches. A withdrawn turn in one of them shares the id of its replacement.
    """
    ids = count(1)
    for (key, other), turn_id in zip(partners.items(), ids, strict=False):
        first.turn_ids[key] = second.turn_ids[other] = turn_id
        first.keys[turn_id], second.keys[turn_id] = key, other
    continued: set[int] = set()
    for key, other in former:
        for copy, old, matched in (
            (first, key, second.turn_ids.get(other)),
            (second, other, first.turn_ids.get(key)),
        ):
            if matched and matched not in continued and _was_replaced(copy, old, matched):
                copy.turn_ids[old] = matched
                continued.add(matched)
    for copy in (first, second):
        for key, turn_id in zip(
            sorted(copy.turn_histories.keys() - copy.turn_ids.keys()), ids, strict=False
        ):
            copy.turn_ids[key], copy.keys[turn_id] = turn_id, key


def _was_replaced(copy: History, old: int, turn_id: int) -> bool:
    """Return whether the unmatched turn `old` was last withdrawn before `turn_id` was entered."""
    if old in copy.turn_ids or old in copy.numbers:
        return False
    return max(copy.turn_histories[old].values) < min(
        copy.turn_histories[copy.keys[turn_id]].values
    )
