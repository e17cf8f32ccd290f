from hypothesis import assume, given, settings

from ginnykub.engine.best_turn import decide
from ginnykub.engine.effort import EFFORTS
from ginnykub.game.record import Heading
from ginnykub.rules.listing import TurnOption, legal_turns
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import JOKER, as_held, without
from tests.helpers import headings, seeds, turns_of

TWO_PLAYERS = headings.map(lambda heading: heading._replace(players=("North", "South")))


def options(position, rack):
    turns = legal_turns(position, rack)
    return turns + [TurnOption()] * (position.rules.free_swap or not turns)


def brute_force(position, mine, theirs, passes, option):
    """What an option adds to the mover's margin: the referee alone, with no pruning."""
    kept = without(mine, as_held(option.new.values()))
    if (position.rules.going_out and option.new and not kept) or (passes and not option.new):
        return option.score - rack_value(kept) + rack_value(theirs)
    after, passed = position.with_tiles(option.new), not option.new
    return option.score - max(
        brute_force(after, theirs, kept, passed, o) for o in options(after, theirs)
    )


def small_ending(heading, seed, size):
    for dealer in turns_of(heading, seed):
        view = dealer.view()
        held = (*view.rack, *view.unseen())
        if not view.box and not dealer.finished and len(held) + 4 * held.count(JOKER) <= size:
            return view
    return None


@settings(max_examples=40)
@given(TWO_PLAYERS, seeds)
def test_the_exact_ending_agrees_with_brute_force(heading, seed):
    assume(view := small_ending(heading, seed, 7 if heading.rules.free_swap else 9))
    every, lead = (
        options(view.position, view.rack),
        view.totals[view.seat] * 2 - sum(view.totals),
    )
    values = [
        lead + brute_force(view.position, view.rack, view.unseen(), view.passes, o) for o in every
    ]
    estimates, proven, _ = decide(view, EFFORTS["normal"], 1, (every[-1], lambda *_: True))
    assert (proven, estimates[0].margin) == (True, max(values))
    assert [e.margin for e in estimates] == [values[every.index(e.option)] for e in estimates]


def test_an_ending_past_its_budget_is_only_estimated():
    view = small_ending(Heading(("North", "South")), 1, 20)
    assert decide(view, EFFORTS["normal"], 1).proven
    assert not decide(view, EFFORTS["quick"]._replace(ending_work=0), 1).proven
