"""The commands that search for turns: `analyze` and `simulate`."""

from typing import Annotated

from typer import Option

import ginnykub.app
from ginnykub.errors import BadInputError

from ..options import (
    BoardName,
    Cluster,
    Db,
    EffortName,
    EffortOption,
    JobCount,
    Json,
    MaybeGame,
    Rules,
    Seed,
    Simulated,
    open_app,
)
from ..show.output import counted, print_json, say
from ..show.simulation import show_simulation
from ..show.waiting import progress_shown


def analyze(
    game: MaybeGame = None,
    turn: Annotated[
        int | None, Option(help="Review only this turn, with its options in full.")
    ] = None,
    tries: Annotated[
        list[str] | None,
        Option("--try", metavar="PLAY", help="With --turn, evaluate this play too. Repeatable."),
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Review each stored game that has no review yet.")
    ] = False,
    simulated: Simulated = False,
    seed: Seed = 0,
    effort: EffortOption = EffortName.normal,
    jobs: JobCount = None,
    cluster: Cluster = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Review a game: what was better, why, and how much was luck.

    Example: ginnykub analyze last --effort quick
    """
    # These displays load Pydantic and the referee, which `--help` does not need.
    from ..show.decision import show_turn_review
    from ..show.review import show_review

    if not (game or everything):
        raise BadInputError("Give a GAME to review, such as 'last', or --all for every game.")
    if everything and (game or turn is not None or tries):
        raise BadInputError("--all reviews every game, so it takes no GAME, --turn or --try.")
    app, search = open_app(db), ginnykub.app.SearchSettings(seed, effort.value, jobs, cluster)
    if not game:
        with progress_shown() as progress:
            done = app.analysis.review_all(search, simulated, progress)
        print_json({"games": done}) if json else say(f"Reviewed {counted(len(done), 'more game')}.")
        return
    with progress_shown() as progress:
        review = app.analysis.review(game, search, turn, progress, tries or ())
    if json:
        print_json(review)
    elif turn:
        show_turn_review(review.turns[0])
    else:
        show_review(review)


def simulate(
    games: Annotated[int, Option(min=1, max=10**8, help="How many games to play.")] = 100,
    bots: Annotated[
        str, Option(help="Two to four of random, greedy, expert and FILE.py:Class, with commas.")
    ] = "greedy,random",
    seed: Seed = 0,
    save: Annotated[bool, Option(help="Store the games.")] = True,
    board: BoardName = None,
    rules: Rules = None,
    jobs: JobCount = None,
    cluster: Cluster = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Play bots against each other, to compare bots, boards or house rules.

    Example: ginnykub simulate --games 200 --bots expert,greedy --seed 1 --no-save
    """

    search = ginnykub.app.SearchSettings(seed=seed, jobs=jobs, cluster=cluster)
    with progress_shown() as progress:
        result = open_app(db).analysis.simulate(
            bots.split(","), games, search, board=board, rules=rules, store=save, progress=progress
        )
    print_json(result) if json else show_simulation(result)
