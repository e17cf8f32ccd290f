import dataclasses
import json
import pickle
import threading
from collections import Counter

import numpy as np
import pytest

import ginnykub
from ginnykub.analysis.simulation_summary import PlayedGames, summary_of
from ginnykub.game.record import Heading


class Top:
    """Plays the top score, and returns it as a `Move`."""

    def __init__(self, setting=0):
        self.setting = setting

    def choose(self, view):
        moves = view.position.moves(view.rack.split(), top=1).moves
        return moves[0] if moves else "swap all" if view.box else "pass"


def test_the_figures_of_four_games_worked_by_hand():
    totals = np.array([[30, 20, 10], [50, 50, 20], [10, 40, 100], [90, 0, 30]])
    turns, swaps = np.array([10, 20, 30, 40]), np.array([5, 0, 0, 15])
    played = PlayedGames(Heading(("North", "East", "South")), 0, 0, 1, totals, turns, swaps)
    result = summary_of(played, "standard")
    first = result.first_seat
    assert (first.win_rate, first.mean_margin, first.mean_advantage) == (0.625, -5, 11.25)
    assert [bot.wins for bot in result.bots] == [2, 1.5, 0.5]
    assert (result.turns.mean, result.turns.mean_interval) == (25, (4.46, 45.54))
    assert (result.scores.lowest, result.scores.median, result.scores.highest) == (0, 30, 100)
    assert result.swap_share == 0.2
    assert played.rows()[1] == {
        "game": 2,
        "deal": 2,
        "players": ("East", "South", "North"),
        "totals": (50, 50, 20),
        "first_seat_win": 0.5,
        "first_seat_margin": 0,
        "turns": 20,
        "swaps": 0,
    }


@pytest.mark.parametrize(
    ("bots", "deals"),
    [
        ("greedy,greedy", 12),
        ("random,random,random", 12),
        ("greedy,greedy,greedy,greedy", 12),
        ("greedy,random", 6),
        ("greedy,random,greedy,random", 6),
        ("greedy,greedy,random", 4),
        ("greedy,greedy,random,random", 3),
    ],
)
def test_no_game_is_played_twice_and_the_rows_are_the_stored_games(bots, deals):
    archive = ginnykub.open_archive()
    result = ginnykub.simulate(bots, 12, seed=1, archive=archive)
    rows = result.rows()
    assert (result.deals, rows[-1]["deal"], result.stored) == (deals, deals, 12)
    assert len({(row["totals"], row["turns"]) for row in rows}) == 12
    assert set(Counter(row["players"][0] for row in rows).values()) == {12 / len(result.bots)}
    for row, game in zip(rows, archive, strict=True):
        sheet = game.audit()
        assert list(sheet.totals.items()) == list(zip(row["players"], row["totals"], strict=True))
        assert len(sheet.turns) == row["turns"]
    swaps = archive.sql("SELECT avg((kind = 'swap')::INT) AS share FROM turns")[0]["share"]
    assert result.swap_share == round(swaps, 4)


@pytest.mark.parametrize(
    ("settings", "deals"),
    [((1, 1), 2), ((1, 2), 1), ((threading.Lock(), threading.Lock()), 2)],
)
def test_your_own_bots_are_identical_if_their_attributes_are(settings, deals):
    board = "...../...../..C../...../....."
    assert ginnykub.simulate([Top(each) for each in settings], 2, board=board).deals == deals


def test_a_bot_may_return_a_move_or_swap_all():
    class Spelt(Top):
        def choose(self, view):
            turn = super().choose(view)
            return f"swap {view.rack}" if turn == "swap all" else getattr(turn, "play", turn)

    short, spelt = (ginnykub.simulate([bot(), bot()], 1, seed=1).rows()[0] for bot in (Top, Spelt))
    assert short["swaps"] > 0
    assert short["totals"] == spelt["totals"]


def test_a_bot_that_returns_nothing_is_told_what_to_return():
    class Silent:
        def choose(self, view):
            return None

    with pytest.raises(ginnykub.BadInputError, match=r"returned None.*must return a Move"):
        ginnykub.simulate([Silent(), "greedy"], 1)


def test_a_simulation_displays_itself_and_keeps_its_rows_out_of_its_fields(run):
    odd = type("<b>Top", (Top,), {})()
    one = ginnykub.simulate([odd, "greedy"], 1)
    assert "&lt;b&gt;Top" in one._repr_html_()
    assert "<b>" not in one._repr_html_() + one.figures()["scores"].data[0].name

    result = ginnykub.simulate("greedy,greedy", 40, seed=1, rules=["old-line-bonus"])
    words = "simulate", "--games", 40, "--bots", "greedy,greedy", "--seed", 1, "--no-save"
    words += "--rules", "old-line-bonus"
    assert json.loads(json.dumps(dataclasses.asdict(result))) == run(*words, "--json").json
    assert pickle.loads(pickle.dumps(result)).rows() == result.rows()
    for shown in (str(result), result._repr_html_(), run(*words).out):
        assert "House rules: old-line-bonus." in shown
        assert "{:.1%} to {:.1%}".format(*result.first_seat.win_rate_interval) in shown
    figures = result.figures()
    assert figures["wins"].data[-1].x == (result.first_seat.win_rate,)
    traces = [trace for name in ("margins", "scores", "turns") for trace in figures[name].data]
    assert [sum(trace.y) for trace in traces] == [40] * 4
