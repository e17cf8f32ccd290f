"""What the games of a simulation say about the bots, the first seat and the game itself."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ginnykub.analysis.intervals import mean_interval, rate_interval, share_interval
from ginnykub.game.record import Heading


@dataclass(frozen=True, eq=False)
class PlayedGames:
    """The games of a simulation. Each array has a row for each game.

    In game `n`, counted from 0, the bots are rotated by `n` seats.
    """

    heading: Heading  # the board and rules, with the bots' names as the players
    seed: int
    stored: int
    games_per_deal: int
    totals: NDArray[Any]  # a column for each seat
    turns: NDArray[Any]
    swaps: NDArray[Any]

    def totals_by_bot(self) -> NDArray[Any]:
        """Return the totals with a column for each bot, in the order of the heading."""
        games, players = self.totals.shape
        seats = (np.arange(players) - np.arange(games)[:, None]) % players
        return np.take_along_axis(self.totals, seats, axis=1)

    def rows(self) -> list[dict[str, Any]]:
        names = self.heading.players
        seatings = [names[shift:] + names[:shift] for shift in range(len(names))]
        columns = self.totals, wins_of(self.totals, 0), margins_of(self.totals, 0)
        games = zip(*(each.tolist() for each in (*columns, self.turns, self.swaps)), strict=True)
        return [
            {
                "game": number + 1,
                "deal": number // self.games_per_deal + 1,
                "players": seatings[number % len(names)],
                "totals": tuple(totals),
                "first_seat_win": win,
                "first_seat_margin": margin,
                "turns": turns,
                "swaps": swaps,
            }
            for number, (totals, win, margin, turns, swaps) in enumerate(games)
        ]


@dataclass(frozen=True)
class BotResult:
    """One bot's results in a simulation.

    Attributes:
        name: The bot's name.
        wins: The number of games that it won. A tie is shared equally between the winners.
        mean_score: Its mean final total.
        win_rate: The share of the games that it won, from 0 to 1.
        win_rate_interval: The lower and upper limits of `win_rate`.
        mean_margin: Its mean lead over the best of the other bots, which is negative if it was
            behind.
        margin_interval: The lower and upper limits of `mean_margin`.
    """

    name: str
    wins: float
    mean_score: float
    win_rate: float
    win_rate_interval: tuple[float, float] | None
    mean_margin: float
    margin_interval: tuple[float, float] | None


@dataclass(frozen=True)
class FirstSeat:
    """The results of whichever bot went first in each game of a simulation.

    Attributes:
        win_rate: The share of the games that the first seat won, with a tie shared equally. If the
            seat makes no difference, this is about 1 divided by the number of players.
        win_rate_interval: The lower and upper limits of `win_rate`.
        mean_margin: Its mean lead over the best of the other seats. With three or four players,
            this is negative even if the seat makes no difference.
        margin_interval: The lower and upper limits of `mean_margin`.
        mean_advantage: Its mean lead over the average of the other seats, which is about 0 if the
            seat makes no difference. With two players it is the same as `mean_margin`.
        advantage_interval: The lower and upper limits of `mean_advantage`.
    """

    win_rate: float
    win_rate_interval: tuple[float, float] | None
    mean_margin: float
    margin_interval: tuple[float, float] | None
    mean_advantage: float
    advantage_interval: tuple[float, float] | None


@dataclass(frozen=True)
class Spread:
    """How a number varied over the games of a simulation.

    Attributes:
        mean: Its mean.
        mean_interval: The lower and upper limits of `mean`.
        deviation: Its standard deviation.
        lowest: Its lowest value.
        low: Its 10th percentile. At most a tenth of the values are lower.
        median: Its median.
        high: Its 90th percentile. At most a tenth of the values are higher.
        highest: Its highest value.
    """

    mean: float
    mean_interval: tuple[float, float] | None
    deviation: float
    lowest: int
    low: int
    median: float
    high: int
    highest: int


@dataclass(frozen=True)
class SimulationSummary:
    """The figures of a simulation. The public subclass `Simulation` documents each of them."""

    games: int
    seed: int
    stored: int
    bots: tuple[BotResult, ...]
    deals: int
    board: str
    rules: tuple[str, ...]
    first_seat: FirstSeat
    turns: Spread
    scores: Spread
    swap_share: float
    swap_share_interval: tuple[float, float] | None


def summary_of(played: PlayedGames, board_name: str) -> SimulationSummary:
    games, per_deal = len(played.totals), played.games_per_deal
    return SimulationSummary(
        games=games,
        seed=played.seed,
        stored=played.stored,
        bots=bot_results(played),
        deals=len(range(0, games, per_deal)),
        board=board_name,
        rules=played.heading.rules.names,
        first_seat=_first_seat(played.totals, per_deal),
        turns=_spread(played.turns[:, None], per_deal),
        scores=_spread(played.totals, per_deal),
        swap_share=round(float(played.swaps.sum() / played.turns.sum()), 4),
        swap_share_interval=share_interval(played.swaps, played.turns, per_deal),
    )


def bot_results(played: PlayedGames) -> tuple[BotResult, ...]:
    totals, results = played.totals_by_bot(), []
    for bot, name in enumerate(played.heading.players):
        wins, margins = wins_of(totals, bot), margins_of(totals, bot)
        results.append(
            BotResult(
                name=name,
                wins=round(float(wins.sum()), 3),
                mean_score=round(float(totals[:, bot].mean()), 2),
                win_rate=round(float(wins.mean()), 4),
                win_rate_interval=rate_interval(wins, played.games_per_deal),
                mean_margin=round(float(margins.mean()), 2),
                margin_interval=mean_interval(margins, played.games_per_deal),
            )
        )
    return tuple(results)


def wins_of(totals: NDArray[Any], column: int) -> NDArray[Any]:
    """Return one column's share of the win in each game."""
    on_top = totals == totals.max(axis=1, keepdims=True)
    return np.asarray(on_top[:, column] / on_top.sum(axis=1))


def margins_of(totals: NDArray[Any], column: int) -> NDArray[Any]:
    """Return one column's lead over the best of the others in each game."""
    return np.asarray(totals[:, column] - np.delete(totals, column, axis=1).max(axis=1))


def _first_seat(totals: NDArray[Any], games_per_deal: int) -> FirstSeat:
    wins, margins = wins_of(totals, 0), margins_of(totals, 0)
    advantages = totals[:, 0] - totals[:, 1:].mean(axis=1)
    return FirstSeat(
        win_rate=round(float(wins.mean()), 4),
        win_rate_interval=rate_interval(wins, games_per_deal),
        mean_margin=round(float(margins.mean()), 2),
        margin_interval=mean_interval(margins, games_per_deal),
        mean_advantage=round(float(advantages.mean()), 2),
        advantage_interval=mean_interval(advantages, games_per_deal),
    )


def _spread(values: NDArray[Any], games_per_deal: int) -> Spread:
    """Describe the values of an array that has a row of them for each game."""
    low, high = np.percentile(values, (10, 90), method="inverted_cdf")
    return Spread(
        mean=round(float(values.mean()), 2),
        mean_interval=mean_interval(values.mean(axis=1), games_per_deal),
        deviation=round(float(values.std()), 2),
        lowest=int(values.min()),
        low=int(low),
        median=float(np.median(values)),
        high=int(high),
        highest=int(values.max()),
    )
