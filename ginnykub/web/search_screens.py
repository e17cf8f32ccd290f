"""The results of advice, evaluations and reconstructions, as the scripts show them."""

from ginnykub.app import App, PositionAdvice, Rebuilt, RebuiltTurn, TurnReview, TurnTag
from ginnykub.errors import BadInputError
from ginnykub.reporting.advice import options_html
from ginnykub.reporting.page_text import with_suits, worded
from ginnykub.reporting.review_words import grade_with_loss
from ginnykub.reporting.unseen import unseen_rows
from ginnykub.web.replies import ServerReply
from ginnykub.web.screens import WorkingScreen, working_screens


class AdvisedScreen(ServerReply):
    """One of the turns that are advised on any position."""

    words: str  # the turn in record notation, with suit symbols
    tiles: dict[str, str]  # the tiles to lay, by square
    score: int
    kept: list[str]
    worth: str  # what the kept tiles are worth, in words
    reason: str


class AdviceScreen(ServerReply):
    """The best turns on any position, and the tiles that are not yet seen."""

    options: list[AdvisedScreen]
    assumptions: list[str]
    unseen: list[list[str]]  # a row for each suit, and one for the jokers


class EvaluationScreen(ServerReply):
    """The engine's grade for one turn, whether that was played or only tried."""

    play: str
    score: int
    grade: str
    reason: str
    options: str  # a table of the other options, as HTML that the server has escaped


class RebuiltTurnScreen(ServerReply):
    """A turn that was worked out from the final board. See `RebuiltTurn` for its fields."""

    turn: int
    player: str
    play: str
    tiles: dict[str, str]
    score: int
    claimed: int | None
    working: list[WorkingScreen]
    tag: str  # the warning to show beside it, if any
    is_suspect: bool  # whether that warning is of a proven suspect


class ExplanationScreen(ServerReply):
    """A set of wrongly scored turns that would explain the sheet, and the corrected result."""

    turns: list[RebuiltTurnScreen]
    remarks: dict[int, list[str]]  # the sentences to show under each turn, by its number
    totals: dict[str, int]
    outcome: str
    winner_changes: bool
    can_choose: bool


class RebuiltScreen(ServerReply):
    """What was found by rebuilding a game from its final board."""

    fits: bool  # whether some order of plays gives every score on the sheet
    verdict: list[str]
    complete: bool  # whether the search finished within its budget
    rules: tuple[str, ...]  # the house rules that the search used
    rules_that_fit: tuple[str, ...]  # each house rule that makes the sheet fit if it is switched
    turns: list[RebuiltTurnScreen]
    explanations: list[ExplanationScreen]
    explanation_count: int
    can_store: bool  # whether the turns can be stored without choosing an explanation


def _worth_in_words(worth: float | None) -> str:
    return "" if worth is None else f"worth about {round(worth):+} points against new tiles"


def advice_screen(advice: PositionAdvice) -> AdviceScreen:
    options = [
        AdvisedScreen(
            words=with_suits(option.play),
            tiles=option.tiles,
            score=option.score,
            kept=option.kept.split(),
            worth=_worth_in_words(option.worth),
            reason=worded(option.reason or advice.reason),
        )
        for option in advice.options
    ]
    assumptions = [*map(worded, advice.assumptions)]
    return AdviceScreen(options=options, assumptions=assumptions, unseen=unseen_rows(advice.unseen))


def evaluation_screen(turn: TurnReview) -> EvaluationScreen:
    return EvaluationScreen(
        play=with_suits(turn.played),
        score=turn.score,
        grade=grade_with_loss(turn),
        reason=worded(turn.reason),
        options=options_html(turn.options, turn.comparison, turn.certainty, turn.played),
    )


def rebuilt_screen(app: App, rebuilt: Rebuilt) -> RebuiltScreen:
    """Return the screen of a reconstruction, which offers only the changes that would be stored."""
    result = rebuilt.result
    explanations = [
        ExplanationScreen(
            turns=[_rebuilt_turn_screen(rebuilt, turn) for turn in each.turns],
            remarks=rebuilt.remarks_on(each),
            totals=each.totals,
            outcome=worded(each.outcome),
            winner_changes=each.winner_changes,
            can_choose=_can_store(app, rebuilt, number),
        )
        for number, each in enumerate(rebuilt.explanations, 1)
    ]
    return RebuiltScreen(
        fits=result.fits,
        verdict=[worded(line) for line in rebuilt.verdict],
        complete=result.complete,
        rules=rebuilt.rules,
        rules_that_fit=result.rules_that_fit,
        turns=[_rebuilt_turn_screen(rebuilt, turn) for turn in result.turns],
        explanations=explanations,
        explanation_count=result.explanation_count,
        can_store=_can_store(app, rebuilt, None),
    )


def _can_store(app: App, rebuilt: Rebuilt, choice: int | None) -> bool:
    try:
        return not app.propose(rebuilt.source, rebuilt.change(choice), by="").is_empty
    except BadInputError:
        return False


def _rebuilt_turn_screen(rebuilt: Rebuilt, turn: RebuiltTurn) -> RebuiltTurnScreen:
    tag = rebuilt.tags.get(turn.turn)
    return RebuiltTurnScreen(
        turn=turn.turn,
        player=turn.player,
        play=turn.play,
        tiles=turn.tiles,
        score=turn.score,
        claimed=turn.claimed,
        tag=tag.value if tag else "",
        is_suspect=tag is TurnTag.SUSPECT,
        working=working_screens(turn.working),
    )
