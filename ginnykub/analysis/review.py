"""A review of a whole game: each decision graded, and each player summed up."""

from collections.abc import Sequence
from functools import partial

from ginnykub.analysis.grades import FAULTS, FORCED, UNJUDGED
from ginnykub.analysis.results import PlayerReview, Review, TurnReview, swings
from ginnykub.analysis.situations import situations
from ginnykub.analysis.turn_review import review_turn
from ginnykub.engine.effort import effort_named
from ginnykub.game.game import Game
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers


def review_of(
    game: Game, seed: int, effort: str, workers: Workers = ALONE, progress: Progress = silent
) -> Review:
    """Review every turn of a game. A seed gives the same review on any number of workers."""
    players = game.heading.players
    turns: list[TurnReview] = []
    work = partial(review_turn, players, effort_named(effort), seed)
    for turn in workers.map(work, situations(game.audit), threads=True):
        turns.append(turn)
        progress("Analysing turns", len(turns), len(game.audit.verdicts))
    summaries = tuple(_player_review(name, turns, len(players)) for name in players)
    return Review(game.id, game.receipt, seed, effort, tuple(turns), summaries)


def _player_review(name: str, turns: Sequence[TurnReview], players: int) -> PlayerReview:
    own = [turn for turn in turns if turn.player == name]
    unforced = [turn for turn in own if turn.grade not in (FORCED, UNJUDGED)]
    sound = [turn for turn in unforced if turn.grade not in FAULTS]
    lucks = [turn.luck for turn in own if turn.luck is not None]
    moved = {t.turn: abs(swing) for t, swing in swings(turns, players) if t.player == name}
    return PlayerReview(
        player=name,
        accuracy=round(len(sound) / len(unforced), 3) if unforced else None,
        unforced_turns=len(unforced),
        loss=round(sum(turn.loss for turn in own), 1),
        points_left=sum(max(0, turn.top_score - turn.score) for turn in own),
        luck=round(sum(lucks), 1) if lucks else None,
        deciding_turn=max(moved, key=moved.__getitem__, default=None),
    )
