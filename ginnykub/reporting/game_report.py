"""The game report, and the one-page dispute sheet."""

from typing import NamedTuple

from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import Review, chance_thrown_away, swings
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.case_file import case_file, summary_of_dispute
from ginnykub.audit.describe import describe_history
from ginnykub.audit.score_sheet import ScoreSheet, by_player, score_sheet_of, standing
from ginnykub.game.disputes import decided_totals, loose_ends, table_totals
from ginnykub.game.game import Game
from ginnykub.reporting.game_figures import game_figures
from ginnykub.reporting.pages import render
from ginnykub.reporting.review_words import points_lost
from ginnykub.rules.position import by_name


class Moment(NamedTuple):
    turn: int
    headline: str
    text: str


def game_report(game: Game, review: Review | None) -> str:
    audit, sheet = game.audit, score_sheet_of(game)
    return render(
        "game.html",
        game_figures(game, review),
        sheet=sheet,
        board_name=name_of_board(game.heading.board),
        heading=game.heading,
        outcome=standing(audit.players, decided_totals(game), sheet.finished),
        table_totals=by_player(audit.players, table_totals(game)),
        loose_ends=[text for _, text in loose_ends(game)],
        setup=by_name(audit.judge.heading.position().tiles),
        verdicts=audit.verdicts,
        laid=[by_name(verdict.new) for verdict in audit.verdicts],
        review=review,
        moments=key_moments(sheet, review),
        corrections=[entry for entry in describe_history(game, 0, name_of_board) if entry.at],
        disputes=[summary_of_dispute(game, dispute) for dispute in game.folded.disputes],
    )


def dispute_sheet(game: Game, number: int) -> str:
    board = game.heading.board
    return render(
        "dispute.html", case=case_file(game, number), board=board, board_name=name_of_board(board)
    )


def key_moments(sheet: ScoreSheet, review: Review | None) -> list[Moment]:
    """The three turns that mattered most: by chance of winning if that is known, else by points."""
    moved = (
        {t.turn: swing for t, swing in swings(review.turns, len(sheet.totals))} if review else {}
    )
    weighed = []
    for turn in sheet.turns:
        advice = review.turns[turn.turn - 1] if review else None
        slip = 0 if turn.claimed is None else abs(turn.claimed - turn.score)
        swing = moved.get(turn.turn, 0.0)
        chance = f" It adds {swing:.0%} to the chance of winning." if swing >= 0.01 else ""
        if found := [finding for finding in sheet.findings if finding.turn == turn.turn]:
            weight = (1.0 if sheet.winner_changes else 0.0) + (slip or turn.score) / 300
            weighed.append(
                (weight, Moment(turn.turn, f"{turn.player}: {found[0].code}", found[0].message))
            )
        elif advice and advice.grade in FAULTS:
            headline = f"{turn.player}'s {advice.grade} costs {points_lost(advice)}"
            weight = chance_thrown_away(advice) + advice.loss / 500
            weighed.append((weight, Moment(turn.turn, headline, advice.reason)))
        elif turn.score:
            play = f"{turn.play} [{turn.mark}]" if turn.mark else turn.play
            text = (f"{play}." if turn.working else "As written down.") + chance
            headline = f"{turn.player} scores {turn.score}"
            weighed.append((max(0, swing) + turn.score / 1000, Moment(turn.turn, headline, text)))
    return sorted(moment for _, moment in sorted(weighed, reverse=True)[:3])
