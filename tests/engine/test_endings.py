from statistics import mean

import pytest
from hypothesis import assume, given, settings

from ginnykub.analysis.situations import situations
from ginnykub.engine.best_turn import decide
from ginnykub.engine.effort import EFFORTS
from ginnykub.engine.estimates import EstimateRequest
from ginnykub.rules.flow import RACK
from ginnykub.rules.listing import TurnOption, legal_turns
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import JOKER, as_held, in_order, without
from tests.helpers import case, headings, seeds, turns_of

TWO_PLAYERS = headings.map(lambda heading: heading._replace(players=("North", "South")))


def options(position, rack):
    turns = legal_turns(position, rack)
    return turns + [TurnOption()] * (position.rules.free_swap or not turns)


def brute_force(position, mine, theirs, passes, option, known):
    """Return what an option adds to the mover's margin, using the referee with no pruning."""
    kept = without(mine, as_held(option.new.values()))
    if (position.rules.going_out and option.new and not kept) or (passes and not option.new):
        return option.score - rack_value(kept) + rack_value(theirs)
    after, passed = position.with_tiles(option.new), not option.new
    key = frozenset(after.tiles.items()), in_order(theirs), in_order(kept), passed
    if key not in known:
        replies = options(after, theirs)
        known[key] = max(brute_force(after, theirs, kept, passed, o, known) for o in replies)
    return option.score - known[key]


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
        lead + brute_force(view.position, view.rack, view.unseen(), view.passes, o, {})
        for o in every
    ]
    assert_proven(view, every, values)


def assert_proven(view, every, values):
    estimates, proven, *_ = decide(view, EFFORTS["normal"], 1, EstimateRequest(played=every[-1]))
    assert (proven, estimates[0].margin) == (True, pytest.approx(max(values)))
    exact = [values[every.index(each.option)] for each in estimates]
    assert [each.margin for each in estimates] == pytest.approx(exact)
    assert {each.error for each in estimates} == {0}


def with_last_tile(view, option, tile):
    """Return an option's value if this tile is in the box.

    Whoever draws it, it is on a rack by the time that the other player moves.
    """
    theirs = without(view.unseen(), [tile])
    if len(option.rack_after(view.rack)) < RACK:
        return brute_force(view.position, (*view.rack, tile), theirs, 0, option, {})
    return brute_force(view.position, view.rack, (*theirs, tile), 0, option, {})


@pytest.mark.parametrize("name", ["03", "09", "10"])
def test_a_turn_with_one_tile_in_the_box_agrees_with_brute_force(name):
    view = next(situations(case(f"endings/{name}.txt").audit)).view
    every = legal_turns(view.position, view.rack)
    values = [mean(with_last_tile(view, o, tile) for tile in view.unseen()) for o in every]
    assert_proven(view, every, values)


def test_an_ending_past_its_budget_keeps_what_it_found_and_states_an_error():
    view = next(situations(case("endings/02.txt").audit)).view
    exact = decide(view, EFFORTS["deep"], 1, EstimateRequest(ideas=99))
    margins = [(each.option, each.margin) for each in exact.estimates]
    kinds = set()
    for work in (0, *(4**power for power in range(5, 13))):
        decision = decide(view, EFFORTS["quick"]._replace(ending_work=work), 1)
        best = decision.estimates[0]
        kinds.add("proven" if decision.proven else "searched" if best.reply is None else "sampled")
        assert decision.proven or all(each.loss_error > 0 for each in decision.estimates)
        truth = next(margin for option, margin in margins if option == best.option)
        assert exact.estimates[0].margin - truth <= 3 * best.loss_error
    assert kinds == {"sampled", "searched", "proven"}
