"""The page of one game."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.analysis.grades import FAULTS, FORCED, THRESHOLDS, UNJUDGED
from ginnykub.analysis.results import Review, TurnReview, chance_thrown_away, swings
from ginnykub.audit.detailed_view import DetailedGameView
from ginnykub.audit.score_sheet import ScoreSheet
from ginnykub.messages import FindingCode, Message, Notation, UserText
from ginnykub.reporting.boards import colours_of, highlights_of, picture_after
from ginnykub.reporting.game_figures import game_figures
from ginnykub.reporting.gaps import gaps_in
from ginnykub.reporting.headline import headline_of
from ginnykub.reporting.ledger import ledger_of
from ginnykub.reporting.link_styles import STANDALONE, LinkStyle
from ginnykub.reporting.names import labels_for
from ginnykub.reporting.pages import render
from ginnykub.reporting.review_words import points_lost

_GRADES = (*THRESHOLDS, FORCED, UNJUDGED)


class Moment(NamedTuple):
    """A turn that mattered to the result, described for a card on the game's page."""

    turn: int
    headline: str
    text: str


def game_report(
    game: DetailedGameView,
    review: Review | None,
    links: LinkStyle = STANDALONE,
    is_under_way: bool = False,
) -> str:
    """Return the HTML of a game's page, with its review if there is one.

    If `is_under_way` is true, the review is still being made and has only some of the turns.
    """
    players = game.players
    reviewed = {turn.turn: turn for turn in review.turns} if review else {}
    # In a fork, a bot plays on under the name of the person whose seat it took.
    stand_ins = [
        name
        for name, bot in zip(players, game.bots, strict=False)
        if bot and not name.startswith(bot)
    ]
    return render(
        "game.html",
        links,
        game_figures(game, review),
        game=game,
        labels=labels_for(players, 13),
        headline=headline_of(game, links.table_counts),
        stand_ins=stand_ins,
        gaps=list(gaps_in(game)),
        ledgers={name: ledger_of(game, name) for name in players},
        boards=_boards(game),
        picture_after=picture_after,
        review=None if is_under_way else review,
        is_under_way=is_under_way,
        reviewed=reviewed,
        grades={name: grade_counts(list(reviewed.values()), name) for name in players},
        moments=[] if is_under_way else key_moments(game.sheet, review),
        corrections=[entry for entry in game.history if entry.at],
    )


def grade_counts(turns: Sequence[TurnReview], player: str) -> dict[str, int]:
    """Count a player's turns by grade. `forced` and `unjudged` appear only if a turn has them."""
    counts = Counter(turn.grade for turn in turns if turn.player == player)
    return {grade: counts[grade] for grade in _GRADES if counts[grade] or grade in THRESHOLDS}


def _boards(game: DetailedGameView) -> dict[str, object] | None:
    """Return what `replay.js` needs to draw the board at any turn, or None if no tile is known."""
    if not game.setup and not any(turn.board_known for turn in game.turns[:1]):
        return None
    return {
        "colours": colours_of(game.layout),
        "setup": game.setup,
        "turns": [{"laid": turn.laid, "highlights": highlights_of(turn)} for turn in game.turns],
        "stuck": picture_after(game, len(game.turns)) if game.halted else None,
    }


def key_moments(sheet: ScoreSheet, review: Review | None) -> list[Moment]:
    """Return the three turns that mattered most, in the order in which they were played.

    Turns are ranked by their effect on the chance of winning where that is known, and otherwise by
    points.
    """
    swing_by_turn = (
        {t.turn: swing for t, swing in swings(review.turns, len(sheet.totals))} if review else {}
    )
    ranked = []
    for turn in sheet.turns:
        advice = review.turns[turn.turn - 1] if review else None
        slip = 0 if turn.claimed is None else abs(turn.claimed - turn.score)
        player, swing = UserText(turn.player), swing_by_turn.get(turn.turn, 0.0)
        chance = f" It adds {swing:.0%} to the chance of winning." if swing >= 0.01 else ""
        if found := [finding for finding in sheet.findings if finding.turn == turn.turn]:
            importance = (1.0 if sheet.winner_changes else 0.0) + (slip or turn.score) / 300
            headline = Message(player, " has ", FindingCode(found[0].code))
            ranked.append((importance, Moment(turn.turn, headline, found[0].message)))
        elif advice and advice.grade in FAULTS:
            headline = Message(player, f"'s {advice.grade} costs {points_lost(advice)}")
            importance = chance_thrown_away(advice) + advice.loss / 500
            ranked.append((importance, Moment(turn.turn, headline, advice.reason)))
        elif turn.score:
            play = Message(Notation(turn.play), f" [{turn.mark}]." if turn.mark else ".")
            text = Message("As written down." if turn.play == "?" else play, chance)
            headline = Message(player, f" scores {turn.score}")
            importance = max(0, swing) + turn.score / 1000
            ranked.append((importance, Moment(turn.turn, headline, text)))
    return sorted(moment for _, moment in sorted(ranked, reverse=True)[:3])
