"""Finding the games that an incoming one resembles, without folding any of them."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ginnykub.archive.log.catalogue import GameToStore
from ginnykub.archive.log.connection import LISTED, comma_list
from ginnykub.archive.log.store import Log
from ginnykub.records.names import name_key

_TURNS = ("tiles-played", "score-written", "turn-amended", "turn-inserted")
_MOST = 5  # games to look at closely


class Label(NamedTuple):
    """What a game is called, as names are compared."""

    name: str
    players: frozenset[str]
    date: str

    @classmethod
    def of(cls, name: str, players: Iterable[str], date: str) -> "Label":
        return cls(name_key(name), frozenset(map(name_key, players)), date)


class Lookalike(NamedTuple):
    id: str
    share: float  # of the marks of the game that has fewer
    same_label: bool  # now, or at some time


class Lookalikes:
    """The archive as it was when this was made, and any games that are `note`d later."""

    def __init__(self, log: Log) -> None:
        self._log = log
        with log.reading() as connection:
            rows = connection.execute(
                "SELECT game_number, game_id, name, players, date, kind, fingerprint, seq "
                "FROM catalogue WHERE kind != 'simulated' ORDER BY stamp"
            ).fetchall()
        self.fingerprints: dict[str, str] = {}  # of each game as it now stands
        self.exported_from: dict[str, str] = {}  # by the id of an export of any of its states
        self.lengths: dict[str, int] = {}
        self.void: set[str] = set()
        self._labels: dict[str, set[Label]] = {}
        self._unread: dict[object, set[int]] = {}
        self._index: dict[str, list[str]] = {}
        self._sizes: dict[str, int] = {}
        for number, game_id, name, players, date, kind, fingerprint, seq in rows:
            label = Label.of(name, json.loads(players), date)
            self.fingerprints[game_id], self.lengths[game_id] = fingerprint, seq
            self.exported_from.setdefault(fingerprint, game_id)
            (self.void.add if kind == "void" else self.void.discard)(game_id)
            self._labels.setdefault(game_id, set()).add(label)
            for group in _groups(label):
                self._unread.setdefault(group, set()).add(number)

    def prepare_for(self, games: Sequence[GameToStore]) -> None:
        """Read the marks of the stored games that have these games' players, or name and date."""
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
                        self._add(game_id, _marks(events) or set(map(_bare, self._labels[game_id])))

    def note(self, game: GameToStore) -> None:
        self._add(game.id, _marks((row.type, row.payload) for row in game.rows))

    def like(self, game: GameToStore) -> list[Lookalike]:
        """The most alike first."""
        if not self._index:
            return []
        label = _label(game)
        marks = _marks((row.type, row.payload) for row in game.rows) or {_bare(label)}
        hits = Counter(game_id for mark in marks for game_id in self._index.get(mark, ()))
        return [
            Lookalike(
                game_id,
                count / min(len(marks), self._sizes[game_id]),
                label in self._labels.get(game_id, ()),
            )
            for game_id, count in hits.most_common(_MOST)
            if game_id != game.id and (count > 1 or label in self._labels.get(game_id, ()))
        ]

    def _add(self, game_id: str, marks: set[str]) -> None:
        self._sizes[game_id] = len(marks)
        for mark in marks:
            self._index.setdefault(mark, []).append(game_id)


def _label(game: GameToStore) -> Label:
    return Label.of(game.name, game.players, game.date)


def _groups(label: Label) -> list[object]:
    return [label.players, (label.name, label.date)] if label.name else [label.players]


def _bare(label: Label) -> str:
    """The one mark of a game with no turns."""
    return repr((label.name, sorted(label.players), label.date))


def _marks(events: Iterable[tuple[str, str]]) -> set[str]:
    """What other games seldom have: each play, and each two scores in a row that have no play."""
    marks, previous = set(), None
    for kind, payload in events:
        if kind not in _TURNS:
            continue
        try:
            fields = json.loads(payload)
            action = str(fields.get("plays") or fields.get("action") or "?")
        except (ValueError, TypeError, AttributeError):
            continue  # a damaged game is like no other
        if action == "?" and (score := fields.get("claimed")):
            marks.add(f"{previous} {score}")
            previous = score
        elif action[0].isupper():
            marks.add(action)
    return marks
