"""The extra amendments that stop a correction of turns from having unwanted side effects."""

from collections.abc import Sequence

from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature, amend_to, amend_turn
from ginnykub.game.game import GameState
from ginnykub.game.record import Ending, Record
from ginnykub.game.result import Result


def with_consequences(
    game: GameState, events: list[ev.Event], keep_total: bool, signature: Signature
) -> list[ev.Event]:
    """Return a correction's events, followed by the amendments that go with it."""
    if not events:
        return events
    events = events + _preserve_scores(game, GameState([*game.events, *events]), signature)
    after = GameState([*game.events, *events])
    ending, judge = after.record.ending, after.audit.judge
    are_scores_changed = _credits(game.record) != _credits(after.record)
    if game.result.finished and not after.result.is_over and not judge.halted:
        # A sheet of scores counts as finished without an ending. Give it one, so that it stays
        # finished once all its turns have tiles.
        ending = Ending.blank(len(game.heading.players))._replace(agreed=True)
    elif ending and not keep_total and are_scores_changed and not judge.halted:
        ending = with_adjusted_totals(ending, game.result, judge.written_totals())
    return events + amend_to(after, after.record._replace(ending=ending), signature)


def _preserve_scores(game: GameState, after: GameState, signature: Signature) -> list[ev.Event]:
    """Return amendments that preserve later scores when a correction makes a turn's tiles unknown.

    Most later turns need none, because they score the same on the tiles that are still known. Any
    other turn gets its earlier score as its written score.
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
    """Return the seat and the written score of each turn."""
    return [(turn.seat, turn.claimed) for turn in record.turns]


def with_adjusted_totals(ending: Ending, before: Result, scored: Sequence[int]) -> Ending:
    """Return the ending with its written totals changed by as much as the corrected scores.

    `scored` has the sum of each seat's corrected scores. Only a total from which the value of a
    last rack is inferred changes. If it stayed, the correction would change that value instead.
    """
    final = list(ending.final)
    for seat, value in before.racks_from_totals.items():
        final[seat] = scored[seat] - value
    return ending._replace(final=tuple(final))
