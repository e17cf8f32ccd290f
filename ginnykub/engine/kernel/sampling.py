"""The Python interface for dealing the unseen tiles and for running playouts on those deals."""

from collections.abc import Sequence

import numpy as np

from ginnykub.engine.kernel import deals, playouts
from ginnykub.engine.kernel.bridge import cards_of, games_for, run, set_rack, tables_for, tree_for
from ginnykub.engine.kernel.layout import OUTCOME, TABLE, Array
from ginnykub.engine.kernel.listing import top_scores
from ginnykub.engine.kernel.playouts import Horizon
from ginnykub.engine.kernel.policies import Policy
from ginnykub.game.secrecy import SeatView, SeenTurn
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import JOKER, Tiles, as_held, without

PLAYOUT_JOKERS = 1  # the most jokers laid in one turn of a playout, as a second is rare and slow


class Deals:
    """An endless series of random deals of the unseen tiles, shared by all options of one turn.

    If the mover's rack is only partly known, `rests` can give the possible ways to complete it. The
    deals then go through them in turn. Otherwise any unknown tiles are dealt at random.
    """

    def __init__(self, view: SeatView, seed: int, rests: Sequence[Tiles] = ((),)) -> None:
        self.view, self.seed, self.work = view, seed, 0
        self.tree = tree_for(rows=1 << 17, remembered=1 << 16)
        self._rests = [cards_of(rest) for rest in rests]
        self.completed_views = [view._replace(rack=(*view.rack, *rest)) for rest in rests]
        self._evidence = list(map(_evidence_of, self.completed_views))
        self._made: Array = np.zeros((0, len(view.unseen())), np.int8)

    def first(self, count: int) -> Array:
        """Return the first `count` deals, one in each row, making more if they are needed."""
        ways, (made, width) = len(self._rests), self._made.shape
        if (rounds := -((made - count) // ways)) > 0:
            more = np.empty((rounds, ways, width), np.int8)
            other_racks = sum(self.view.held) - self.view.held[self.view.seat]
            for way, (rest, evidence) in enumerate(zip(self._rests, self._evidence, strict=True)):
                some = np.empty((rounds, width - len(rest)), np.int8)
                _, search = run(deals.deal_unseen, evidence, self.seed + made + way * rounds, some)
                self.work += int(search["work"])
                own = np.tile(rest, (rounds, 1))
                more[:, way] = np.hstack([some[:, :other_racks], own, some[:, other_racks:]])
            self._made = np.vstack([self._made, more.reshape(rounds * ways, width)])
        return self._made[:count]


def _evidence_of(view: SeatView) -> deals.Evidence:
    """Convert what the mover has seen into the arrays from which the kernel makes deals."""
    players, unseen = len(view.totals), view.unseen()
    others = without(unseen, without(view.returned, view.rack))
    returned = cards_of(without(unseen, others)) | deals.RETURNED
    tiles = np.concatenate([cards_of(others), returned])
    turns = [turn for turn in view.since if sum(view.held) - len(view.rack) <= len(unseen)]
    clues, tables = np.zeros(len(turns), deals.CLUE), np.empty(len(turns), TABLE)
    for index, turn in enumerate(turns):
        _fill_clue(clues[index], view, turn)
        tables[index] = tables_for(turn.before)[0]
    return deals.Evidence(tiles, clues, tables, players, view.box, np.empty_like(tiles))


def _fill_clue(clue: Array, view: SeatView, turn: SeenTurn) -> None:
    """Fill a CLUE record from another seat's latest turn."""
    laid, players = as_held(turn.new.values())[:FULL_RACK], len(view.totals)
    before_it = range(1, (turn.seat - view.seat) % players)
    clue["first"] = sum(view.held[(view.seat + step) % players] for step in before_it)
    clue["kept"] = max(0, min(view.held[turn.seat], FULL_RACK - len(laid) - turn.swapped))
    clue["others"] = FULL_RACK if turn.swapped else clue["kept"]
    clue["rack"][: len(laid)] = cards_of(laid)
    clue["laid"], clue["jokers"] = len(laid), laid.count(JOKER)
    if laid:
        clue["is_informative"] = clue["kept"] and clue["jokers"] <= PLAYOUT_JOKERS
        clue["top_score"] = top_scores(turn.before, cards_of(laid)[None])[0]
    else:
        clue["is_informative"] = not view.position.rules.free_swap


class Playouts:
    """Simulated continuations of the game after one option.

    `policies` has one policy for each seat. By default they are all `Policy.CAREFUL`.
    """

    def __init__(
        self, dealt: Deals, option: TurnOption, policies: Sequence[Policy] | None = None
    ) -> None:
        view, self._deals = dealt.view, dealt
        players, kept = len(view.totals), option.rack_after(view.rack)
        games = games_for(players, count=2)
        game = games[0]
        game["seat"] = game["from_bottom"] = view.seat
        game["passes"] = view.passes
        game["idle"] = view.idle
        game["most_jokers"] = PLAYOUT_JOKERS
        game["policies"][:players] = Policy.CAREFUL if policies is None else policies
        game["totals"][:players] = view.totals
        game["totals"][view.seat] += option.score
        set_rack(game, view.seat, kept)
        held = np.array(view.held, np.int64)
        held[view.seat] -= len(view.rack) - len(kept)
        self._start = playouts.PlayoutStart(
            tables=tables_for(view.position.with_tiles(option.new), spares=1),
            games=games,
            held=held,
            box=view.box,
            played=bool(option.new),
            swapped=cards_of(option.swapped),
        )

    def sample(self, numbers: range, horizon: Horizon) -> tuple[Array, int]:
        """Play out the deals with these numbers. Return an OUTCOME for each, and the work spent."""
        dealt, outcomes = self._deals, np.zeros(len(numbers), OUTCOME)
        _, search = run(
            playouts.play_out,
            dealt.tree,
            self._start,
            deals=dealt.first(numbers.stop)[numbers.start :],
            seed=~dealt.seed + numbers.start,
            horizon=horizon,
            outcomes=outcomes,
        )
        return outcomes, int(search["work"])
