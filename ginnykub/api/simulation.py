"""The public `simulate` function, which plays bots against each other."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ginnykub.api.archive import Archive
from ginnykub.api.arguments import Bots, Number, Rules, Seed, accepting, checked, rules_text
from ginnykub.api.game import local_app
from ginnykub.app import Bot, SearchSettings, Simulation

_Archive = Annotated[Archive, accepting(Archive | Literal[False], "an Archive, from open_archive")]


@checked
def simulate(
    bots: Bots[Sequence[Bot | str]],
    games: Number,
    *,
    seed: Seed = 0,
    board: str | None = None,
    rules: Rules | None = None,
    archive: _Archive | None = None,
    jobs: Number | None = 1,
) -> Simulation:
    """Play bots against each other, repeating each deal with the seats rotated.

    A rotation that would repeat a seating is skipped, so identical bots get a new deal in every
    game. Bots are identical if they are named alike, or have the same class and attributes.

    Args:
        bots: Two to four bots. Each is a built-in bot (`random`, `greedy` or `expert`), a `Bot`
            object, `FILE.py:Class` or `module:Class`. One text with commas between the bots
            works too.
        games: How many games to play in all.
        seed: The seed of the deals and of the bots' random choices. The same seed gives the same
            games.
        board: `standard`, the name of a saved board, or a layout with rows separated by `/`. The
            default is your default board.
        rules: The house rules, as a list or separated by commas, or `none`. The default is your
            default house rules.
        archive: An archive to store the games in. By default they are not stored.
        jobs: How many cores to use, or None for all. With more than one, your own bots must be
            picklable, and your script needs an `if __name__ == "__main__"` guard.

    Returns:
        The results of each bot and of the first seat, the length of a game, the share of swaps and
        the spread of scores.

    Raises:
        RecordError: There are not two to four bots, or the board or a house rule is unknown.
        BadInputError: A bot is unknown, cannot be loaded or fails, or `games` or `jobs` is less
            than 1.
        IllegalTurnError: One of your own bots chose an illegal turn.
    """
    app = archive._app if archive else local_app()
    search = SearchSettings(seed=seed, jobs=jobs)
    return app.analysis.simulate(
        bots, games, search, board=board, rules=rules_text(rules), store=bool(archive)
    )
