"""Grading one turn that was played, or that someone tries in its place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ginnykub.analysis.advice import LEAST_ERROR, Adviser
from ginnykub.analysis.figures import figures_in, number, percent
from ginnykub.analysis.grades import (
    FAULTS,
    FORCED,
    NOTABLE_CHANCE_LOST,
    UNJUDGED,
    grade_of,
    is_settled,
)
from ginnykub.analysis.luck import luck_of
from ginnykub.analysis.placement import placement_with_whole_rack, search_with_part_of_a_rack
from ginnykub.analysis.reasons import NOTABLE, GapExplanation
from ginnykub.analysis.results import TurnReview
from ginnykub.analysis.situations import Situation
from ginnykub.engine.best_turn import SearchResult, decide, seed_for
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import LATE, Effort
from ginnykub.engine.ending_search import has_known_cases
from ginnykub.engine.estimates import Estimate, EstimateRequest
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.game.judge import Verdict
from ginnykub.game.secrecy import SeatView
from ginnykub.messages import FindingCode, Message, Notation, filled, joined
from ginnykub.rules.flow import must_play
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import in_order, tiles_text

_IDEAS_SHOWN = 5
_SEVERE = ("mistake", "blunder")
_NOTABLE_CHANCE = 0.01
# Findings that show an error in how the game was written down, and not in the turn that was chosen.
FAULTS_OF_THE_RECORD = ("wrong-score", "out-of-turn", "too-many-copies", "rack-mismatch")
_IMPOSSIBLE_RACK = "The recorded tiles cannot all have been on one rack."
_UNKNOWN_BOARD = "The tiles on the board are not known at this turn."
NO_CHOICE = "There is no other choice."
_OTHER_TILES = "The rest of the rack is not known, and may have allowed a better turn."
# The reason for a turn that shows no fault on a partly known rack, by the verdict on its placement.
_ON_PLACEMENT = {
    "best": f"This is the best place for these tiles. {_OTHER_TILES}",
    "good": f"This is nearly the best place for these tiles. {_OTHER_TILES}",
    "only": f"These tiles fit nowhere else. {_OTHER_TILES}",
    "depends": "Another place for these tiles is often better, but that depends on the rest of the "
    "rack, which is not known.",
    "": f"The known tiles allowed nothing clearly better. {_OTHER_TILES}",
}


def review_turn(
    players: Sequence[str],
    effort: Effort,
    seed: int,
    situation: Situation,
    named: Sequence[TurnOption] = (),
    called: str = "the turn played",
) -> TurnReview:
    """Grade one turn by searching the other options that its player had.

    The `named` turns are evaluated too, and appear among the options. `called` is the phrase by
    which the reason refers to the turn.
    """
    verdict, view, kept, is_deduced, later, doubt = situation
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
        reason=_IMPOSSIBLE_RACK if verdict.before else _UNKNOWN_BOARD,
        rack=tiles_text(in_order(verdict.rack)),
        rack_deduced=is_deduced,
    )
    if not view:
        return replace(unjudged, reason=doubt) if doubt else unjudged

    given_seed, seed = seed, seed_of(view, seed)
    rack_known = len(view.rack) == view.held[view.seat]
    luck = None if kept is None else luck_of(view, kept, effort.luck_samples, seed)
    option = _option_played(verdict, view, rack_known)
    if option is None:
        top = list_legal(view.position, view.rack, top=1).turns()
        return replace(
            unjudged,
            best=str(action_for(view.position, top[0]) if top else action),
            top_score=top[0].score if top else 0,
            reason="Too little is known about this turn's tiles to judge it.",
            rack_known=rack_known,
            luck=luck,
        )

    request = EstimateRequest(option, named, _IDEAS_SHOWN, is_settled)
    if rack_known:
        decision, placement = decide(view, effort, seed, request), None
    else:
        decision, placement = search_with_part_of_a_rack(view, later, effort, seed, request)
    adviser = Adviser(players, decision, request, effort, str(action))
    played = decision.estimate_of(option)
    assert played, "the turn played is always evaluated"
    best, listing = adviser.best, decision.listing
    loss = round(best.margin - played.margin, 1)
    loss_error = 0.0 if decision.proven else max(LEAST_ERROR, round(played.loss_error, 1))
    grade = FORCED if is_forced(decision) else grade_of(loss, loss_error)
    if rack_known and grade in _SEVERE and _has_narrow_endings(decision, effort):
        wider = effort._replace(width=effort.second_width)
        return review_turn(players, wider, given_seed, situation, named, called)
    placement = placement or placement_with_whole_rack(decision, option, effort, seed, grade)
    evaluated = replace(
        unjudged,
        top_score=listing.turn(0).score if listing.total else 0,
        rack_known=rack_known,
        legal_turns=listing.total,
        win_chance=round(played.win_chance, 3),
        luck=luck,
        options=adviser.options(),
        placement=placement.verdict,
        placement_loss=placement.loss,
    )
    if grade not in FAULTS and (broken := _rules_broken(verdict)):
        refusal = Message("The turn breaks a rule (", broken, "), so it is not graded.")
        return replace(evaluated, reason=refusal, placement="", placement_loss=0.0)
    if grade == "best" and is_deduced and not verdict.new and must_play(view.position, view.rack):
        rack = Notation(unjudged.rack)
        missed = Message("This is a missed play: the deduced rack, ", rack, ", could play.")
        missed = Message(missed, " Passing lost no points, but a player who can play must do so.")
        return replace(evaluated, reason=missed, causes=("missed play",))
    if not rack_known and grade not in FAULTS:
        options = tuple(o for o in evaluated.options if named or o.play == evaluated.played)
        return replace(evaluated, reason=_ON_PLACEMENT[placement.verdict], options=options)
    reason, why = _reason(adviser, played, grade, called)
    is_bound = rack_known and bool(loss and best.cases and played.cases and not decision.proven)
    reason = joined(" ", [reason, *_caveats(situation, rack_known, is_bound)])
    return replace(
        evaluated,
        best=evaluated.options[0].play,
        loss=loss,
        grade=grade,
        reason=reason,
        figures=figures_in(reason),
        loss_error=loss_error,
        causes=why.causes_by_cost() if why and grade not in (FORCED, "best") else (),
        certainty=certainty_of(decision),
        at_least=is_bound or not rack_known,
        chance_lost=round(best.win_chance - played.win_chance, 3),
        comparison=why.comparison if why else None,
    )


def is_forced(decision: SearchResult) -> bool:
    return len(decision.estimates) == 1 and decision.listing.total <= 1


def _has_narrow_endings(decision: SearchResult, effort: Effort) -> bool:
    """Return whether the playouts ended in a narrow search, which this effort can repeat wider."""
    view = decision.deals.view
    is_late = len(view.totals) == 2 and view.box < LATE
    return is_late and not has_known_cases(view) and effort.width < effort.second_width


def certainty_of(decision: SearchResult) -> str:
    return "proven" if decision.proven else "estimated"


def seed_of(view: SeatView, seed: int) -> int:
    """Derive a search's seed from the board and the rack.

    The turn's number is not used, because a correction may change it.
    """
    return seed_for(
        seed, sorted(by_name(view.position.tiles).items()), tiles_text(in_order(view.rack))
    )


def _option_played(verdict: Verdict, view: SeatView, rack_known: bool) -> TurnOption | None:
    """Return the turn played as an option for the search, or None if its tiles are not known.

    An illegal turn is returned like any other.
    """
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


def _reason(
    adviser: Adviser, played: Estimate, grade: str, called: str
) -> tuple[str, GapExplanation | None]:
    """Return the text that explains a turn's grade, and any comparison behind it."""
    best = adviser.best
    if grade == FORCED:
        return NO_CHOICE, None
    given_up = played.option.score - best.option.score
    changes_chance = best.win_chance - played.win_chance >= NOTABLE_CHANCE_LOST
    if grade == "best" and (played is best or given_up < NOTABLE) and not changes_chance:
        text, why = adviser.defend(played, called)
        return text or "Nothing was clearly better.", why
    why = adviser.explain(best, played, "the better turn", called)
    parts = [str(why)]
    if given_up >= NOTABLE and "joker" not in why.causes:
        points = number("score gap", given_up, adviser.text_of(played), adviser.text_of(best))
        parts.insert(0, Message("The better turn gives up ", points, " points now."))
    if grade == "best":
        parts.insert(0, "Another turn is about as good in points.")
    if changes_chance or (
        grade != "best" and best.win_chance - played.win_chance < _NOTABLE_CHANCE
    ):
        parts.append(_about_the_chance(adviser, played))
    return joined(" ", parts), why


def _about_the_chance(adviser: Adviser, played: Estimate) -> str:
    best = adviser.best
    if best.win_chance - played.win_chance >= NOTABLE_CHANCE_LOST:
        text = "The chance of winning falls to {own}, from {other} after the better turn."
    elif played.win_chance - best.win_chance >= _NOTABLE_CHANCE:
        text = (
            "The turn lost points but not chances: the chance of winning is {own}, against {other} "
            "after the better turn."
        )
    else:
        text = "The loss did not change the chance of winning, which is {own}."
    own, other = (percent("win chance", e.win_chance, adviser.text_of(e)) for e in (played, best))
    return filled(text, own=own, other=other)


def _rules_broken(verdict: Verdict) -> str:
    """List the codes of the rules that the turn itself broke, leaving out errors in its record."""
    codes = (breach.code for breach in verdict.breaches if breach.code not in FAULTS_OF_THE_RECORD)
    return joined(", ", map(FindingCode, codes))


def _caveats(situation: Situation, rack_known: bool, is_bound: bool) -> Iterator[str]:
    """Yield a sentence for each thing that limits how far the turn's grade can be trusted."""
    verdict = situation.verdict
    if situation.is_deduced:
        rack = Notation(tiles_text(verdict.rack))
        yield Message("The rack, ", rack, ", is deduced from the rest of the game.")
    if broken := _rules_broken(verdict):
        yield Message("The turn breaks a rule (", broken, "), and is judged as it was played.")
    codes = (breach.code for breach in verdict.breaches if breach.code != "wrong-score")
    if doubts := [FindingCode(code) for code in codes if code in FAULTS_OF_THE_RECORD]:
        listed = joined(", ", doubts)
        yield Message(
            "The record has an error here (", listed, "), and the turn is judged as written."
        )
    if is_bound:
        yield "Both turns were worked out to the end, but there may be an even better one."
    if not rack_known:
        yield (
            "The rest of the rack is not known, but the better turn comes out ahead with nearly "
            "every likely rack. The unknown tiles may have allowed an even better turn."
        )
