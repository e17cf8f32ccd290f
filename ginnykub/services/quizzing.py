"""Gathering the positions for a quiz."""

from collections.abc import Iterator

from ginnykub.analysis.practice import Question, questions
from ginnykub.analysis.review_cache import cached_review
from ginnykub.archive.log import Log
from ginnykub.progress import Progress
from ginnykub.records.names import name_key, seat_of
from ginnykub.services.lookup import Found, find
from ginnykub.workers import Workers

_LATEST = 10  # games looked at when none is named


def questions_from(
    log: Log, reference: str | None, player: str | None, seed: int, effort: str, progress: Progress
) -> Iterator[Question]:
    """A game is reviewed only when the ones before it have run out of questions."""
    for game, home in [find(log, reference)] if reference else _latest(log, player):
        players = game.heading.players
        name = players[seat_of(player, players)] if player else None
        review = cached_review(game, home, seed, effort, Workers(None), progress)
        yield from questions(game, review, name)


def _latest(log: Log, player: str | None) -> Iterator[Found]:
    theirs = [
        listed.id
        for listed in reversed(log.games())
        if listed.kind != "simulated"
        and (not player or name_key(player) in map(name_key, listed.players))
    ]
    return (Found(log.game(game_id), log) for game_id in theirs[:_LATEST])
