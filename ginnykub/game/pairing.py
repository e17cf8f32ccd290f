"""Matching the turns and the players of an edited record with those of the original."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.game.record import Record, Turn

Pair = tuple[int, int]  # the index of a turn in the old record, and in the new


class _Features(NamedTuple):
    player: str
    kind: str
    action: str  # the result of `action_key`
    tiles: frozenset[str]
    turn: Turn


def pair_turns(old: Record, new: Record) -> list[Pair]:
    """Match the turns of two records in order, and return the pairs of indexes.

    The matching with the greatest total similarity is chosen. A turn that is in no pair was removed
    or added.
    """
    olds, news = _features(old), _features(new)
    most, start, end = min(len(olds), len(news)), 0, 0
    while start < most and olds[start] == news[start]:
        start += 1
    while start + end < most and olds[-1 - end] == news[-1 - end]:
        end += 1
    middle = _best_pairs(olds[start : len(olds) - end], news[start : len(news) - end])
    return [
        *((index, index) for index in range(start)),
        *((start + i, start + j) for i, j in middle),
        *((len(olds) - back, len(news) - back) for back in range(end, 0, -1)),
    ]


def pair_players(old: Record, new: Record) -> tuple[int | None, ...]:
    """Return the new seat for each seat of the old record, or None for a removed player.

    A player is matched by name, or else with a new name in the same seat, or else with the player
    who now has most of their turns.
    """
    was, now = old.heading.players, new.heading.players
    if was == now:
        return tuple(range(len(was)))
    pairs, seats = pair_turns(old, new), list[int | None]()
    for seat, name in enumerate(was):
        successors = Counter(new.turns[j].seat for i, j in pairs if old.turns[i].seat == seat)
        if name in now:
            seats.append(now.index(name))
        elif len(was) == len(now) and now[seat] not in was:
            seats.append(seat)
        elif successors:
            seats.append(successors.most_common(1)[0][0])
        else:
            seats.append(None)
    return tuple(seats)


def action_key(turn: Turn) -> str:
    """Return a text that identifies a turn by its action, whatever its player and its score.

    A turn whose tiles are unknown is identified by its written score instead.
    """
    return f"? = {turn.claimed}" if turn.action.kind == "unknown" else str(turn.action)


def _features(record: Record) -> list[_Features]:
    return [
        _Features(
            player=record.heading.players[turn.seat],
            kind=turn.action.kind,
            action=action_key(turn),
            tiles=frozenset(str(tile) for play in turn.action.plays for tile in play.tiles),
            turn=turn._replace(seat=0),
        )
        for turn in record.turns
    ]


def _similarity(old: _Features, new: _Features) -> float:
    """Return a score for how similar two turns are, which is 0 if they should not be matched."""
    same_player = old.player == new.player
    same_score = bool(old.turn.claimed) and old.turn.claimed == new.turn.claimed
    if old.action == new.action:
        is_distinctive = old.kind == "play" or same_score
        return (
            (8 if is_distinctive else 0.5) + 3 * same_player + same_score + (old.turn == new.turn)
        )
    shared = len(old.tiles & new.tiles) / (len(old.tiles | new.tiles) or 1)
    if old.kind == new.kind == "unknown":  # a score that is corrected usually changes little
        shared = 0.1 / (1 + abs((old.turn.claimed or 0) - (new.turn.claimed or 0)))
    if same_player:
        return 1 + (old.kind == new.kind) + 2 * same_score + 5 * shared
    return 4 * shared if shared > 0.5 else 0


def _best_pairs(olds: Sequence[_Features], news: Sequence[_Features]) -> list[Pair]:
    """Return the index pairs of a longest common subsequence, weighted by similarity."""
    best = [[0.0] * (len(news) + 1) for _ in range(len(olds) + 1)]
    for i in reversed(range(len(olds))):
        row, below = best[i], best[i + 1]
        for j in reversed(range(len(news))):
            row[j] = max(below[j], row[j + 1], below[j + 1] + _similarity(olds[i], news[j]))
    pairs, i, j = [], 0, 0
    while i < len(olds) and j < len(news):
        similarity = _similarity(olds[i], news[j])
        if similarity and best[i][j] == best[i + 1][j + 1] + similarity:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs
