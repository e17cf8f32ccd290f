"""Bots against bots, for users of the library."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ginnykub.api.archive import Archive
from ginnykub.api.game import local_app
from ginnykub.app import Bot, SearchSettings

if TYPE_CHECKING:
    from ginnykub.app import Simulation


def simulate(
    bots: Sequence[Bot | str],
    games: int,
    *,
    seed: int = 0,
    board: str | None = None,
    rules: str | None = None,
    archive: Archive | None = None,
    jobs: int = 1,
) -> "Simulation":
    """Play bots, or built-in bots by name, against each other. Games go into `archive` if given."""
    app = archive._app if archive else local_app()
    search = SearchSettings(seed=seed, jobs=jobs)
    return app.analysis.simulate(bots, games, search, board=board, rules=rules, store=bool(archive))
