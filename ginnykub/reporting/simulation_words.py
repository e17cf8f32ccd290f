"""A simulation's results in words and tables, for the terminal and for a notebook."""

from collections.abc import Iterator

from ginnykub.analysis.simulation_summary import SimulationSummary, Spread
from ginnykub.messages import counted
from ginnykub.reporting.blocks import Block, TextTable


def simulation_blocks(result: SimulationSummary) -> Iterator[Block]:
    yield from _introduction(result)
    for table in _tables(result):
        yield from ("", table)
    yield from ("", *_conclusions(result))


def _introduction(result: SimulationSummary) -> list[str]:
    """Return the lines that say what was played."""
    rules = ", ".join(result.rules) or "none"
    return [
        f"{counted(result.games, 'game')}, seed {result.seed}; {result.stored:,} newly stored.",
        f"Different deals: {result.deals:,}. Board: {result.board}. House rules: {rules}.",
    ]


def _tables(result: SimulationSummary) -> list[TextTable]:
    """Return the table of the bots, and the table of the game itself."""
    bots: list[tuple[str, ...]] = [
        (
            bot.name,
            f"{bot.wins:.10g}",
            *_estimate(bot.win_rate, bot.win_rate_interval, ".1%"),
            f"{bot.mean_score:.1f}",
            *_estimate(bot.mean_margin, bot.margin_interval, "+.1f"),
        )
        for bot in result.bots
    ]
    first = result.first_seat
    margin = _estimate(first.mean_margin, first.margin_interval, "+.1f")
    advantage = _estimate(first.mean_advantage, first.advantage_interval, "+.1f")
    game: list[tuple[str, ...]] = [
        ("First seat's wins", *_estimate(first.win_rate, first.win_rate_interval, ".1%"))
    ]
    if len(result.bots) == 2:
        game.append(("First seat's margin", *margin))
    else:
        game.append(("First seat's margin over the best other seat", *margin))
        game.append(("First seat's lead over the others' average", *advantage))
    game += [
        ("Turns in a game", *_estimate(result.turns.mean, result.turns.mean_interval, ".1f")),
        ("Turns that are swaps", *_estimate(result.swap_share, result.swap_share_interval, ".1%")),
        ("Final score", *_estimate(result.scores.mean, result.scores.mean_interval, ".1f")),
    ]
    return [
        TextTable(("Bot", ">Wins", ">Won", ">95% range", ">Score", ">Margin", ">95% range"), bots),
        TextTable(("The game", ">Mean", ">95% range"), game),
    ]


def _conclusions(result: SimulationSummary) -> list[str]:
    """Return the sentences that follow the tables."""
    return [
        _going_first(result),
        f"Final scores ran {_spread(result.scores)}.",
        f"Turns in a game ran {_spread(result.turns)}.",
    ]


def _estimate(value: float, interval: tuple[float, float] | None, form: str) -> tuple[str, str]:
    limits = " to ".join(format(limit, form) for limit in interval) if interval else "-"
    return format(value, form), limits


def _going_first(result: SimulationSummary) -> str:
    fair, interval = 1 / len(result.bots), result.first_seat.win_rate_interval
    share = f"its fair share of {fair:.0%}"
    if interval and interval[0] > fair:
        return f"Going first helps: that seat wins more than {share}."
    if interval and interval[1] < fair:
        return f"Going first hurts: that seat wins less than {share}."
    return f"These games do not show that the first seat wins more or less than {share}."


def _spread(spread: Spread) -> str:
    return (
        f"from {spread.lowest} to {spread.highest}, "
        f"with the middle 80% from {spread.low} to {spread.high}"
    )
