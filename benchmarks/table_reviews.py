"""Measure what a review finds without the racks, and how well its grades survive another seed.

Run: python benchmarks/table_reviews.py [--games 16] [--seed 9107] [--effort normal] [--again 5]

The games are between two players who make mistakes of every size. Seeds below 1000 were used for
tuning. Times are of the processor.
"""

import argparse
import time
from functools import partial
from typing import NamedTuple

from advice import mixed_game
from measuring import show

from ginnykub.analysis.grades import FAULTS, FORCED
from ginnykub.analysis.results import TurnReview
from ginnykub.analysis.review import review_of
from ginnykub.game.game import GameState
from ginnykub.game.record import Heading
from ginnykub.workers import Workers


class Reviewed(NamedTuple):
    turns: tuple[TurnReview, ...]
    seconds: float


def as_written_at_a_table(game: GameState) -> GameState:
    """Return a game without its racks and its swapped tiles, but with its last racks."""
    turns = [t._replace(rack=(), action=t.action._replace(tiles=())) for t in game.record.turns]
    return GameState.from_record(game.record._replace(turns=tuple(turns)))


def reviewed(effort: str, seed: int, game: GameState) -> Reviewed:
    start = time.thread_time()
    return Reviewed(review_of(game, seed, effort).turns, time.thread_time() - start)


def report_without_racks(whole: list[Reviewed], bare: list[Reviewed]) -> None:
    pairs = [
        p for a, b in zip(whole, bare, strict=True) for p in zip(a.turns, b.turns, strict=True)
    ]
    lost = sum(known.loss for known, _ in pairs)
    show("Points lost, without racks and with", sum(turn.loss for _, turn in pairs), lost, "points")
    for name, is_deduced in (("deduced racks", True), ("placement", False)):
        found = [(known, turn) for known, turn in pairs if turn.rack_deduced == is_deduced]
        faults = [known.grade for known, turn in found if turn.grade in FAULTS]
        cleared = sum(grade in ("best", "good") for grade in faults)
        share = sum(turn.loss for _, turn in found) / lost
        print(f"  By {name}: {share:.1%}, in {len(faults)} faults, {cleared} of them best or good")
    without, with_racks = (sum(each.seconds for each in side) for side in (bare, whole))
    show("Time, without racks and with", without, with_racks, "s")


def report_another_seed(first: list[Reviewed], second: list[Reviewed]) -> None:
    pairs = [
        p for a, b in zip(first, second, strict=False) for p in zip(a.turns, b.turns, strict=True)
    ]
    same = [one.grade == other.grade for one, other in pairs if one.grade != FORCED]
    print(f"The same grade on another seed: {sum(same)} of {len(same)} unforced turns")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=16)
    parser.add_argument("--seed", type=int, default=9107)
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--again", type=int, default=5, help="games to review on a second seed")
    options = parser.parse_args()
    heading = Heading(("North", "South"))
    games = [mixed_game(options.seed, number, heading) for number in range(options.games)]
    bare = [as_written_at_a_table(game) for game in games]

    def review(some: list[GameState], seed: int) -> list[Reviewed]:
        return list(Workers(None).map(partial(reviewed, options.effort, seed), some, threads=True))

    whole = review(games, 0)
    report_without_racks(whole, review(bare, 1))
    if options.again:
        report_another_seed(whole, review(games[: options.again], 1))


if __name__ == "__main__":
    main()
