"""Random corrections of a game, and merges of its copies, for the seeded property tests."""

from datetime import UTC, datetime, timedelta
from itertools import count

from ginnykub.errors import GinnykubError
from ginnykub.game import corrections, disputes, events as ev
from ginnykub.game.event_codec import events_of, turn_event
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import seal
from ginnykub.game.merge.ancestry import parting_of
from ginnykub.game.merge.merging import merge
from ginnykub.game.record import Adjustment, Ending, Record
from ginnykub.game.steps import as_one_step
from tests.helpers import NAMES, case

SIGNED = corrections.signed("West", "as agreed")
_SECONDS = count()


def signed_later(by="West", why=""):
    """Return a signature whose time is a second after that of the previous one."""
    at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=next(_SECONDS))
    return corrections.Signature(by=by, at=at.isoformat(), why=why)


def edited(record, pool, chooser):
    """Return the record as someone might edit it in an exported file."""
    heading, turns, ending = record.heading, list(record.turns), record.ending
    for _ in range(chooser.randint(0, 3)):
        at = chooser.randint(0, len(turns))
        turns[at : at + chooser.randint(0, 1)] = chooser.sample(pool, chooser.randint(0, 1))
    if chooser.random() < 0.2:
        heading = heading._replace(name=chooser.choice(["Friday", "Saturday"]))
    if chooser.random() < 0.2:
        players = chooser.choice([heading.players[::-1], ("North", "East"), ("North", "South")])
        heading = heading._replace(players=players)
    if chooser.random() < 0.2:
        ending = chooser.choice([None, Ending((None, None), (chooser.randint(1, 2), None), True)])
    adjustments = (Adjustment(0, -chooser.randint(1, 2)),) if chooser.random() < 0.2 else ()
    return Record(heading, tuple(turns), ending, adjustments)


def changed(game, pool, chooser, signed=None):
    """Return the game after one random command, which may be refused."""
    turns = game.record.turns
    number, turn = chooser.randint(1, len(turns) or 1), chooser.choice(pool)
    signed = signed or signed_later(chooser.choice(NAMES), f"reason {chooser.random()}")
    rescored = (turns or pool)[number - 1]._replace(claimed=chooser.randint(1, 3))

    def dispute():
        return disputes.find_dispute(game, chooser.randint(1, len(game.folded.disputes) or 1))

    change = chooser.choice(
        [
            lambda: [turn_event(pool[len(turns) % len(pool)])],
            lambda: corrections.amend_turn(game, number, turn, signed),
            lambda: corrections.amend_turn(game, number, rescored, signed),
            lambda: corrections.amend_turn(game, number, None, signed),
            lambda: corrections.insert_turn(game, number, turn, signed),
            lambda: corrections.amend_to(game, edited(game.record, pool, chooser), signed),
            lambda: corrections.undo(game, signed),
            lambda: corrections.undo(game, signed),
            lambda: corrections.redo(game, signed),
            lambda: [] if game.is_void else [ev.GameVoided(**signed)],
            lambda: corrections.note(game, number, f"note {chooser.randint(1, 3)}", signed),
            lambda: disputes.open_dispute(game, number, f"claim {chooser.random()}", signed),
            lambda: disputes.resolve(dispute(), "so", number, signed),
            lambda: [
                ev.DisputeResolved(dispute=dispute().seq, decision="so", by_rules=True, **signed)
            ],
            lambda: [ev.DisputeReplied(dispute=dispute().seq, text=f"no {number}", **signed)],
        ]
    )
    try:
        return corrections.apply_events(game, change())
    except GinnykubError:
        return game


def merged(ours, theirs):
    """Return our copy after a merge, and the clashes."""
    result = merge(ours, theirs, parting_of(ours, theirs), SIGNED)
    return ours.extended(as_one_step(ours.events, result.events)), result.clashes


def written(game):
    """Return a game's record. Notes and penalties come in the order in which they arrived."""
    heading, turns, ending, adjustments, _ = game.record
    return heading, [t._replace(notes=set(t.notes)) for t in turns], ending, sorted(adjustments)


def state(game):
    """Return all that two merged copies must agree on."""
    claims = sorted(
        (
            d.opened.claim,
            d.turn or 0,
            d.resolved and (d.resolved.score, d.resolved.by_rules),
            sorted(reply.text for _, reply in d.replies),
        )
        for d in game.folded.disputes
    )
    return *written(game), claims, game.result.awards, game.is_void


def a_table_game():
    """Return a game of six turns that is being recorded, and turns to change it with."""
    source = case("games/two-a.txt").record
    events = events_of(Record(source.heading, source.turns[:6]), at="2026-01-01T00:00:00+00:00")
    return GameState(events, seal(events)), source.turns
