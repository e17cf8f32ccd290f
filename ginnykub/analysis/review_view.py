"""Filling the `reviews` view from the cached reviews, and verifying and repairing both."""

from collections.abc import Iterable, Iterator

from ginnykub.analysis.results import TurnReview
from ginnykub.analysis.review_history import ReviewHistory, decisions_in
from ginnykub.analysis.summaries import within_what_is_known
from ginnykub.archive.derived import grades, reviews
from ginnykub.archive.derived.cache_checks import REPAIRABLE
from ginnykub.archive.derived.grades import GradeInputs, GradeRows
from ginnykub.archive.derived.reviews import REVIEWED_GAMES_PER_READ, GameReviews, ReviewRow
from ginnykub.archive.log.store import Log
from ginnykub.engine.effort import EFFORTS, ENGINE
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.progress import Progress
from ginnykub.workers import batches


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


def _grade(history: ReviewHistory, inputs: GradeInputs) -> GradeRows:
    """Return a game's rows in the view, taken from a whole review of its present decisions.

    If there are several, the review of the latest state counts, then one by this engine, and then
    the deepest. If there is none, the game gets no turns.
    """

    def merit(row: ReviewRow) -> tuple[int, bool, int]:
        effort = EFFORTS.get(row.settings.effort)
        return (
            history.seqs[row.receipt],
            row.settings.engine == ENGINE,
            effort.work if effort else 0,
        )

    rows = sorted((row for row in history.rows if row.is_whole), key=merit)
    decoded = [(row, history.turns_of(row)) for row in reversed(rows)]
    game_row = (*inputs, any(turns is None for _, turns in decoded))
    if inputs.receipt in history.seqs:  # otherwise the log was cut short, which `verify` reports
        game = history.game_at(inputs.receipt)
        for row, turns in decoded:
            earlier = history.game_at(row.receipt)
            if turns is not None and (
                earlier is game or decisions_in(earlier) == decisions_in(game)
            ):
                players = [game.heading.players[v.turn.seat] for v in game.audit.verdicts]
                turn_rows = [
                    (game.id, *_columns(*each)) for each in zip(turns, players, strict=True)
                ]
                return GradeRows([(*game_row, *row.settings)], turn_rows)
    return GradeRows([(*game_row, None, None, None)], [])


def _columns(turn: TurnReview, player: str) -> tuple[object, ...]:
    """Return a turn's columns in `derived.graded_turns`, under its player's present name."""
    turn = within_what_is_known(turn)  # release 1.0.0 praised turns on a partly known rack
    cause = turn.causes[0] if turn.causes else None
    how_known = (turn.rack_known, turn.at_least, turn.rack_deduced, turn.placement or None)
    return turn.turn, player, turn.grade, cause, turn.loss, *how_known


def _broken(history: ReviewHistory) -> list[ReviewRow]:
    return [row for row in history.rows if history.turns_of(row) is None]


def _histories(games: Iterable[GameReviews]) -> Iterator[tuple[str, ReviewHistory]]:
    """Yield each game's id and history. Games that cannot be read are skipped, as in any view."""
    for stored in games:
        try:
            yield stored.game.head.id, ReviewHistory(stored)
        except (DamagedError, NewerFormatError):
            continue
