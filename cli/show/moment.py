"""One moment of a replay, and what the game and its review know about it."""

from dataclasses import dataclass, replace

from ginnykub.app import FAULTS, Advice, Diagram, GameView, Review, TurnReview, TurnView


@dataclass(frozen=True)
class Moment:
    """The start of a game (number 0), one of its turns, or the end, which follows the last turn."""

    game: GameView
    review: Review | None = None
    number: int = 0
    shows_better: bool = False  # whether the board has the better turn in place of the one played

    def at(self, number: int) -> "Moment":
        """Return another moment of the same game, or the nearest one that the game has."""
        first = self.end if self.game.is_result_alone else 0
        return replace(self, number=max(first, min(self.end, number)), shows_better=False)

    @property
    def end(self) -> int:
        return len(self.game.turns) + 1

    @property
    def turn(self) -> TurnView | None:
        return self.game.turns[self.number - 1] if 0 < self.number < self.end else None

    @property
    def turn_review(self) -> TurnReview | None:
        reviewed = self.review.turns if self.review else ()
        return next((each for each in reviewed if each.turn == self.number), None)

    @property
    def better(self) -> Advice | None:
        """Return the best turn, if the review judged the turn played to be worse than that."""
        reviewed = self.turn_review
        if not reviewed or reviewed.grade not in ("good", *FAULTS):
            return None
        return next((each for each in reviewed.options if each.play == reviewed.best), None)

    @property
    def has_board(self) -> bool:
        """Return whether there is a board to show. A game of scores alone has none."""
        game = self.game
        if game.setup or game.halted:
            return True
        return game.turns[0].board_known if game.turns else not game.is_result_alone

    @property
    def can_be_reviewed(self) -> bool:
        return self.has_board and bool(self.game.turns)

    @property
    def diagram(self) -> Diagram:
        """Return the board, with the tiles of the turn that is shown highlighted."""
        if self.shows_better and self.better:
            before, tiles = self.game.diagram(self.number - 1), self.better.tiles
            return Diagram(before.layout, before.tiles | tiles, tuple(tiles))
        if self.number == self.end:
            return self.game.diagram(highlighted_turns=0)
        return self.game.diagram(self.number)

    @property
    def totals(self) -> dict[str, int]:
        return self.game.totals if self.number == self.end else self.game.replay(self.number).totals

    @property
    def mistakes(self) -> list[int]:
        """Return the numbers of the turns that are graded as an inaccuracy or worse."""
        reviewed = self.review.turns if self.review else ()
        return [each.turn for each in reviewed if each.grade in FAULTS]

    @property
    def findings(self) -> list[int]:
        """Return the numbers of the moments at which the audit found a broken rule."""
        turns = [turn.number for turn in self.game.turns if turn.findings]
        return [*turns, self.end] if self.game.end_findings else turns
