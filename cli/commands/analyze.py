"""Searching: legal turns, reviews and simulations."""

from typing import Annotated

from typer import Option

from ginnykub import GinnykubError

from ..options import (
    AnyGame,
    BoardName,
    Cluster,
    Db,
    Effort,
    Jobs,
    Json,
    MaybeGame,
    Rules,
    Seed,
    Simulated,
    Thinking,
    open_game,
    open_log,
)


def moves(
    game: AnyGame,
    turn: Annotated[int | None, Option(help="Before this turn. Default: after the last.")] = None,
    rack: Annotated[str | None, Option(help="The tiles, if not the rack on record.")] = None,
    top: Annotated[
        int | None, Option(min=0, help="List this many. Default: 10, or all with --json.")
    ] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the legal turns of a position, highest score first.

    Example: ginnykub moves last --turn 4 --top 5
    """
    from ginnykub.records.typed_notation import read_rack
    from ginnykub.services.positions import moves_of, needs_kernel, position_and_rack

    from ..show.output import counted, print_json, say, table
    from ..show.waiting import load_kernel

    given = None if rack is None else read_rack(rack)
    position, tiles = position_and_rack(open_game(game, db), turn, given)
    if needs_kernel(tiles):
        load_kernel()
    found = moves_of(position, tiles, 10 if top is None and not json else top)
    if json:
        print_json(found)
        return
    say(f"{found.rack}: {counted(found.count, 'legal turn')}", "bold")
    if found.moves:
        table((">Score", "Play"), ((move.score, move.play) for move in found.moves))


def analyze(
    game: MaybeGame = None,
    turn: Annotated[int | None, Option(help="Show this turn's options in full.")] = None,
    everything: Annotated[
        bool, Option("--all", help="Review each stored game that lacks it.")
    ] = False,
    simulated: Simulated = False,
    seed: Seed = 0,
    effort: Thinking = Effort.normal,
    jobs: Jobs = None,
    cluster: Cluster = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Review a game: what was better, why, and how much was luck.

    Example: ginnykub analyze last --effort quick
    """
    from dataclasses import replace

    from ginnykub.analysis.review_cache import cached_review, review_all
    from ginnykub.services.lookup import find
    from ginnykub.workers import Workers

    from ..show.output import counted, print_json, say, warn
    from ..show.review import show_review, show_turn_review
    from ..show.waiting import load_kernel, progress_shown

    if everything == bool(game) or (everything and turn is not None):
        raise GinnykubError("Give a GAME, such as 'last', or --all with no --turn.")
    log, workers = open_log(db), Workers(jobs, cluster)
    if not game:
        load_kernel()
        done = []
        with progress_shown() as progress:
            for result in review_all(log, seed, effort.value, simulated, workers, progress):
                if isinstance(result, str):
                    warn(f"Left out: {result}")
                else:
                    done.append({"id": result.id, "players": result.players})
        print_json({"games": done}) if json else say(f"Reviewed {counted(len(done), 'more game')}.")
        return
    found = find(log, game)
    if turn is not None:
        found.game.audit.verdict(turn)
    load_kernel()
    with progress_shown() as progress:
        review = cached_review(*found, seed, effort.value, workers, progress)
    if json:
        print_json(replace(review, turns=review.turns[turn - 1 : turn]) if turn else review)
    elif turn:
        show_turn_review(review.turns[turn - 1])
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
    jobs: Jobs = None,
    cluster: Cluster = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Play bots against each other, swapping seats on each deal.

    Example: ginnykub simulate --games 200 --bots expert,greedy --seed 1 --no-save
    """
    from ginnykub.analysis import simulation
    from ginnykub.api.bots import match_of
    from ginnykub.workers import Workers

    from ..show.output import print_json
    from ..show.review import show_simulation
    from ..show.waiting import load_kernel, progress_shown

    match, log = match_of(bots.split(","), seed, board, rules), open_log(db) if save else None
    load_kernel()
    with progress_shown() as progress:
        result = simulation.simulate(match, games, log, Workers(jobs, cluster), progress)
    print_json(result) if json else show_simulation(result)
