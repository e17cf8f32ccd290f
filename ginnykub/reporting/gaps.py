"""A short list of what is not known about a game, for the top of its page."""

from collections.abc import Iterator

from ginnykub.audit.detailed_view import DetailedGameView
from ginnykub.game.record import UNCERTAIN
from ginnykub.messages import Message, UserText, joined


def gaps_in(game: DetailedGameView) -> Iterator[str]:
    """Yield a phrase for each thing that is not known about a game, the most important first."""
    turns = game.turns
    unknown_racks = [name for name, rack in game.last_racks.items() if rack.source == "unknown"]
    if game.halted:
        yield f"anything after turn {len(turns)}, which cannot lie on the board"
    elif not game.finished:
        yield "the last racks" if game.is_over else "the end of the game"
    elif not turns:
        yield "the turns, so the result is as written"
    elif len(unknown_racks) == len(game.players):
        yield "the last racks in full"
    elif unknown_racks:
        yield Message("the whole last rack of ", joined(" and ", map(UserText, unknown_racks)))
    if game.adjustments_decide_winner:
        yield "whether the written totals have the penalties and bonuses, which decides the winner"
    if unseen := [turn.number for turn in turns if not turn.board_known]:
        since = f" from turn {unseen[0]} on" if unseen[0] > 1 else ""
        how = "as written or estimated" if any(t.is_estimate for t in turns) else "as written"
        yield f"the tiles laid{since}, so those scores are {how}"
    if any(turn.mark == UNCERTAIN for turn in turns):
        yield "the order of some plays"
    if partial := [turn for turn in turns if turn.board_known and not turn.rack_is_whole]:
        yield f"what was held on {'most' if 2 * len(partial) > len(turns) else 'some'} turns"
