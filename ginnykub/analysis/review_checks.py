"""A review as the cache keeps it, and whether one that is read back can be believed.

Only a new search could prove a review. So each is kept with a checksum, and is held to its game
and to its own sums. Those that release 1.0.0 kept have no checksum, and are held to their game.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256

from pydantic import TypeAdapter, ValidationError

from ginnykub.analysis.grades import FORCED, UNJUDGED, grade_of
from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.summaries import summed_up, within_what_is_known
from ginnykub.archive.derived import carried, decisions, reviews
from ginnykub.archive.derived.cache_checks import MENDABLE
from ginnykub.archive.derived.decisions import Settings
from ginnykub.archive.derived.reviews import Grade, Kept
from ginnykub.archive.log.store import Log
from ginnykub.archive.scanning import games_numbered
from ginnykub.engine.effort import EFFORTS, ENGINE
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.game import GameState
from ginnykub.game.secrecy import as_seen_by

_JSON = TypeAdapter(Review)
_START = '{"checksum":"'
_SEAL_LENGTH = len(_START) + 64 + len('",')


def text_of(review: Review) -> str:
    return _sealed(_JSON.dump_json(review).decode()[1:])


def grades_of(review: Review) -> list[Grade]:
    """An earlier engine praised turns on part of a rack, and those grades are not passed on."""
    return [
        Grade(
            turn=turn.turn,
            player=turn.player,
            grade=turn.grade,
            cause=turn.causes[0] if turn.causes else None,
            loss=turn.loss,
            rack_known=turn.rack_known,
            at_least=turn.at_least,
        )
        for turn in map(within_what_is_known, review.turns)
    ]


def review_from(
    text: str, receipt: str, settings: Settings, game: GameState | None
) -> Review | None:
    """None if it is broken. With no `game`, it is held only to itself."""
    if '"checksum":' in text and text != _sealed(text[_SEAL_LENGTH:]):
        return None
    try:
        review = _JSON.validate_json(text)
    except ValidationError:
        return None
    is_sound = (review.receipt, review.effort, str(review.seed)) == (
        receipt,
        settings.effort,
        str(settings.seed),
    )
    is_sound = is_sound and (not game or _is_of(review, game))
    if is_sound and settings.engine == ENGINE:  # another engine may grade otherwise
        is_sound = all(map(_is_graded_rightly, review.turns)) and (
            not game or review == summed_up(game, review.seed, review.effort, review.turns)
        )
    return review if is_sound else None


def grade_old_reviews(log: Log, receipts: Sequence[str]) -> list[str]:
    """Put reviews that release 1.0.0 kept into the `reviews` view. Returns any problems."""
    problems = []
    for some in reviews.kept_for(log, receipts):
        checked = [_checked(kept, None) for kept in some]
        if graded := [sound for sound, _ in checked if sound.grades]:
            reviews.revise(log, graded)
        problems += [
            f"The cached review of receipt {sound.receipt[:16]} is broken. {MENDABLE}."
            for sound, broken in checked
            if broken
        ]
    return problems


def review_problems(log: Log, game_id: str | None = None) -> dict[str, str]:
    """By game: of all stored games, or of one."""
    changed = [
        game.id
        for some in _with_games(log, game_id)
        for kept, game in some
        if _is_changed(kept, game)
    ]
    changed += decisions.games_with_broken(log, game_id)
    if claims := carried.claimed(log, game_id):
        from ginnykub.analysis.carried_grades import wrongly_carried  # slow to import

        changed += wrongly_carried(log, claims)
    return dict.fromkeys(changed, f"its cached review was changed. {MENDABLE}")


def mend_reviews(log: Log) -> list[str]:
    """Drop what is broken, and make the view again from the rest. Returns what was dropped."""
    notices = [
        f"Game {game_id}: a broken decision of its review was dropped."
        for game_id in decisions.games_with_broken(log)
    ]
    decisions.drop_unusable(log, ENGINE)
    carried.forget_all(log)
    for some in _with_games(log, None):
        graded, dropped = [], []
        for kept, game in some:
            sound, broken = _checked(kept, game)
            graded += [sound] if sound.grades != kept.grades else []
            dropped += [(kept.receipt, text) for text in broken]
            notices += [f"Game {game.id}: a broken review was dropped." for _ in broken]
        if graded or dropped:
            reviews.revise(log, graded, dropped)
    return notices


def _sealed(rest: str) -> str:
    return f'{_START}{sha256(rest.encode()).hexdigest()}",{rest}'


def _is_graded_rightly(turn: TurnReview) -> bool:
    if turn != within_what_is_known(turn):
        return False
    if turn.grade == UNJUDGED:
        return turn.loss == 0
    # The error was rounded after the grade was given.
    grades = {grade_of(turn.loss, turn.loss_error + rounding) for rounding in (-0.051, 0.051)}
    return bool(turn.options) and turn.grade in (FORCED, *grades)


def _is_of(review: Review, game: GameState) -> bool:
    players = game.heading.players
    played = [(v.number, players[v.turn.seat], v.score) for v in game.audit.verdicts]
    return (
        review.id == game.id
        and tuple(each.player for each in review.players) == players
        and [(turn.turn, turn.player, turn.score) for turn in review.turns] == played
    )


def _checked(kept: Kept, game: GameState | None) -> tuple[Kept, list[str]]:
    """The sound reviews with the grades of the deepest, and the texts of the broken ones."""
    sound, grades, broken = [], [], []
    for settings, text in sorted(kept.reviews, key=lambda each: _depth(each[0])):
        if review := review_from(text, kept.receipt, settings, game):
            sound.append((settings, text))
            grades = [(settings, grade) for grade in grades_of(review)]
        else:
            broken.append(text)
    return Kept(kept.receipt, sound, grades), broken


def _depth(settings: Settings) -> tuple[bool, int]:
    """Any review by this engine comes before any by another."""
    effort = EFFORTS.get(settings.effort)
    return settings.engine == ENGINE, effort.work if effort else 0


def _is_changed(kept: Kept, game: GameState) -> bool:
    """The grades may be of any of the reviews, since release 1.0.0 adds a review without them."""
    alone = [_checked(kept._replace(reviews=[each]), game) for each in kept.reviews]
    if any(broken for _, broken in alone):
        return True
    return bool(kept.grades and alone) and all(sound.grades != kept.grades for sound, _ in alone)


def _with_games(log: Log, game_id: str | None) -> Iterator[list[tuple[Kept, GameState]]]:
    """Each reviewed receipt, with the game as it stood then, unless that cannot be read."""
    numbers = reviews.reviewed(log, game_id)
    for some in reviews.kept_for(log, list(numbers)):
        games = {}
        for found in games_numbered(log, sorted({numbers[kept.receipt] for kept in some})):
            try:
                whole = found.whole_game()
            except (DamagedError, NewerFormatError):
                continue
            for row in whole.rows:
                if row.hash in numbers:
                    games[row.hash] = as_seen_by(whole.as_of(row.seq))
        yield [(kept, games[kept.receipt]) for kept in some if kept.receipt in games]
