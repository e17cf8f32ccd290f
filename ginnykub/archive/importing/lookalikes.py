"""Finding the stored games that an incoming game resembles, without folding any of them.

Games are compared by their features, which are details that two different games seldom share.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ginnykub.archive.log.catalogue import GameToStore
from ginnykub.archive.log.connection import LISTED, comma_list
from ginnykub.archive.log.store import Log
from ginnykub.records.names import name_key

_TURNS = ("tiles-played", "score-written", "turn-amended", "turn-inserted")
_MOST = 5  # the most lookalikes to return for one game


class GameLabel(NamedTuple):
    """A game's name, players and date, with the names reduced to keys for comparison."""

    name: str
    players: frozenset[str]
    date: str

    @classmethod
    def of(cls, name: str, players: Iterable[str], date: str) -> "GameLabel":
        return cls(name_key(name), frozenset(map(name_key, players)), date)


class Lookalike(NamedTuple):
    """A game that resembles an incoming one."""

    id: str
    share: float  # the features in common, as a share of those of the game that has fewer
    same_label: bool  # whether it has, or once had, the incoming game's name, players and date


class LookalikeIndex:
    """An index of the games that were stored when it was created, and of any added to it later.

    Simulated games are left out.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        with log.reading() as connection:
            rows = connection.execute(
                "SELECT game_number, game_id, name, players, date, kind, fingerprint, seq "
                "FROM catalogue WHERE kind != 'simulated' ORDER BY stamp"
            ).fetchall()
        self.fingerprints: dict[str, str] = {}  # each game's present fingerprint, by its id
        self.exported_from: dict[str, str] = {}  # a game's id, by any fingerprint that it has had
        self.lengths: dict[str, int] = {}  # each game's number of events, by its id
        self.void: set[str] = set()
        self._labels: dict[str, set[GameLabel]] = {}
        self._unread: dict[object, set[int]] = {}  # game numbers not yet indexed, by group
        self._index: dict[str, list[str]] = {}  # the ids of the games that have each feature
        self._sizes: dict[str, int] = {}  # each indexed game's number of features
        for number, game_id, name, players, date, kind, fingerprint, seq in rows:
            label = GameLabel.of(name, json.loads(players), date)
            self.fingerprints[game_id], self.lengths[game_id] = fingerprint, seq
            self.exported_from.setdefault(fingerprint, game_id)
            (self.void.add if kind == "void" else self.void.discard)(game_id)
            self._labels.setdefault(game_id, set()).add(label)
            for group in _groups(label):
                self._unread.setdefault(group, set()).add(number)

    def prepare_for(self, games: Sequence[GameToStore]) -> None:
        """Index the stored games that have the same players, or name and date, as one of these."""
        groups = {group for game in games for group in _groups(_label(game))}
        numbers = {number for group in groups for number in self._unread.pop(group, ())}
        if not numbers:
            return
        with self._log.reading() as connection:
            cursor = connection.execute(
                "SELECT game_id, list((type, payload::VARCHAR) ORDER BY seq) FROM events "
                f"WHERE game_number::VARCHAR IN {LISTED} GROUP BY game_id",
                [comma_list(list(numbers))],
            )
            while rows := cursor.fetchmany(500):
                for game_id, events in rows:
                    if game_id in self._labels and game_id not in self._sizes:
                        labels = self._labels[game_id]
                        self._add(game_id, _features(events) or set(map(_label_feature, labels)))

    def add(self, game: GameToStore) -> None:
        """Index an incoming game, so that later games of the same import are compared with it."""
        self._add(game.id, _features((row.type, row.payload) for row in game.rows))

    def like(self, game: GameToStore) -> list[Lookalike]:
        """Return the indexed games that resemble this one, with the most similar first."""
        if not self._index:
            return []
        label = _label(game)
        features = _features((row.type, row.payload) for row in game.rows) or {
            _label_feature(label)
        }
        hits = Counter(game_id for feature in features for game_id in self._index.get(feature, ()))
        return [
            Lookalike(
                game_id,
                count / min(len(features), self._sizes[game_id]),
                label in self._labels.get(game_id, ()),
            )
            for game_id, count in hits.most_common(_MOST)
            if game_id != game.id and (count > 1 or label in self._labels.get(game_id, ()))
        ]

    def _add(self, game_id: str, features: set[str]) -> None:
        self._sizes[game_id] = len(features)
        for feature in features:
            self._index.setdefault(feature, []).append(game_id)


def _label(game: GameToStore) -> GameLabel:
    return GameLabel.of(game.name, game.players, game.date)


def _groups(label: GameLabel) -> list[object]:
    """Return the keys under which a game is looked up: its players, and its name with its date."""
    return [label.players, (label.name, label.date)] if label.name else [label.players]


def _label_feature(label: GameLabel) -> str:
    """Return the feature that stands in for a game whose turns give none."""
    return repr((label.name, sorted(label.players), label.date))


def _features(events: Iterable[tuple[str, str]]) -> set[str]:
    """Return a game's features, given the type and payload of each of its events.

    Each play is a feature. So is each pair of consecutive scores among the turns that have only a
    score.
    """
    features, previous = set(), None
    for kind, payload in events:
        if kind not in _TURNS:
            continue
        try:
            fields = json.loads(payload)
            action = str(fields.get("plays") or fields.get("action") or "?")
        except (ValueError, TypeError, AttributeError):
            continue  # a damaged game is not matched by its damaged events
        if action == "?" and (score := fields.get("claimed")):
            features.add(f"{previous} {score}")
            previous = score
        elif action[0].isupper():
            features.add(action)
    return features
