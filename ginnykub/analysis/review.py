"""A review of a whole game: each decision graded, and each player summed up."""

from collections.abc import Sequence
from functools import partial

from ginnykub.analysis.grades import FAULTS, FORCED, UNJUDGED, grade_of, is_settled
from ginnykub.analysis.luck import luck_of
from ginnykub.analysis.reasons import reasons
from ginnykub.analysis.results import Advice, PlayerReview, Review, TurnReview, swings
from ginnykub.analysis.situations import Situation, situations
from ginnykub.engine.best_turn import decide, seed_for
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import Effort, effort_named
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.engine.monte_carlo import Estimate
from ginnykub.game.game import Game
from ginnykub.game.judge import Verdict
from ginnykub.game.secrecy import SeatView
from ginnykub.progress import Progress, silent
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import in_order
from ginnykub.workers import ALONE, Workers

_SHOWN = 5


def review_of(
    game: Game, seed: int, effort: str, workers: Workers = ALONE, progress: Progress = silent
) -> Review:
    players, turns = game.heading.players, list[TurnReview]()
    work = partial(review_turn, players, effort_named(effort), seed)
    for turn in workers.map(work, situations(game.audit), threads=True):
        turns.append(turn)
        progress("Analysing turns", len(turns), len(game.audit.verdicts))
    summaries = tuple(_summary(name, turns, len(players)) for name in players)
    return Review(game.id, game.receipt, seed, effort, tuple(turns), summaries)


def review_turn(
    players: Sequence[str], effort: Effort, seed: int, situation: Situation
) -> TurnReview:
    verdict, view, kept = situation
    number, action = verdict.number, verdict.turn.action
    known = (number, players[verdict.turn.seat], str(action), verdict.score)
    if not view:
        why = "No rack can hold these tiles." if verdict.before else "The board is not known."
        return TurnReview(*known, str(action), 0, 0.0, UNJUDGED, why)
    seed, whole = seed_for(seed, number), len(view.rack) == view.held[view.seat]
    luck = None if kept is None else luck_of(view, kept, effort.luck_samples, seed)
    if (option := _option(verdict, view, whole)) is None:
        top = list_legal(view.position, view.rack, 1).turns()
        best = action_for(view.position, top[0]) if top else action
        why = "Too little is known of this turn's tiles to weigh it."
        score = top[0].score if top else 0
        return TurnReview(*known, str(best), score, 0.0, UNJUDGED, why, rack_known=whole, luck=luck)
    estimates, proven, listing = decide(view, effort, seed, (option, is_settled))
    played = next(estimate for estimate in estimates if estimate.option == option)
    loss = round(estimates[0].margin - played.margin, 1)
    grade = grade_of(loss, played.loss_error) if len(estimates) > 1 else FORCED
    causes = reasons(view, played, estimates[0]) if grade not in (FORCED, "best") else {}
    shown = [e for index, e in enumerate(estimates) if index < _SHOWN or e is played]
    options = tuple(advice_of(view, e, str(action) if e is played else "") for e in shown)
    return TurnReview(
        *known,
        best=options[0].play,
        top_score=listing.turn(0).score if listing.total else 0,
        loss=loss,
        grade=grade,
        reason=_reason(verdict, grade, causes, whole),
        loss_error=round(played.loss_error, 1),
        causes=tuple(causes),
        certainty="proven" if proven else "estimated",
        rack_known=whole,
        legal_turns=listing.total,
        win_chance=round(played.win_chance, 3),
        luck=luck,
        options=options,
    )


def advice_of(view: SeatView, estimate: Estimate, text: str = "") -> Advice:
    option, margin, chance, error = estimate[:4]
    text = text or str(action_for(view.position, option))
    figures = round(margin, 1), round(chance, 3), round(error, 1)
    return Advice(text, option.score, *figures, by_name(option.new))


def _option(verdict: Verdict, view: SeatView, whole: bool) -> TurnOption | None:
    """The turn played, however bad, if enough is known to weigh it."""
    action = verdict.turn.action
    if action.kind in ("play", "unknown"):
        return TurnOption(verdict.new, verdict.score) if verdict.new else None
    tiles = action.tiles or (view.rack if action.number == len(view.rack) and whole else ())
    if (action.kind == "swap" and not tiles) or not (whole or view.rack):
        return None
    return TurnOption(swapped=in_order(tiles))


def _reason(verdict: Verdict, grade: str, causes: dict[str, str], whole: bool) -> str:
    usual = "There was no other choice." if grade == FORCED else "Nothing was clearly better."
    parts = list(causes.values()) or [usual]
    if codes := [breach.code for breach in verdict.breaches if breach.code != "wrong-score"]:
        parts.append(f"The turn breaks a rule ({', '.join(codes)}), and is weighed as it stood.")
    if not whole:
        parts.append(f"Judged on the {len(verdict.rack)} of the rack's tiles that are known.")
    return " ".join(parts)


def _summary(name: str, turns: Sequence[TurnReview], players: int) -> PlayerReview:
    own = [turn for turn in turns if turn.player == name]
    unforced = [turn for turn in own if turn.grade not in (FORCED, UNJUDGED)]
    sound = sum(turn.grade not in FAULTS for turn in unforced)
    lucks = [turn.luck for turn in own if turn.luck is not None]
    moved = {t.turn: abs(swing) for t, swing in swings(turns, players) if t.player == name}
    return PlayerReview(
        player=name,
        accuracy=round(sound / len(unforced), 3) if unforced else None,
        unforced_turns=len(unforced),
        loss=round(sum(turn.loss for turn in own), 1),
        points_left=sum(max(0, turn.top_score - turn.score) for turn in own),
        luck=round(sum(lucks), 1) if lucks else None,
        deciding_turn=max(moved, key=moved.__getitem__, default=None),
    )
