"""Made-up reviews that need no search, for testing the code that uses reviews."""

from dataclasses import replace

from ginnykub.analysis.results import Advice, TurnReview

QUICK = ("--effort", "quick", "--jobs", 1)
# Every rack is whole, and the game has its result: North 85 - 41, South 35 - 41.
WHOLE = """\
Players: North, South
1. North [5H 6H 7H 8H 9H 2C QD KD] H8 across 5H 6H 7H = 50
2. South [7S 7D 2D 3S 4C 9C JS AC] J6 down 7S 7D (7H) = 35
3. North [8H 9H 2C QD KD 3D 5S 2S] H8 across (5H 6H 7H) 8H 9H = 35
"""
FINISHED = WHOLE + "Left: North 41; South 41\nEnded: agreed\n"


def option(play, margin=0.0, **changes):
    return replace(Advice(play, 30, margin, win_chance=0.5, error=1.0, tiles={}), **changes)


def reviewed(verdict, players=("North", "South"), **changes):
    """Return a review that calls a turn the best on a whole rack, with any fields changed."""
    played = str(verdict.turn.action)
    turn = TurnReview(
        turn=verdict.number,
        player=players[verdict.turn.seat],
        played=played,
        score=verdict.score,
        best=played,
        top_score=verdict.score,
        loss=0.0,
        grade="best",
        reason="It is as it is.",
        loss_error=0.6,
        rack_known=True,
        win_chance=0.5,
        options=(option(played),),
    )
    return replace(turn, **changes)


def replace_search(monkeypatch, changes=None):
    """Replace the search with `reviewed`. `changes` has the fields to change, by turn number.

    Return a list to which the number of each turn that is searched will be added.
    """
    searched = []

    def review_turn(players, effort, seed, situation, named=(), called=""):
        verdict = situation.verdict
        searched.append(verdict.number)
        turn = reviewed(verdict, players, **(changes or {}).get(verdict.number, {}))
        tried = [
            option(f"option {each.score}", named=True, reason=f"It lays {len(each.new)}.")
            for each in named
        ]
        return replace(turn, options=(*turn.options, *tried))

    for module in ("practice", "turn_review"):  # `practice` imports the function by name
        monkeypatch.setattr(f"ginnykub.analysis.{module}.review_turn", review_turn)
    return searched
