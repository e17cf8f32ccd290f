"""What a reconstruction found, as plain data."""

from dataclasses import dataclass

from ginnykub.audit.turn_view import LineWorking


@dataclass(frozen=True)
class RebuiltTurn:
    """One turn of a rebuilt game.

    Attributes:
        turn: The number of the turn.
        player: The name of the player who took it.
        play: The turn's action in record notation.
        tiles: The tiles that it laid, by square.
        score: The points that the rules give it.
        claimed: The score that was written for it, or None if there is none.
        certain: Whether it is known to cover the same squares in every best order. That assumes
            that no more scores are wrong than have to be.
        working: How each line was scored.
    """

    turn: int
    player: str
    play: str
    tiles: dict[str, str]
    score: int
    claimed: int | None
    certain: bool
    working: tuple[LineWorking, ...]


@dataclass(frozen=True)
class Explanation:
    """A set of wrong scores that explains the sheet, and the result once they are corrected.

    Attributes:
        turns: The turns whose written scores are wrong in this explanation.
        totals: Each player's total with those scores corrected, by name.
        outcome: Who wins or leads with those totals, in words.
        winner_changes: Whether those totals give other winners than the written scores do.
        looks_like: For each of `turns`, the common slip that gives its written score, such as "a
            bonus that was forgotten", or an empty string if none does.
    """

    turns: tuple[RebuiltTurn, ...]
    totals: dict[str, int]
    outcome: str
    winner_changes: bool
    looks_like: tuple[str, ...] = ()


@dataclass(frozen=True)
class MissingTurn:
    """A turn that may have been left off the sheet, because with it every score would fit.

    Attributes:
        after_turn: The number of the turn that it would follow, or 0 if it would be the first.
        tiles: The tiles that it would lay, by square.
        score: The points that it would score.
    """

    after_turn: int
    tiles: dict[str, str]
    score: int


@dataclass(frozen=True)
class Reconstruction:
    """What a search found out about a game from its scores and its final board.

    An order is a sequence of turns that leads to the final board. The best orders are those with
    the fewest wrong scores.

    Attributes:
        fits: Whether an order was found in which no score is wrong.
        suspects: The numbers of the turns whose score is wrong in some best order.
        rules_that_fit: The house rules that make every score fit if one is switched on or off.
        turns: The turns of one of the best orders, or the turns as recorded if none was found.
        complete: Whether the search finished. If not, the budget ran out, and other orders may be
            just as good.
        wrong_at_least: The least number of scores that must be wrong. Every order with fewer has
            been ruled out.
        explanations: The likeliest sets of wrong scores, with the likeliest first.
        explanation_count: How many explanations were found, including any that are not listed.
        winner_changes: Whether correcting the scores changes the winner: `(True,)`, `(False,)`, or
            both values if that is not known for sure. It may be empty if no order was found.
        missing_turns: Turns that may have been left off the sheet.
        untried: The other explanations that the budget did not cover, in words.
        board_doubts: Signs that the board, and not a score, is what is wrong, in words.
        notices: Sentences about anything else that was found or assumed, such as other broken rules
            and whether the last racks match the board.
        likely: If the search did not finish, the turns that are wrong in the best orders that it
            found, with the likeliest first. They are not proven.
    """

    fits: bool
    suspects: tuple[int, ...]
    rules_that_fit: tuple[str, ...]
    turns: tuple[RebuiltTurn, ...]
    complete: bool
    wrong_at_least: int
    explanations: tuple[Explanation, ...]
    explanation_count: int
    winner_changes: tuple[bool, ...]
    missing_turns: tuple[MissingTurn, ...]
    untried: tuple[str, ...]
    board_doubts: tuple[str, ...]
    notices: tuple[str, ...]
    likely: tuple[int, ...] = ()
