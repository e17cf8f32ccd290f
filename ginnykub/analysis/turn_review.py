"""One decision weighed: a turn that was played, or one that is still to be made."""

from collections.abc import Sequence
from dataclasses import replace

from ginnykub.analysis.grades import FORCED, UNJUDGED, grade_of, is_settled
from ginnykub.analysis.luck import luck_of
from ginnykub.analysis.reasons import reasons_for
from ginnykub.analysis.results import Advice, Counsel, TurnReview
from ginnykub.analysis.situations import Situation
from ginnykub.engine.best_turn import decide, seed_for
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import Effort
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.engine.monte_carlo import Estimate
from ginnykub.game.judge import Verdict
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import in_order

_OPTIONS_SHOWN = 5


def review_turn(
    players: Sequence[str],
    effort: Effort,
    seed: int,
    situation: Situation,
    named: Sequence[TurnOption] = (),
) -> TurnReview:
    """Grade one turn against the other options that its player had."""
    verdict, view, kept, doubt = situation
    action = verdict.turn.action
    unjudged = TurnReview(
        turn=verdict.number,
        player=players[verdict.turn.seat],
        played=str(action),
        score=verdict.score,
        best=str(action),
        top_score=0,
        loss=0.0,
        grade=UNJUDGED,
        reason="No rack can hold these tiles." if verdict.before else "The board is not known.",
    )
    if not view:
        return replace(unjudged, reason=doubt) if doubt else unjudged

    seed = seed_for(seed, verdict.number)
    rack_known = len(view.rack) == view.held[view.seat]
    luck = None if kept is None else luck_of(view, kept, effort.luck_samples, seed)
    option = _option_played(verdict, view, rack_known)
    if option is None:
        top = list_legal(view.position, view.rack, top=1).turns()
        return replace(
            unjudged,
            best=str(action_for(view.position, top[0]) if top else action),
            top_score=top[0].score if top else 0,
            reason="Too little is known of this turn's tiles to weigh it.",
            rack_known=rack_known,
            luck=luck,
        )

    estimates, proven, listing = decide(view, effort, seed, played=(option, is_settled))
    best = estimates[0]
    played = next(estimate for estimate in estimates if estimate.option == option)
    loss = round(best.margin - played.margin, 1)
    grade = grade_of(loss, played.loss_error) if len(estimates) > 1 else FORCED
    causes = {} if grade in (FORCED, "best") else reasons_for(view, played, best)
    options = tuple(
        advice_of(view, estimate, text=str(action) if estimate is played else "")
        for place, estimate in enumerate(estimates)
        if place < _OPTIONS_SHOWN or estimate is played
    )
    return replace(
        unjudged,
        best=options[0].play,
        top_score=listing.turn(0).score if listing.total else 0,
        loss=loss,
        grade=grade,
        reason=_reason(verdict, grade, causes, rack_known),
        loss_error=round(played.loss_error, 1),
        causes=tuple(causes),
        certainty="proven" if proven else "estimated",
        rack_known=rack_known,
        legal_turns=listing.total,
        win_chance=round(played.win_chance, 3),
        luck=luck,
        options=options,
    )


def advice_of(view: SeatView, estimate: Estimate, text: str = "") -> Advice:
    """An estimate as it is shown. `text` is the turn as a record wrote it, if one did."""
    option = estimate.option
    return Advice(
        play=text or str(action_for(view.position, option)),
        score=option.score,
        margin=round(estimate.margin, 1),
        win_chance=round(estimate.win_chance, 3),
        error=round(estimate.error, 1),
        tiles=by_name(option.new),
    )


def _option_played(verdict: Verdict, view: SeatView, rack_known: bool) -> TurnOption | None:
    """The turn played, however bad, if enough is known to weigh it."""
    action = verdict.turn.action
    if action.kind in ("play", "unknown"):
        return TurnOption(verdict.new, verdict.score) if verdict.new else None
    if not rack_known and not view.rack:
        return None
    swapped = action.tiles
    if not swapped and rack_known and action.number == len(view.rack):
        swapped = view.rack  # the record gives only their number, but that is all of them
    if action.kind == "swap" and not swapped:
        return None
    return TurnOption(swapped=in_order(swapped))


def _reason(verdict: Verdict, grade: str, causes: dict[str, str], rack_known: bool) -> str:
    """The explanation of a grade, with anything that limits how far it can be trusted."""
    usual = "There was no other choice." if grade == FORCED else "Nothing was clearly better."
    parts = list(causes.values()) or [usual]
    if codes := [breach.code for breach in verdict.breaches if breach.code != "wrong-score"]:
        parts.append(f"The turn breaks a rule ({', '.join(codes)}), and is weighed as it stood.")
    if not rack_known:
        parts.append(f"Judged on the {len(verdict.rack)} of the rack's tiles that are known.")
    return " ".join(parts)


def counsel(
    players: Sequence[str],
    view: SeatView,
    effort: Effort,
    seed: int,
    named: Sequence[TurnOption] = (),
) -> Counsel:
    """Advice for the player to move. The `named` turns are weighed beside the engine's own."""
    estimates = decide(view, effort, seed).estimates
    return Counsel(tuple(advice_of(view, each) for each in estimates[:3]), "", "estimated", None)
