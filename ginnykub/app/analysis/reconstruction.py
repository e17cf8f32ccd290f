"""The job of rebuilding a game from its final board, and of storing what was found."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ginnykub.app.access import GameRef, Jobs, Snapshot, Upload
from ginnykub.app.changes.entries import final_tiles
from ginnykub.app.changes.requests import Placed, StoreRebuilt
from ginnykub.archive.settings import RuleNames, name_of_board, read_board, rules_named
from ginnykub.errors import BadInputError
from ginnykub.game.game import GameState
from ginnykub.game.record import Record
from ginnykub.progress import Progress, silent
from ginnykub.reconstruction.known import Recollection
from ginnykub.reconstruction.rebuilding import RebuiltRecords, reconstruct
from ginnykub.reconstruction.results import Explanation, Reconstruction
from ginnykub.reconstruction.solving import STEPS
from ginnykub.reconstruction.verdict import TurnTag, blames_scores, remarks_on, tags_of, verdict_of
from ginnykub.records.boards.final_board import read_tiles, read_tiles_file
from ginnykub.records.recollections import (
    Remembered,
    read_recollection,
    recollection_text,
    squares_meant,
    turns_meant,
)
from ginnykub.rules.board import Board
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import Tile

__all__ = ["Rebuilt", "Reconstruction", "ReconstructionJobs"]


@dataclass(frozen=True)
class Rebuilt:
    """The result of a reconstruction, with the game, board and house rules that it was made for."""

    result: Reconstruction
    verdict: tuple[str, ...]  # the conclusions, as sentences for the user
    board: str
    rules: tuple[str, ...]
    source: Snapshot
    remembered: tuple[str, ...]  # the recollections that were taken as true, in words
    _records: RebuiltRecords
    _decisions: dict[int, int]

    @property
    def explanations(self) -> tuple[Explanation, ...]:
        """The explanations to choose from. There are none if the rules or board may be wrong."""
        return self.result.explanations if blames_scores(self.result) else ()

    @property
    def tags(self) -> dict[int, TurnTag]:
        """The warning to show beside each turn that has one, by turn number."""
        return tags_of(self.result)

    def remarks_on(self, explanation: Explanation) -> dict[int, list[str]]:
        """Return the sentences to show under each wrong turn of an explanation, by turn number."""
        return remarks_on(explanation, self._decisions)

    def game(self) -> Snapshot:
        """Return a game, not stored, with the turns that `change` stores when none is chosen."""
        return Snapshot(GameState.from_record(self._best()), stored=False, typed=True)

    def change(self, choice: int | None = None, keep_total: bool = False) -> StoreRebuilt:
        """Return the request that stores the turns, each marked inferred or uncertain.

        `choice` is the number of an explanation, counted from 1, whose wrong scores are corrected
        in the same step. Without one, the scores stay as they were written.

        Raise `BadInputError` if the sheet fits other house rules, or if there is no such
        explanation. With no choice, raise it also if no best order was found, or if storing one
        order could decide the winner.
        """
        if choice is None:
            return StoreRebuilt(self._best())
        self._require_rules_fit()
        if not self.explanations:
            raise BadInputError(f"There is no explanation to choose. {self.verdict[0]}")
        count = len(self.explanations)
        if not 1 <= choice <= count:
            choices = f"Choose from 1 to {count}." if count > 1 else "The only one is number 1."
            raise BadInputError(f"There is no explanation {choice}. {choices}")
        scores = tuple((turn.turn, turn.score) for turn in self.explanations[choice - 1].turns)
        return StoreRebuilt(self._records.by_explanation[choice - 1], scores, keep_total)

    def reason(self, choice: int | None = None, why: str = "") -> str:
        """Return the reason that the game's history gives for `change`, ending with the user's."""
        parts = ["reconstructed"]
        if choice is not None:
            proof = "" if self.result.complete else ", not proven"
            parts.append(f"explanation {choice} of {self.result.explanation_count} chosen{proof}")
        parts += [f"remembering that {each}" for each in self.remembered]
        return "; ".join([*parts, why] if why else parts)

    def _best(self) -> Record:
        self._require_rules_fit()
        result, code = self.result, "choice-needed" if self.explanations else ""
        if self._records.best is None or not (result.fits or result.complete):
            problem = "The turns could not be worked out, so there is nothing to store."
            raise BadInputError(problem, code)
        if len(result.winner_changes) > 1:
            raise BadInputError(
                "Nothing was stored, because the winner would then depend on a guess. Agree on "
                "what was wrong first.",
                code,
            )
        return self._records.best

    def _require_rules_fit(self) -> None:
        if rules := self.result.rules_that_fit:
            problem = "The sheet fits other house rules than those that were tried."
            raise BadInputError(problem, "other-rules-fit", rule=rules[0])


class ReconstructionJobs(Jobs):
    """The jobs that work out a game's turns from its scores and its final board."""

    def reconstruct(
        self,
        game: GameRef,
        tiles: Path | Upload | Placed,
        *,
        board: str | None = None,
        rules: RuleNames | None = None,
        budget: float = 1,
        remember: Sequence[str | Remembered] = (),
        progress: Progress = silent,
    ) -> Rebuilt:
        """Work out a game's unknown turns from their scores and the `tiles` on its final board.

        The game's own board and house rules are used, unless others are given. `budget` is a
        multiple of the usual amount of work. Whatever is in `remember`, such as "North laid the
        three queens", is taken as true. Nothing is stored.

        Raise `BadInputError` if the program dealt the game, if the budget is out of range, if the
        final board is impossible or contradicts the record, or if a recollection is unclear or
        cannot be true.
        """
        if not 0 < budget <= 1000:
            raise BadInputError(f"A budget is above 0 and at most 1000, not {budget}.")
        source = self._access.open(game)
        found = self._access.game(source)
        if found.is_dealt:
            raise BadInputError("The program dealt this game, so all its turns are known.")
        heading = found.heading._replace(
            board=found.heading.board if board is None else read_board(board),
            rules=found.heading.rules if rules is None else rules_named(rules),
        )
        placed = self._tiles_on(heading.board, tiles)
        record = found.record._replace(heading=heading)
        # A decision that follows the rules needs no fixed score, as the turns are scored again.
        followed = {d.turn for d in found.folded.disputes if d.resolved and d.resolved.by_rules}
        fixed = {turn: score for turn, score in found.decisions.items() if turn not in followed}
        remembered = [
            read_recollection(each, heading.players, placed) if isinstance(each, str) else each
            for each in remember
        ]
        clues = [Recollection(squares_meant(r, placed), turns_meant(r, record)) for r in remembered]
        taken = tuple(dict.fromkeys(recollection_text(r, record, placed) for r in remembered))
        steps, notify = int(budget * STEPS), self._access.notify
        result, marked = reconstruct(record, placed, steps, progress, fixed, notify, clues)
        table = (name_of_board(heading.board), heading.rules.names)
        verdict = tuple(verdict_of(result, heading.rules.names, taken))
        return Rebuilt(result, verdict, *table, source, taken, marked, fixed)

    def _tiles_on(self, board: Board, tiles: Path | Upload | Placed) -> dict[Square, Tile]:
        if isinstance(tiles, Path):
            self._access.require_files()
            return read_tiles_file(tiles, board)
        if isinstance(tiles, Upload):
            return read_tiles(tiles.data, tiles.name, board)
        return final_tiles(board, tiles)
