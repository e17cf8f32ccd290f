"""The page of one game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ginnykub.analysis.grades import FAULTS, FORCED, THRESHOLDS, UNJUDGED
from ginnykub.analysis.results import Review, TurnReview, chance_thrown_away, swings
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.case_file import summary_of_dispute
from ginnykub.audit.describe import describe_history
from ginnykub.audit.score_sheet import ScoreSheet, score_sheet_of
from ginnykub.game.disputes import loose_ends
from ginnykub.game.game import GameState
from ginnykub.messages import FindingCode, Message, Notation, UserText
from ginnykub.reconstruction.setup_check import setup_faults_of
from ginnykub.reporting.boards import Picture, colours_of, marks_of, picture_after, stuck_tiles
from ginnykub.reporting.game_figures import game_figures
from ginnykub.reporting.gaps import gaps_in
from ginnykub.reporting.headline import headline_of
from ginnykub.reporting.ledger import ledger_of
from ginnykub.reporting.link_styles import ALONE, LinkStyle
from ginnykub.reporting.names import labels_for
from ginnykub.reporting.pages import render
from ginnykub.reporting.review_words import points_lost
from ginnykub.rules.position import by_name

_GRADES = (*THRESHOLDS, FORCED, UNJUDGED)


class Moment(NamedTuple):
    turn: int
    headline: str
    text: str


def game_report(
    game: GameState, review: Review | None, place: LinkStyle = ALONE, is_under_way: bool = False
) -> str:
    """While a review `is_under_way`, it has only some of the turns."""
    audit, sheet, players = game.audit, score_sheet_of(game), game.heading.players
    sheet = replace(sheet, assumptions=(*setup_faults_of(game.heading), *sheet.assumptions))
    bots = game.folded.start.bots  # in a fork, one plays on under a person's name
    reviewed = {turn.turn: turn for turn in review.turns} if review else {}
    disputes = [summary_of_dispute(game, dispute) for dispute in game.folded.disputes]
    return render(
        "game.html",
        place,
        game_figures(game, review),
        sheet=sheet,
        board_name=name_of_board(game.heading.board),
        heading=game.heading,
        labels=labels_for(players, 13),
        headline=headline_of(game, place.table_counts),
        hinted=game.hinted_turns,
        stand_ins=[
            n for n, bot in zip(players, bots, strict=False) if bot and not n.startswith(bot)
        ],
        gaps=list(gaps_in(game)),
        ledgers=[ledger_of(game, seat) for seat in range(len(players))],
        loose_ends=[text for _, text in loose_ends(game)],
        boards=_boards(game),
        verdicts=audit.verdicts,
        stuck=stuck_tiles(audit.verdicts[-1]) if audit.judge.halted else [],
        review=None if is_under_way else review,
        is_under_way=is_under_way,
        reviewed=reviewed,
        grades={name: grade_counts(list(reviewed.values()), name) for name in players},
        moments=[] if is_under_way else key_moments(sheet, review),
        corrections=[entry for entry in describe_history(game, 0, name_of_board) if entry.at],
        disputes=disputes,
    )


def grade_counts(turns: Sequence[TurnReview], player: str) -> dict[str, int]:
    counts = Counter(turn.grade for turn in turns if turn.player == player)
    return {grade: counts[grade] for grade in _GRADES if counts[grade] or grade in THRESHOLDS}


def _boards(game: GameState) -> Picture | None:
    """What the page's script needs to draw any turn. None if no tile is known."""
    audit = game.audit
    setup = by_name(audit.judge.heading.position().tiles)
    if not setup and not any(verdict.after for verdict in audit.verdicts[:1]):
        return None
    return {
        "colours": colours_of(game.heading.board),
        "setup": setup,
        "turns": [{"laid": by_name(v.new), "marks": marks_of(v)} for v in audit.verdicts],
        "stuck": picture_after(audit.verdicts[-1]) if audit.judge.halted else None,
    }


def key_moments(sheet: ScoreSheet, review: Review | None) -> list[Moment]:
    """The three turns that mattered most: by chance of winning if that is known, else by points."""
    moved = (
        {t.turn: swing for t, swing in swings(review.turns, len(sheet.totals))} if review else {}
    )
    weighed = []
    for turn in sheet.turns:
        advice = review.turns[turn.turn - 1] if review else None
        slip = 0 if turn.claimed is None else abs(turn.claimed - turn.score)
        player, swing = UserText(turn.player), moved.get(turn.turn, 0.0)
        chance = f" It adds {swing:.0%} to the chance of winning." if swing >= 0.01 else ""
        if found := [finding for finding in sheet.findings if finding.turn == turn.turn]:
            weight = (1.0 if sheet.winner_changes else 0.0) + (slip or turn.score) / 300
            headline = Message(player, " has ", FindingCode(found[0].code))
            weighed.append((weight, Moment(turn.turn, headline, found[0].message)))
        elif advice and advice.grade in FAULTS:
            headline = Message(player, f"'s {advice.grade} costs {points_lost(advice)}")
            weight = chance_thrown_away(advice) + advice.loss / 500
            weighed.append((weight, Moment(turn.turn, headline, advice.reason)))
        elif turn.score:
            play = Message(Notation(turn.play), f" [{turn.mark}]." if turn.mark else ".")
            text = Message("As written down." if turn.play == "?" else play, chance)
            headline = Message(player, f" scores {turn.score}")
            weighed.append((max(0, swing) + turn.score / 1000, Moment(turn.turn, headline, text)))
    return sorted(moment for _, moment in sorted(weighed, reverse=True)[:3])
