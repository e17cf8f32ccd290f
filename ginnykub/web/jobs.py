"""What runs in a background process, and how a script is told of a task."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ginnykub.app import App, Placed, RackMove, SearchSettings, Snapshot
from ginnykub.errors import NotFoundError
from ginnykub.web.background import Reporter, Task
from ginnykub.web.refusals import refusal_for
from ginnykub.web.screens import Json

if TYPE_CHECKING:
    from ginnykub.app import Hint, Rebuilt, Review, TurnReview

T = TypeVar("T")
COMPILING = "compiling"  # the key of that task
SEARCH = SearchSettings()


class Stored(NamedTuple):
    """One state of a stored game, which another process can open."""

    db: Path
    game_id: str
    seq: int

    def open(self) -> tuple[App, Snapshot]:
        app = App(self.db)
        return app, app.games.open(self.game_id, as_of=self.seq)


def stored(app: App, game: Snapshot) -> Stored:
    return Stored(app.archive.path, game.id, game.seq)


def answer_of(task: Task, kind: type[T], screen: Callable[[T], Json]) -> Json:
    """Its progress, or why it failed, or its result, which must be of that `kind`."""
    if not task.is_done:
        return {"doing": task.doing, "share": task.share}
    if task.error:
        return {"refusal": refusal_for(task.error).as_json()}
    if not isinstance(task.result, kind):
        raise NotFoundError("That search is not known here. Start it again.")
    return {"result": screen(task.result)}


def compile_kernel(_: Reporter) -> None:
    App().analysis.compile()


def move_bots(db: Path, game_id: str, _: Reporter) -> None:
    App(db).playing.move_bots(game_id)


def hint(game: Stored, seat: int, _: Reporter) -> "Hint":
    app, snapshot = game.open()
    return app.playing.hint(snapshot, seat)


def review(game: Stored, reporter: Reporter) -> "Review":
    app, snapshot = game.open()
    return app.analysis.review(snapshot, SEARCH, progress=reporter.progress, on_turn=reporter.found)


def weigh(
    game: Stored, turn: int, move: RackMove, rack: tuple[str, ...], _: Reporter
) -> "TurnReview":
    app, snapshot = game.open()
    return app.analysis.weigh(snapshot, turn, move, rack, SEARCH)


def reconstruct(
    db: Path,
    game_id: str,
    tiles: Placed,
    rules: tuple[str, ...] | None,
    budget: int,
    reporter: Reporter,
) -> "Rebuilt":
    return App(db).reconstruction.reconstruct(
        game_id, tiles, rules=rules, budget=budget, progress=reporter.progress
    )
