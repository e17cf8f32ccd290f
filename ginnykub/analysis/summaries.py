"""Summing up a review for each player: accuracy, loss, and the margin split into skill and luck."""

from collections.abc import Sequence
from dataclasses import replace

from ginnykub.analysis.grades import FAULTS, FORCED, UNJUDGED
from ginnykub.analysis.results import PlayerReview, Review, TurnReview, swings
from ginnykub.game.auditor import Audit
from ginnykub.game.game import GameState
from ginnykub.game.result import Result

_MOST_NAMED = 4  # a sentence lists at most this many turn numbers, and otherwise counts them
_PLACEMENT_GRADES = ("best", "good", "fault")


def within_what_is_known(turn: TurnReview) -> TurnReview:
    """Limit a turn's grade to what a partly known rack can show.

    On such a rack the loss of a bad turn becomes a lower bound, and any other turn becomes
    unjudged.
    """
    if turn.rack_known or turn.grade == UNJUDGED:
        return turn
    if turn.grade in FAULTS:
        return replace(turn, at_least=True)
    return replace(turn, grade=UNJUDGED, loss=0.0, best=turn.played, causes=())


def summed_up(game: GameState, seed: int, effort: str, turns: Sequence[TurnReview]) -> Review:
    """Return a review made of these turns, with the players' figures if no turn is missing."""
    audit = game.audit
    if len(turns) < len(audit.verdicts):
        return without_sums(game, seed, effort, turns)
    players = [_player_review(audit, seat, turns) for seat in range(len(audit.players))]
    note = _why_no_split(game.result, turns)
    if not note:
        players = _with_split(players, game.result.by_rules)
        if bounded := [turn for turn in turns if turn.at_least]:
            note = (
                f"More may have been lost on {_numbers(bounded)} than is shown. If so, it is "
                "counted as luck."
            )
    return Review(game.id, game.receipt, seed, effort, tuple(turns), tuple(players), note)


def without_sums(game: GameState, seed: int, effort: str, turns: Sequence[TurnReview]) -> Review:
    """Return a review of some of a game's turns, in which the players' figures are all None."""
    players = tuple(
        PlayerReview(
            player=name,
            accuracy=None,
            unforced_turns=None,
            loss=None,
            points_left=None,
            luck=None,
            deciding_turn=None,
        )
        for name in game.heading.players
    )
    note = "The players' figures need a review of the whole game."
    return Review(game.id, game.receipt, seed, effort, tuple(turns), players, note)


def _player_review(audit: Audit, seat: int, turns: Sequence[TurnReview]) -> PlayerReview:
    name = audit.players[seat]
    own = [turn for turn in turns if turn.player == name]
    # Racks that were only deduced, or laid out whole, would be a biased sample.
    has_racks = any(v.turn.rack for v in audit.verdicts if v.turn.seat == seat)
    recorded = [turn for turn in own if has_racks and turn.rack_known and not turn.rack_deduced]
    unforced = [turn for turn in recorded if turn.grade not in (FORCED, UNJUDGED)]
    accurate = [turn for turn in unforced if turn.grade not in FAULTS]
    placed = [turn.placement != "fault" for turn in own if turn.placement in _PLACEMENT_GRADES]
    changes = swings(turns, len(audit.players)) if all(t.rack_known for t in own) else []
    moved = {turn.turn: abs(by) for turn, by in changes if turn.player == name}
    return PlayerReview(
        player=name,
        accuracy=round(len(accurate) / len(unforced), 4) if unforced else None,
        unforced_turns=len(unforced),
        loss=round(sum((turn.loss for turn in own), 0.0), 1),
        points_left=sum(max(0, turn.top_score - turn.score) for turn in own),
        luck=None,
        deciding_turn=max(moved, key=moved.__getitem__, default=None),
        at_least=any(turn.at_least or not _is_fully_judged(turn) for turn in own),
        placement=round(sum(placed) / len(placed), 4) if placed else None,
        placed_turns=len(placed),
    )


def _with_split(players: Sequence[PlayerReview], totals: Sequence[int]) -> list[PlayerReview]:
    """Add to each player's figures the final margin, split into skill and luck.

    Both parts are whole numbers, so that they add up exactly however they are displayed.
    """
    losses = [round(player.loss or 0) for player in players]
    split = []
    for seat, player in enumerate(players):
        others = [other for other in range(len(players)) if other != seat]
        rival = max(others, key=totals.__getitem__)
        margin, skill = totals[seat] - totals[rival], losses[rival] - losses[seat]
        split.append(replace(player, margin=margin, skill=float(skill), luck=float(margin - skill)))
    return split


def _why_no_split(result: Result, turns: Sequence[TurnReview]) -> str:
    """Say why the margin cannot be split into skill and luck, or return "" if it can be.

    One unjudged turn prevents it, since any points lost there would be taken for bad luck.
    """
    if not turns:
        why = "the game has no turns"
    elif not result.finished:
        why = "the game is not finished"
    elif result.provisional:
        why = "it is still provisional"
    elif doubtful := [turn for turn in turns if not _is_fully_judged(turn)]:
        why = f"{_numbers(doubtful)} could not be judged in full"
    else:
        return ""
    return f"The result cannot be split into skill and luck, because {why}."


def _is_fully_judged(turn: TurnReview) -> bool:
    return turn.rack_known and turn.grade != UNJUDGED


def _numbers(turns: Sequence[TurnReview]) -> str:
    *others, last = (str(turn.turn) for turn in turns)
    if len(turns) > _MOST_NAMED:
        return f"{len(turns)} turns"
    return f"turns {', '.join(others)} and {last}" if others else f"turn {last}"
