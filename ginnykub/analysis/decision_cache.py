"""The decisions of one game that need no search, and the saving of new ones as they are made."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from pydantic import TypeAdapter, ValidationError

from ginnykub.analysis.decision_keys import key_of
from ginnykub.analysis.results import TurnReview
from ginnykub.analysis.situations import Situation
from ginnykub.archive.derived import decisions
from ginnykub.archive.derived.decisions import Decisions
from ginnykub.archive.log.store import Log
from ginnykub.errors import ArchiveError

_JSON = TypeAdapter(TurnReview)
_SECONDS_BETWEEN_SAVES = 3


class DecisionCache:
    """With no `log`, or one that cannot be written, new decisions gather in `unsaved`."""

    def __init__(self, players: Sequence[str], known: Decisions, log: Log | None = None) -> None:
        self._players, self._known, self._log = players, known, log
        self._new: dict[str, str] = {}
        self._saved_at = monotonic()

    @property
    def unsaved(self) -> Decisions:
        return self._known._replace(texts=self._new)

    def get(self, situation: Situation) -> TurnReview | None:
        text = self._known.texts.get(self._key(situation)) if self._known.texts else None
        if text is None:
            return None
        try:
            turn = _JSON.validate_json(text)
        except ValidationError:
            return None
        return replace(turn, turn=situation.verdict.number, score=situation.verdict.score)

    def add(self, situation: Situation, turn: TurnReview) -> None:
        self._new[self._key(situation)] = _JSON.dump_json(turn).decode()
        if monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        if not self._log or not self._new:
            return
        try:
            decisions.keep(self._log, self.unsaved)
        except ArchiveError:  # a read-only or busy archive can still be analysed
            self._log = None
        else:
            self._new, self._saved_at = {}, monotonic()

    def _key(self, situation: Situation) -> str:
        return key_of(situation, self._players, self._known.settings)
