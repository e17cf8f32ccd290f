"""The job of rebuilding a game from its final board, and of storing what was found."""

from dataclasses import dataclass
from pathlib import Path

from ginnykub.app.access import GameRef, Jobs, Snapshot, Upload
from ginnykub.app.changes.entries import final_tiles
from ginnykub.app.changes.requests import Placed, ReplaceRecord
from ginnykub.archive.settings import RuleNames, name_of_board, read_board, rules_named
from ginnykub.errors import BadInputError
from ginnykub.game.game import GameState
from ginnykub.progress import Progress, silent
from ginnykub.reconstruction.rebuilding import RebuiltRecords, reconstruct
from ginnykub.reconstruction.results import Reconstruction
from ginnykub.reconstruction.solving import STEPS
from ginnykub.reconstruction.verdict import verdict_of
from ginnykub.records.boards.final_board import read_tiles, read_tiles_file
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
    _records: RebuiltRecords

    def game(self) -> Snapshot:
        """Return the game with the turns that were found, each marked inferred or uncertain.

        The game is not stored. Raise `BadInputError` if the sheet fits other house rules, if no
        best order was found, or if choosing one order could decide the winner.
        """
        result = self.result
        if result.rules_that_fit:
            problem = "The sheet fits other house rules than those that were tried."
            raise BadInputError(problem, "other-rules-fit", rule=result.rules_that_fit[0])
        if self._records.best is None or not (result.fits or result.complete):
            raise BadInputError("The turns could not be worked out, so there is nothing to store.")
        if len(result.winner_changes) > 1:
            raise BadInputError(
                "Nothing was stored, because the winner would then depend on a guess. Agree on "
                "what was wrong, correct the sheet or the board, and reconstruct it again."
            )
        return Snapshot(GameState.from_record(self._records.best), stored=False, typed=True)

    def change(self) -> ReplaceRecord:
        """Return the request that replaces the source game's record with the rebuilt one."""
        return ReplaceRecord(self.game())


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
        progress: Progress = silent,
    ) -> Rebuilt:
        """Work out a game's unknown turns from their scores and the `tiles` on its final board.

        The game's own board and house rules are used, unless others are given. `budget` is a
        multiple of the usual amount of work. Nothing is stored.

        Raise `BadInputError` if the program dealt the game, if the budget is out of range, or if
        the final board is impossible or contradicts the record.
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
        steps = int(budget * STEPS)
        result, marked = reconstruct(record, placed, steps, progress, fixed, self._access.notify)
        table = (name_of_board(heading.board), heading.rules.names)
        verdict = tuple(verdict_of(result, heading.rules.names))
        return Rebuilt(result, verdict, *table, source, marked)

    def _tiles_on(self, board: Board, tiles: Path | Upload | Placed) -> dict[Square, Tile]:
        if isinstance(tiles, Path):
            self._access.require_files()
            return read_tiles_file(tiles, board)
        if isinstance(tiles, Upload):
            return read_tiles(tiles.data, tiles.name, board)
        return final_tiles(board, tiles)
