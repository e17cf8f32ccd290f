"""What is not known of a game, in few enough words for the top of its page."""

from collections.abc import Iterator

from ginnykub.game.game import GameState
from ginnykub.game.record import UNCERTAIN
from ginnykub.messages import Message, UserText, joined


def gaps_in(game: GameState) -> Iterator[str]:
    """The one that matters most comes first."""
    audit, verdicts, result = game.audit, game.audit.verdicts, game.result
    unseen = [verdict.number for verdict in verdicts if not verdict.after]
    if audit.judge.halted:
        yield f"anything after turn {len(verdicts)}, which cannot lie on the board"
    elif not result.finished:
        yield "the last racks" if result.is_over else "the end of the game"
    elif not verdicts:
        yield "the turns, so the result is as written"
    elif result.unknown_racks:
        short = [UserText(audit.players[seat]) for seat in result.unknown_racks]
        is_all = len(short) == len(audit.players)
        some = Message("the whole last rack of ", joined(" and ", short))
        yield "the last racks in full" if is_all else some
    if result.decided_if_included:
        yield "whether the written totals have the penalties and bonuses, which decides the winner"
    if unseen:
        since = f" from turn {unseen[0]} on" if unseen[0] > 1 else ""
        how = "as written or estimated" if result.estimated_turns else "as written"
        yield f"the tiles laid{since}, so those scores are {how}"
    if any(verdict.turn.mark == UNCERTAIN for verdict in verdicts):
        yield "the order of some plays"
    if partial := [v for v in verdicts if v.after and not v.rack_is_whole]:
        yield f"what was held on {'most' if 2 * len(partial) > len(verdicts) else 'some'} turns"
