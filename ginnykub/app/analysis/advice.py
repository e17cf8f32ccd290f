"""The jobs that give advice on any position."""

from collections.abc import Sequence
from dataclasses import dataclass

from ginnykub.analysis import questions
from ginnykub.analysis.position_advice import PositionAdvice
from ginnykub.analysis.practice import advice_on
from ginnykub.app.access import GameRef, Jobs
from ginnykub.app.analysis.reviews import SearchSettings
from ginnykub.app.changes.entries import placements_of
from ginnykub.app.viewing.diagram import diagram_of
from ginnykub.app.viewing.positions import Position
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.diagram import Diagram
from ginnykub.errors import BadInputError
from ginnykub.records.formats.typed_notation import read_rack


@dataclass(frozen=True)
class AdvisedPosition:
    """Advice, with the board as its best turn would leave it."""

    advice: PositionAdvice
    diagram: Diagram
    board: str
    rules: tuple[str, ...]


class AdviceJobs(Jobs):
    """The jobs that find the best turns for a rack. Nothing is stored."""

    def on_position(
        self,
        position: Position,
        rack: str,
        box: int | None,
        search: SearchSettings,
        tries: Sequence[str] = (),
    ) -> AdvisedPosition:
        """Advise the player who holds `rack` on a position that belongs to no game."""
        return self._answer(position._question(rack, box), search, tries)

    def in_game(
        self,
        game: GameRef,
        turn: int | None,
        rack: str | None,
        search: SearchSettings,
        tries: Sequence[str] = (),
    ) -> AdvisedPosition:
        """Advise on a turn of a game, by default the next. The recorded rack is the default."""
        found = self._access.game(game)
        audit = found.audit
        following = len(audit.verdicts) + 1
        number = following if turn is None else turn
        audit.check_turn(number, 1, following)
        if number == following and found.record.ending:
            raise BadInputError("The game is over, so it has no next turn.", "no-next-turn")
        tiles = None if rack is None else read_rack(rack)
        return self._answer(questions.in_game(audit, number, tiles), search, tries)

    def _answer(
        self, question: questions.PositionQuestion, search: SearchSettings, tries: Sequence[str]
    ) -> AdvisedPosition:
        self._access.load_kernel()
        advice = advice_on(question, search.effort, search.seed, tries)
        position = question.view.position
        new = placements_of(position.board, advice.options[0].tiles.items())
        diagram = diagram_of(position.with_tiles(new), new)
        return AdvisedPosition(advice, diagram, name_of_board(position.board), position.rules.names)
