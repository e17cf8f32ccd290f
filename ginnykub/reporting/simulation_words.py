"""A simulation's results in words and tables, for the terminal and for a notebook."""

from collections.abc import Sequence
from html import escape

from ginnykub.analysis.simulation_summary import SimulationSummary, Spread

# A heading that starts with ">" belongs to a column of numbers, which is aligned to the right.
Table = tuple[Sequence[str], list[tuple[str, ...]]]


def introduction(result: SimulationSummary) -> list[str]:
    """Return the lines that say what was played."""
    games = f"{result.games:,} game{'' if result.games == 1 else 's'}"
    rules = ", ".join(result.rules) or "none"
    return [
        f"{games}, seed {result.seed}; {result.stored:,} newly stored.",
        f"Different deals: {result.deals:,}. Board: {result.board}. House rules: {rules}.",
    ]


def tables(result: SimulationSummary) -> list[Table]:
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
        (("Bot", ">Wins", ">Won", ">95% range", ">Score", ">Margin", ">95% range"), bots),
        (("The game", ">Mean", ">95% range"), game),
    ]


def conclusions(result: SimulationSummary) -> list[str]:
    """Return the sentences that follow the tables."""
    return [
        _going_first(result),
        f"Final scores ran {_spread(result.scores)}.",
        f"Turns in a game ran {_spread(result.turns)}.",
    ]


def simulation_text(result: SimulationSummary) -> str:
    blocks = [introduction(result), *map(_aligned, tables(result)), conclusions(result)]
    return "\n\n".join("\n".join(lines) for lines in blocks)


def simulation_html(result: SimulationSummary) -> str:
    """Return a fragment of HTML that needs no style sheet and no script."""
    before, after = (
        f"<p>{'<br>'.join(map(escape, lines))}</p>"
        for lines in (introduction(result), conclusions(result))
    )
    return f"<div>{before}{'<br>'.join(map(_html_table, tables(result)))}{after}</div>"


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


def _aligned(table: Table) -> list[str]:
    headings, rows = table
    lines = [tuple(heading.removeprefix(">") for heading in headings), *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if heading.startswith(">") else cell.ljust(width)
            for cell, width, heading in zip(line, widths, headings, strict=True)
        )
        for line in lines
    ]


def _html_table(table: Table) -> str:
    headings, rows = table
    sides = ["right" if heading.startswith(">") else "left" for heading in headings]

    def row(tag: str, cells: Sequence[str]) -> str:
        inside = "".join(
            f'<{tag} style="text-align:{side};padding:.2em .6em">{escape(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )
        return f"<tr>{inside}</tr>"

    head = row("th", [heading.removeprefix(">") for heading in headings])
    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
