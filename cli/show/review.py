"""Reviews, simulations and the league."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.text import Text

from ginnykub.app.analysis import FAULTS

from .output import counted, percent, say, say_all, table

if TYPE_CHECKING:
    from ginnykub.app.results import Advice, League, Review, Simulation, TurnReview


def show_review(review: Review) -> None:
    if not review.turns:
        say("There is nothing to analyse: this game has no turns.")
        return
    table(
        (">Turn", "Player", "Played", ">Score", ">Top", ">Loss", "Grade", ">Win", ">Luck"),
        (
            (
                t.turn, t.player, t.played, t.score,
                t.top_score if t.top_score >= t.score else None,
                f"{t.loss:.0f}" if t.loss >= 0.5 else "",
                Text(_starred(t), "red" if t.grade in FAULTS else ""),
                percent(t.win_chance), _signed(t.luck),
            )
            for t in review.turns
        ),
    )  # fmt: skip
    if any(turn.certainty == "proven" for turn in review.turns):
        say("* proven by the exact ending; the rest are estimated", "dim")
    for reason in dict.fromkeys(
        t.reason for t in review.turns if t.grade == "unjudged" and t.reason
    ):
        say(f"unjudged: {reason}", "dim")
    for turn in review.turns:
        if turn.grade in FAULTS:
            say_all(_headline(turn), [f"Better: {turn.best}", turn.reason])
    if partial := sum(not turn.rack_known for turn in review.turns):
        say(
            f"\nOn {counted(partial, 'turn')} the rack is not wholly known: only known tiles count."
        )
    say()
    table(
        ("Player", ">Accuracy", ">Unforced", ">Loss", ">Points left", ">Luck", ">Deciding turn"),
        (
            (
                p.player,
                percent(p.accuracy),
                p.unforced_turns,
                f"{p.loss:.0f}",
                p.points_left,
                _signed(p.luck),
                p.deciding_turn,
            )
            for p in review.players
        ),
    )


def show_turn_review(turn: TurnReview) -> None:
    say(_headline(turn), "bold")
    say(f"{turn.reason} Legal turns: {turn.legal_turns:,}. Top score: {turn.top_score}.\n")
    if turn.options:
        show_advice(turn.options, turn.played)


def show_advice(options: Iterable[Advice], played: str = "") -> None:
    table(
        ("Option", ">Score", ">Final margin", ">Error", ">Win", ""),
        (
            (
                o.play,
                o.score,
                f"{o.margin:+.1f}",
                f"±{o.error:.1f}",
                percent(o.win_chance),
                "played" if o.play == played else "",
            )
            for o in options
        ),
    )


def show_simulation(result: Simulation) -> None:
    say(f"{counted(result.games, 'game')}, seed {result.seed}; {result.stored:,} newly stored.\n")
    rows = []
    for bot in result.bots:
        rate = "{:.1%} to {:.1%}".format(*bot.win_rate_interval) if bot.win_rate_interval else "-"
        margin = "{:+.1f} to {:+.1f}".format(*bot.margin_interval) if bot.margin_interval else "-"
        wins, won = f"{bot.wins:.10g}", f"{bot.win_rate:.1%}"
        rows.append(
            (bot.name, wins, won, rate, f"{bot.mean_score:.1f}", f"{bot.mean_margin:+.1f}", margin)
        )
    table(("Bot", ">Wins", ">Won", ">95% range", ">Score", ">Margin", ">95% range"), rows)


def show_league(league: League) -> None:
    left_out = f"; {league.left_out:,} unfinished or forked left out" if league.left_out else ""
    say(f"{league.player or 'The league'}: {counted(league.games, 'game')}{left_out}.", "bold")
    say(league.basis)
    if league.other_winners and not league.as_written:
        say("Add --as-written to count the table's own results.", "dim")
    if not league.games:
        say("Import or record a finished game, or widen the filters.")
        say("Simulated games count only with --simulated.")
    squares = sorted(league.squares, key=lambda row: -row["points"])[:5]
    sections = {
        "Standings": league.standings,
        "Head to head": league.head_to_head,
        "Accuracy over time": league.form,
        "Kinds of mistake": league.mistakes,
        "Best turns": [{k: v for k, v in row.items() if k != "date"} for row in league.best_turns],
        "Where points are made": [row | {"points": round(row["points"])} for row in squares],
    }
    for title, rows in sections.items():
        if rows:
            say(f"\n{title}", "bold")
            table(
                [_heading(key, value) for key, value in rows[0].items()],
                (
                    [percent(v) if k in ("win_rate", "accuracy") else v for k, v in r.items()]
                    for r in rows
                ),
            )


def _heading(key: str, value: object) -> str:
    words = {"win_rate": "Won", "mean_by_rules": "By rules"}.get(key, key.replace("_", " "))
    return words.capitalize() if isinstance(value, str) else f">{words.capitalize()}"


def _starred(turn: TurnReview) -> str:
    return f"{turn.grade}*" if turn.certainty == "proven" else turn.grade


def _headline(turn: TurnReview) -> str:
    error = "proven" if turn.certainty == "proven" else f"±{turn.loss_error:.1f}"
    loss = f", losing {turn.loss:.1f} ({error})" if turn.loss else ""
    return f"Turn {turn.turn}, {turn.player}: {turn.grade}{loss}"


def _signed(points: float | None) -> str:
    return "" if points is None else f"{round(points):+d}"
