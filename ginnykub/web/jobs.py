"""The functions that run in a background process, and the status of a task that runs one."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from ginnykub.app import (
    App,
    Hint,
    LoosePosition,
    Placed,
    PositionAdvice,
    RackMove,
    Rebuilt,
    Remembered,
    Review,
    SearchSettings,
    Snapshot,
    TurnReview,
)
from ginnykub.errors import NotFoundError
from ginnykub.web.background import Reporter, Task
from ginnykub.web.refusals import refusal_for
from ginnykub.web.replies import Payload, TaskStatus

T = TypeVar("T")
COMPILING = "compiling"  # the key of the task that runs `compile_kernel`
SEARCH = SearchSettings()


class StoredGameRef(NamedTuple):
    """A reference to one state of a stored game, which can be sent to another process."""

    db: Path
    game_id: str
    seq: int

    def open(self) -> tuple[App, Snapshot]:
        """Open the archive, and return its app and the game as it was after event `seq`."""
        app = App(self.db)
        return app, app.games.open(self.game_id, as_of=self.seq)


def reference_to(app: App, game: Snapshot) -> StoredGameRef:
    return StoredGameRef(app.archive.path, game.id, game.seq)


def status_of(task: Task, kind: type[T], screen: Callable[[T], Payload]) -> TaskStatus[Payload]:
    """Return a task's progress, or the reason that it failed, or `screen` applied to its result.

    Raise `NotFoundError` if the result is not of type `kind`. That keeps one route from giving away
    the result of another, such as a seat's hint.
    """
    if not task.is_done:
        return TaskStatus(doing=task.doing, share=task.share)
    if task.error:
        return TaskStatus(refusal=refusal_for(task.error).as_reply())
    if not isinstance(task.result, kind):
        raise NotFoundError("That search is not known here. Start it again.")
    return TaskStatus(result=screen(task.result))


def compile_kernel(_: Reporter) -> None:
    """Compile the search now, so that the first bot or hint does not have to wait for it."""
    App().analysis.compile()


def move_bots(db: Path, game_id: str, _: Reporter) -> None:
    """Play and store the bots' turns in a dealt game, until it is a person's turn."""
    App(db).playing.move_bots(game_id)


def hint(game: StoredGameRef, seat: int, _: Reporter) -> Hint:
    """Return the best turns for a seat, and note in the game's log that a hint was taken."""
    app, snapshot = game.open()
    return app.playing.hint(snapshot, seat)


def advise(
    table: LoosePosition, rack: tuple[str, ...], box: int | None, _: Reporter
) -> PositionAdvice:
    """Return the best turns for a rack on a position that belongs to no game."""
    app = App()
    return app.advice.on_position(app.drafts.position_of(table), " ".join(rack), box, SEARCH).advice


def review(game: StoredGameRef, reporter: Reporter) -> Review:
    """Review a whole game, and report each turn as soon as it is done."""
    app, snapshot = game.open()
    return app.analysis.review(snapshot, SEARCH, progress=reporter.progress, on_turn=reporter.found)


def evaluate(
    game: StoredGameRef, turn: int, move: RackMove, rack: tuple[str, ...], _: Reporter
) -> TurnReview:
    """Grade `move` as if it had been played at `turn`, from `rack` if that is not empty."""
    app, snapshot = game.open()
    return app.analysis.review_alternative(snapshot, turn, move, rack, SEARCH)


def reconstruct(
    db: Path,
    game_id: str,
    tiles: Placed,
    rules: tuple[str, ...] | None,
    budget: int,
    remember: tuple[Remembered, ...],
    reporter: Reporter,
) -> Rebuilt:
    """Rebuild a stored game's turns from its final board, without storing them."""
    return App(db).reconstruction.reconstruct(
        game_id, tiles, rules=rules, budget=budget, remember=remember, progress=reporter.progress
    )
