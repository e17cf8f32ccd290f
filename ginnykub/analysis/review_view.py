"""Filling the `reviews` view from the cached reviews, and verifying and repairing both."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ginnykub.analysis.grades import UNJUDGED
from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.review_history import ReviewHistory, decisions_in
from ginnykub.analysis.summaries import summed_up, within_what_is_known
from ginnykub.archive.derived import grades, reviews
from ginnykub.archive.derived.cache_checks import REPAIRABLE
from ginnykub.archive.derived.grades import GradeInputs, GradeRows
from ginnykub.archive.derived.reviews import (
    REVIEWED_GAMES_PER_READ,
    GameReviews,
    ReviewRow,
    ReviewSettings,
)
from ginnykub.archive.log.store import Log
from ginnykub.engine.effort import EFFORTS, ENGINE
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.game import GameState
from ginnykub.progress import Progress
from ginnykub.workers import batches

_Decoded = list[tuple[ReviewRow, tuple[TurnReview, ...] | None]]  # a broken review has no turns


def refresh(log: Log, progress: Progress) -> list[str]:
    """Bring the `reviews` view up to date, and return a notice for each game with a broken review.

    The other views must have been refreshed first.
    """
    outdated, broken = grades.survey(log, ENGINE)
    histories = _histories(reviews.load(log, list(outdated)))
    graded = (_grade(history, outdated[each]) for each, history in histories if each in outdated)
    done = 0
    for batch in batches(graded, REVIEWED_GAMES_PER_READ):
        grades.save(log, batch)
        done += len(batch)
        progress("Updating the reviews", done, len(outdated))
    if outdated:
        _, broken = grades.survey(log, ENGINE)
    return [f"Game {game_id}: a cached review is broken. {REPAIRABLE}." for game_id in broken]


def problems(log: Log, game_id: str | None = None) -> dict[str, str]:
    """Return a message, by game id, for each game whose cached reviews or grades were edited.

    Only `game_id` is checked if it is given, and otherwise every stored game.
    """
    edited = []
    for ids in batches(
        [game_id] if game_id else reviews.reviewed_ids(log), REVIEWED_GAMES_PER_READ
    ):
        with log.reading() as connection:  # one read, so that no other program writes in between
            games, stored = reviews.read(connection, ids), grades.read(connection, ENGINE, ids)
        inputs_of = {inputs.game_id: inputs for inputs in stored}
        for each, history in _histories(games):
            inputs = inputs_of.get(each)
            if _broken(history) or (inputs and stored[inputs] != _grade(history, inputs)):
                edited.append(each)
    return dict.fromkeys(edited, f"its cached review was changed. {REPAIRABLE}")


def repair(log: Log) -> list[str]:
    """Delete the cached reviews that are broken, and return a notice for each."""
    histories = _histories(reviews.load(log, reviews.reviewed_ids(log)))
    broken = [(game_id, row) for game_id, history in histories for row in _broken(history)]
    reviews.clean_up(log, [row for _, row in broken], ENGINE)
    return [f"Game {game_id}: a broken review was dropped." for game_id, _ in broken]


def counted_reviews(log: Log, ids: Sequence[str]) -> Iterator[tuple[GameState, Review]]:
    """Yield each of these games with the review that the view shows for it, if it has one."""
    for _, history in _histories(reviews.load(log, ids)):
        game = history.game_at(history.receipt)
        if review := _counted_review(history, game, _decoded(history))[1]:
            yield game, review


def _grade(history: ReviewHistory, inputs: GradeInputs) -> GradeRows:
    """Return a game's rows in the view. If no review counts, it gets no turns and no players."""
    decoded, settings, review = _decoded(history), None, None
    game_row = (*inputs, any(turns is None for _, turns in decoded))
    if inputs.receipt in history.seqs:  # otherwise the log was cut short, which `verify` reports
        settings, review = _counted_review(history, history.game_at(inputs.receipt), decoded)
    if not (settings and review):
        return GradeRows([(*game_row, None, None, None)], [], [])
    split = [each for each in review.players if each.luck is not None]
    return GradeRows(
        [(*game_row, *settings)],
        [(review.id, *_columns(turn)) for turn in review.turns],
        sorted((review.id, each.player, each.skill, each.luck) for each in split),
    )


def _decoded(history: ReviewHistory) -> _Decoded:
    """Return a game's whole reviews with their turns, in order of preference.

    The review of the latest state comes first, then one by this engine, and then the deepest.
    """

    def merit(row: ReviewRow) -> tuple[int, bool, int]:
        effort = EFFORTS.get(row.settings.effort)
        return (
            history.seqs[row.receipt],
            row.settings.engine == ENGINE,
            effort.work if effort else 0,
        )

    rows = sorted((row for row in history.rows if row.is_whole), key=merit)
    return [(row, history.turns_of(row)) for row in reversed(rows)]


def _counted_review(
    history: ReviewHistory, game: GameState, decoded: _Decoded
) -> tuple[ReviewSettings, Review] | tuple[None, None]:
    """Return the first review of the game's present decisions, under the players' present names."""
    for row, turns in decoded:
        earlier = history.game_at(row.receipt)
        if turns is not None and (earlier is game or decisions_in(earlier) == decisions_in(game)):
            players = [game.heading.players[v.turn.seat] for v in game.audit.verdicts]
            # Release 1.0.0 praised turns on a partly known rack.
            renamed = [
                within_what_is_known(turn if turn.player == name else replace(turn, player=name))
                for turn, name in zip(turns, players, strict=True)
            ]
            _, effort, seed = row.settings
            return row.settings, summed_up(game, int(seed), effort, renamed)
    return None, None


def _columns(turn: TurnReview) -> tuple[object, ...]:
    """Return a turn's columns in `derived.graded_turns`."""
    cause = turn.causes[0] if turn.causes else None
    how_known = (turn.rack_known, turn.at_least, turn.rack_deduced, turn.placement or None)
    best = None if turn.grade == UNJUDGED else turn.best
    outlook = (best, turn.win_chance, turn.luck)
    return turn.turn, turn.player, turn.grade, cause, turn.loss, *how_known, *outlook


def _broken(history: ReviewHistory) -> list[ReviewRow]:
    return [row for row in history.rows if history.turns_of(row) is None]


def _histories(games: Iterable[GameReviews]) -> Iterator[tuple[str, ReviewHistory]]:
    """Yield each game's id and history. Games that cannot be read are skipped, as in any view."""
    for stored in games:
        try:
            yield stored.game.head.id, ReviewHistory(stored)
        except (DamagedError, NewerFormatError):
            continue
