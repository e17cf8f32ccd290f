"""Further amendments that keep a correction of some turns from changing what it should not."""

from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature, amend_to, amend_turn
from ginnykub.game.game import GameState
from ginnykub.game.record import Ending, Record


def with_consequences(
    game: GameState, events: list[ev.Event], keep_total: bool, signature: Signature
) -> list[ev.Event]:
    """Return a correction's events, followed by the amendments that go with it."""
    if not events:
        return events
    events = events + _kept_scores(game, GameState([*game.events, *events]), signature)
    after = GameState([*game.events, *events])
    ending = after.record.ending
    if game.result.finished and not after.result.is_over and not after.audit.judge.halted:
        # A sheet is finished because it has only scores, and stays so once they all have tiles.
        ending = Ending.blank(len(game.heading.players))._replace(agreed=True)
    elif ending and not keep_total and _credits(game.record) != _credits(after.record):
        ending = _with_totals_following(game, after, ending)
    return events + amend_to(after, after.record._replace(ending=ending), signature)


def _kept_scores(game: GameState, after: GameState, signature: Signature) -> list[ev.Event]:
    """When a turn's tiles become unknown, the turns after it keep the scores that they had.

    Nearly all of them do so by themselves, as they are scored on the tiles that are known. For any
    other, its score is written down.
    """
    judged = dict(zip(game.folded.keys, game.audit.verdicts, strict=False))
    events = []
    for key, now in zip(after.folded.keys, after.audit.verdicts, strict=False):
        was = judged.get(key)
        has_lost_its_board = was and was.after and not now.before
        if was and has_lost_its_board and now.score != was.score:
            turn = after.record.turns[now.number - 1]._replace(claimed=was.score)
            events += amend_turn(after, now.number, turn, signature)
    return events


def _credits(record: Record) -> list[tuple[int, int | None]]:
    """Return who is credited with each turn, and with what written score."""
    return [(turn.seat, turn.claimed) for turn in record.turns]


def _with_totals_following(game: GameState, after: GameState, ending: Ending) -> Ending:
    """Move each written total from which a last rack is worked out, so that the rack stays.

    Otherwise the correction would change the value of that rack and leave the total as it was.
    """
    if after.audit.judge.halted:
        return ending
    final, scored = list(ending.final), after.audit.judge.written_totals()
    for seat, value in game.result.racks_from_totals.items():
        final[seat] = scored[seat] - value
    return ending._replace(final=tuple(final))
