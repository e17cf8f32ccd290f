"""Dealing a stored game again from its seed, to resume it, to check its draws or to fork it."""

from ginnykub.errors import BadInputError
from ginnykub.game import events as ev
from ginnykub.game.auditor import audit_of
from ginnykub.game.box import commitment_to
from ginnykub.game.dealer import Dealer
from ginnykub.game.event_codec import rack_from
from ginnykub.game.game import GameState, dated, now
from ginnykub.game.hash_chain import Flaw
from ginnykub.game.record import Record
from ginnykub.game.secrecy import unsalted
from ginnykub.rules.flow import RACK
from ginnykub.rules.tiles import Tiles, all_tiles, in_order

_DRAWS = (ev.TilesDealt, ev.TilesDrawn)


def deal_again(game: GameState, seed: str) -> tuple[Dealer, Flaw | None]:
    """Replay a dealt game from its seed, and compare the draws with the stored ones.

    Return the dealer as it is after the last turn, and the first difference, or None.
    """
    record, keys = game.record, game.folded.keys
    deals = {seq: e for seq, e in enumerate(game.events, 1) if type(e) is ev.TilesDealt}
    copied = sum(key < min(deals, default=0) for key in keys)
    kept = {deal.seat: rack_from(deal.kept) for deal in deals.values()}
    dealer = Dealer(
        Record(record.heading, record.turns[:copied]),
        seed,
        next(iter(kept), 0),
        [kept.get(seat, ()) for seat in range(len(record.heading.players))],
    )
    if commitment_to(seed) != game.folded.start.commitment:
        return dealer, Flaw(len(game.rows), "the seed is not the one that event 1 commits to")
    for turn in record.turns[copied:]:
        dealer.repeat(turn.action)
    due = iter([event for event in dealer.events if type(event) in _DRAWS])
    for seq, event in enumerate(game.events, 1):
        if type(event) in _DRAWS and unsalted(event) != next(due, None):
            return dealer, Flaw(seq, f"event {seq} is not the draw that the seed gives")
    left = record.ending.left if record.ending else None
    if next(due, None) or left not in (None, tuple(map(in_order, dealer.racks))):
        return dealer, Flaw(len(game.rows), "the last racks are not those that the seed gives")
    return dealer, None


def fork(game: GameState, number: int, seed: str, bot: str, name: str = "") -> Dealer:
    """Start a new dealt game from the position just before turn `number` of another game.

    Tiles that are known to be on a rack stay there, and the rest are dealt from `seed`. A person
    plays the seat that is to move, and `bot` plays the others.
    """
    if game.is_secret:
        raise BadInputError("This game is still being dealt. Finish it before you fork it.")
    audit = game.audit
    audit.check_turn(number, 1, len(audit.verdicts) + 1)
    heading = audit.judge.heading
    headers = (("Fork", f"{game.id} at turn {number}"),)
    name = name or f"{game.title}, from turn {number}"
    heading = dated(heading._replace(name=name, headers=headers, notes=()))
    if heading.setup and heading.box is None:
        out = len(heading.position().tiles) + RACK * len(heading.players)
        heading = heading._replace(box=max(0, len(all_tiles(len(heading.players))) - out))
    turns = tuple(verdict.turn for verdict in audit.verdicts[: number - 1])
    judge = audit_of(Record(heading, turns)).judge
    if not judge.position or judge.halted:
        raise BadInputError(f"The board is not known at turn {number}. Fork at an earlier turn.")
    kept: list[Tiles] = list(judge.racks.known)
    first = judge.to_move or 0
    if number <= len(audit.verdicts):
        verdict = audit.verdict(number)
        first = verdict.turn.seat if number == 1 else first
        if verdict.turn.seat == first:
            kept[first] = verdict.rack
    bots = tuple("" if seat == first else bot for seat in range(len(kept)))
    dealer = Dealer(Record(heading, turns), seed, first, kept, at=now(), bots=bots)
    in_play = len(dealer.box.pile) + sum(map(len, dealer.racks))
    if in_play != (judge.racks.box or 0) + sum(judge.racks.held):
        raise BadInputError(
            f"The tiles do not add up at turn {number}, so there is no box to deal from. "
            "Correct the record, or fork at an earlier turn."
        )
    return dealer
