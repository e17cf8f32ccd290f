"""What is not known of a game, in few enough words for the top of its page."""

from collections.abc import Iterator

from ginnykub.audit.score_sheet import is_winner_in_doubt
from ginnykub.game.auditor import Audit
from ginnykub.game.record import UNCERTAIN


def gaps_in(audit: Audit) -> Iterator[str]:
    """The one that matters most comes first."""
    verdicts, result = audit.verdicts, audit.result
    unseen = [verdict.number for verdict in verdicts if not verdict.after]
    is_box_empty = audit.judge.racks.box == 0
    if audit.judge.halted:
        yield f"anything after turn {len(verdicts)}, which cannot lie on the board"
    elif not result.finished:
        yield "the last racks, if the game is over" if is_box_empty else "the end of the game"
    elif not verdicts:
        yield "the turns, so the result is as written"
    elif result.racks_unknown:
        short = [audit.players[seat] for seat in result.unknown_racks]
        is_all = len(short) == len(audit.players)
        yield (
            "the last racks in full" if is_all else f"the whole last rack of {' and '.join(short)}"
        )
    if is_winner_in_doubt(audit):
        yield "whether the written totals have the penalties and bonuses, which decides the winner"
    if unseen:
        since = f" from turn {unseen[0]} on" if unseen[0] > 1 else ""
        yield f"the tiles laid{since}, so those scores are as written"
    if any(verdict.turn.mark == UNCERTAIN for verdict in verdicts):
        yield "the order of some plays"
    if partial := [v for v in verdicts if v.after and not v.rack_is_whole]:
        yield f"what was held on {'most' if 2 * len(partial) > len(verdicts) else 'some'} turns"
