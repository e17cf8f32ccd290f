"""Reading a game's cached reviews, and finding which of their turns still hold.

A review is cached under the receipt that the game had at the time. The log can give the game as it
was then, so a turn of an earlier review still holds if the decision that it graded equals one in
the game as it is now. No key or hash of a decision is stored, so `Situation` can gain fields
without making the cache useless.

Only a new search could prove that a review is right. A cached one is trusted if its checksum
matches and its turns are those of the game. The players' figures are always worked out again.
"""

from dataclasses import replace
from hashlib import sha256

from pydantic import TypeAdapter, ValidationError

from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.situations import decision_of, situations
from ginnykub.archive.derived.reviews import GameReviews, ReviewRow, ReviewSettings
from ginnykub.game.game import GameState
from ginnykub.game.secrecy import as_seen_by

_JSON = TypeAdapter(Review)
_PREFIX = '{"checksum":"'
_PREFIX_LENGTH = len(_PREFIX) + 64 + len('",')
_ENGINE_WITHOUT_CHECKSUMS = 1  # the engine of release 1.0.0


def encode(review: Review) -> str:
    """Return a review as JSON, with a checksum of the rest of the text as its first key."""
    return _with_checksum(_JSON.dump_json(review).decode()[1:])


def decode(row: ReviewRow, game: GameState) -> tuple[TurnReview, ...] | None:
    """Return the turns of a cached review of `game`, or None if the review is broken."""
    needs_checksum = row.settings.engine != _ENGINE_WITHOUT_CHECKSUMS or '"checksum":' in row.text
    if needs_checksum and row.text != _with_checksum(row.text[_PREFIX_LENGTH:]):
        return None
    try:
        review = _JSON.validate_json(row.text)
    except ValidationError:
        return None
    if (review.receipt, review.effort, str(review.seed)) != (row.receipt, *row.settings[1:]):
        return None
    played = [(v.number, game.heading.players[v.turn.seat], v.score) for v in game.audit.verdicts]
    reviewed = [(turn.turn, turn.player, turn.score) for turn in review.turns]
    matches = reviewed == played if row.is_whole else set(reviewed) <= set(played)
    return review.turns if matches else None


def decisions_in(game: GameState) -> list[object]:
    """Return a comparable value for each turn, as `decision_of` describes."""
    return [decision_of(situation) for situation in situations(game.audit)]


class ReviewHistory:
    """A stored game's cached reviews, together with the game as it was when each was made.

    Creating one raises `DamagedError` or `NewerFormatError` if the game cannot be read.
    """

    def __init__(self, stored: GameReviews) -> None:
        self._game = stored.game.whole_game()
        self.receipt = self._game.receipt  # the present one
        self._states = {self.receipt: as_seen_by(self._game)}
        self.seqs = {row.hash: row.seq for row in self._game.rows}  # event numbers, by receipt
        self.rows = stored.reviews

    def game_at(self, receipt: str) -> GameState:
        """Return the game as an onlooker saw it when it had this receipt."""
        if receipt not in self._states:
            self._states[receipt] = as_seen_by(self._game.as_of(self.seqs[receipt]))
        return self._states[receipt]

    def turns_of(self, row: ReviewRow) -> tuple[TurnReview, ...] | None:
        """Return the turns of one of the cached reviews, or None if it is broken."""
        return decode(row, self.game_at(row.receipt))

    def reusable_turns(self, game: GameState, settings: ReviewSettings) -> dict[int, TurnReview]:
        """Return, by turn number, the cached reviews of turns that `game` need not search again.

        Reviews from before a player was renamed are not used, since a reason may quote the names.
        """
        rows = [row for row in reversed(self.rows) if row.settings == settings]
        wanted = dict(enumerate(decisions_in(game), 1)) if rows else {}
        found = {}
        for row in rows:
            earlier = self.game_at(row.receipt)
            if earlier.heading.players != game.heading.players:
                continue
            decisions = decisions_in(earlier)
            for turn in self.turns_of(row) or ():
                for number in [n for n, each in wanted.items() if each == decisions[turn.turn - 1]]:
                    found[number] = replace(
                        turn, turn=number, score=game.audit.verdict(number).score
                    )
                    del wanted[number]
            if not wanted:
                break
        return found


def _with_checksum(rest: str) -> str:
    return f'{_PREFIX}{sha256(rest.encode()).hexdigest()}",{rest}'
