"""What `app` says, as the scripts show it: plain JSON, with sentences in plain words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from ginnykub.app import (
    App,
    Diagram,
    Draft,
    Finding,
    LineWorking,
    Proposal,
    Rebuilt,
    Snapshot,
    TurnReview,
    TurnView,
)
from ginnykub.reporting.advice import options_html
from ginnykub.reporting.names import labels_for
from ginnykub.reporting.page_text import with_suits, worded
from ginnykub.reporting.review_words import error_of, grade_with_loss

if TYPE_CHECKING:
    from ginnykub.app import Hint

Json = dict[str, Any]
_LABEL = {2: 11, 3: 8, 4: 6}  # the letters that a phone has room for, by the number of players


def colours_of(layout: str) -> list[list[str]]:
    return [[cell.colour for cell in row] for row in Diagram(layout, {}).rows()]


def game_screen(app: App, game: Snapshot) -> Json:
    """It is made from an onlooker's view, and so has nothing that is still secret."""
    view, disputes = app.games.view(game), app.games.disputes(game)
    screen: Json = to_jsonable_python(view)
    return screen | {
        "seq": game.seq,
        "outcome": worded(view.outcome),
        "summary": worded(view.summary),
        "labels": list(map(labels_for(view.players, _LABEL[len(view.players)]).get, view.players)),
        "colours": colours_of(view.layout),
        "turns": [_turn(turn) for turn in view.turns],
        "end_findings": _findings(view.end_findings),
        "disputes": to_jsonable_python(disputes),
    }


def hint_screen(hint: "Hint") -> Json:
    options = [
        {
            "words": with_suits(option.play),
            "tiles": option.tiles,
            "swapped": option.play.split()[1:] if option.play.startswith("swap") else [],
            "score": option.score,
            "worth": (
                f"final margin {option.margin:+.0f} ({error_of(option)}), "
                f"wins {option.win_chance:.0%}"
            ),
        }
        for option in hint.options
    ]
    reason = worded(hint.reason)
    return {"reason": reason, "certainty": hint.certainty, "options": options}


def weighed_screen(turn: TurnReview) -> Json:
    """`options` is markup of our own, as on a game's page."""
    return {
        "play": with_suits(turn.played),
        "score": turn.score,
        "grade": grade_with_loss(turn),
        "reason": worded(turn.reason),
        "options": options_html(turn.options, turn.comparison, turn.certainty, turn.played),
    }


def draft_screen(draft: Draft) -> Json:
    screen: Json = to_jsonable_python(draft)
    return screen | {
        "working": _working(draft.working),
        "findings": _findings(draft.findings),
    }


def proposal_screen(app: App, proposal: Proposal) -> Json:
    """List each way in which a change can be stored, with a preview of exactly that way.

    A choice's `flags` are what the script adds to its request in order to store it.
    """
    ways = [proposal]
    if offer := proposal.shift_offer:
        ways.append(app.propose_instead(proposal, offer.change))
    choices = []
    for way in ways:
        flags = {"shift": way is not proposal} if offer else {}
        if way.keeping_total:
            keeping = app.propose_instead(way, way.keeping_total)
            choices.append(_choice(way, flags | {"keep_total": False}))
            choices.append(_choice(keeping, flags | {"keep_total": True}))
        else:
            choices.append(_choice(way, flags))
    return {
        "choices": choices,
        "shift_offer": offer and f"From turn {offer.first} on, the players are then out of order.",
        "is_signed": proposal.needs_a_name,
    }


def _choice(proposal: Proposal, flags: dict[str, bool]) -> Json:
    after = proposal.after
    unsure = ", but a last rack or a score is not sure" if after.end and after.provisional else ""
    return {
        "flags": flags,
        "lines": [worded(line) for line in proposal.changes.lines()],
        "outcome": worded(after.outcome) + unsure,
        "totals": worded(after.totals_text),
    }


def rebuilt_screen(rebuilt: Rebuilt) -> Json:
    result = rebuilt.result
    has_suspects = not (result.rules_that_fit or result.board_doubts)
    return {
        "fits": result.fits,
        "verdict": [worded(line) for line in rebuilt.verdict],
        "complete": result.complete,
        "rules": rebuilt.rules,
        "rules_that_fit": result.rules_that_fit,
        "suspects": result.suspects if has_suspects else (),
        "turns": [vars(turn) | {"working": _working(turn.working)} for turn in result.turns],
        "explanations": [
            vars(each) | {"turns": [vars(t) | {"working": _working(t.working)} for t in each.turns]}
            for each in (result.explanations if has_suspects else ())
        ],
        "explanation_count": result.explanation_count,
    }


def _turn(turn: TurnView) -> Json:
    return vars(turn) | {
        "rack": turn.sorted_rack.split(),
        "counts": turn.counts,
        "working": _working(turn.working),
        "findings": _findings(turn.findings),
        "assumptions": [worded(text) for text in turn.assumptions],
    }


def _working(lines: Iterable[LineWorking]) -> list[Json]:
    return [{"line": each.line, "sum": worded(each.sum), "bonuses": each.bonuses} for each in lines]


def _findings(findings: Iterable[Finding]) -> list[Json]:
    return [
        {
            "message": worded(finding.message),
            "basis": finding.basis_name,
            "squares": () if finding.code == "wrong-score" else finding.squares,
        }
        for finding in findings
    ]
