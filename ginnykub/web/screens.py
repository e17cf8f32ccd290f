"""What `app` says, as the scripts show it: plain JSON, with sentences in plain words."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from ginnykub.app import App, Snapshot
from ginnykub.app.diagram import Diagram
from ginnykub.app.drafts import Draft
from ginnykub.app.game_view import GameView, TurnView
from ginnykub.app.proposals import Proposal
from ginnykub.app.reconstruction import Rebuilt
from ginnykub.app.results import Finding, LineWorking, TurnReview
from ginnykub.reporting.advice import options_html
from ginnykub.reporting.names import labels_for
from ginnykub.reporting.plain_words import plain
from ginnykub.reporting.review_words import error_of, grade_with_loss

if TYPE_CHECKING:
    from ginnykub.app.playing import Hint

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
        "outcome": plain(view.outcome, view.players),
        "summary": plain(view.summary, view.players),
        "labels": list(map(labels_for(view.players, _LABEL[len(view.players)]).get, view.players)),
        "colours": colours_of(view.layout),
        "turns": [_turn(turn, view) for turn in view.turns],
        "end_findings": _findings(view.end_findings, view.players),
        "disputes": to_jsonable_python(disputes),
        "typed_texts": [
            *_typed_texts(view),
            *(text for each in disputes for text in (each.claim, each.decision or "")),
        ],
    }


def hint_screen(hint: "Hint", players: Sequence[str]) -> Json:
    options = [
        {
            "words": plain(option.play),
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
    reason = plain(hint.reason, players)
    return {"reason": reason, "certainty": hint.certainty, "options": options}


def weighed_screen(turn: TurnReview, players: Sequence[str]) -> Json:
    """`options` is markup of our own, as on a game's page."""
    return {
        "play": plain(turn.played),
        "score": turn.score,
        "grade": grade_with_loss(turn),
        "reason": plain(turn.reason, players),
        "options": options_html(
            turn.options, turn.comparison, turn.certainty, players, turn.played
        ),
    }


def draft_screen(draft: Draft, players: Sequence[str] = ()) -> Json:
    screen: Json = to_jsonable_python(draft)
    return screen | {
        "working": _working(draft.working),
        "findings": _findings(draft.findings, players),
    }


def proposal_screen(proposal: Proposal) -> Json:
    after, offer = proposal.after, proposal.shift_offer
    lines = proposal.changes.lines()
    if after.totals != after.decided_totals:  # which are the totals on the screen
        lines = [line.replace("'s total goes", "'s total by the rules goes") for line in lines]
    unsure = (
        ", but a last rack or a score is not sure" if after.end and after.end.provisional else ""
    )
    return {
        "lines": [plain(line, _typed_texts(after)) for line in lines],
        "shift_offer": offer and f"From turn {offer.first} on, the players are then out of order.",
        "outcome": f"{after.outcome}{unsure}",
        "is_signed": proposal.needs_a_name,
    }


def _typed_texts(game: GameView) -> list[str]:
    """What people wrote, which is never put into other words."""
    return [game.name, *game.players, *(note for turn in game.turns for note in turn.notes)]


def rebuilt_screen(rebuilt: Rebuilt) -> Json:
    result = rebuilt.result
    players = {turn.player for turn in result.turns}
    has_suspects = not (result.rules_that_fit or result.board_doubts)
    return {
        "fits": result.fits,
        "verdict": [plain(line, players) for line in rebuilt.verdict],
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


def _turn(turn: TurnView, game: GameView) -> Json:
    return vars(turn) | {
        "seat": game.players.index(turn.player),
        "rack": turn.rack.split(),
        "counts": game.awards.get(turn.number, turn.score),
        "working": _working(turn.working),
        "findings": _findings(turn.findings, game.players),
        "assumptions": [plain(text) for text in turn.assumptions],
    }


def _working(lines: Iterable[LineWorking]) -> list[Json]:
    return [
        {"line": plain(each.line), "sum": plain(each.sum), "bonuses": plain(each.bonuses)}
        for each in lines
    ]


def _findings(findings: Iterable[Finding], players: Sequence[str]) -> list[Json]:
    return [
        {
            "message": plain(finding.message, players),
            "basis": finding.basis_name,
            "squares": () if finding.code == "wrong-score" else finding.squares,
        }
        for finding in findings
    ]
