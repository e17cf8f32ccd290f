"""Writes the events of a game that the kernel played, without judging each turn again."""

from collections.abc import Mapping, Sequence
from itertools import count

from ginnykub.engine.candidates import action_for
from ginnykub.game import events as ev
from ginnykub.game.box import Box, commitment_to
from ginnykub.game.event_codec import ending_fields, events_of, turn_event
from ginnykub.game.record import Ending, Heading, Record, Turn
from ginnykub.rules.flow import RACK, ends_by_count, nobody_can_play, refill
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, all_tiles, in_order, tiles_text


def events_of_plays(
    heading: Heading, seed: str, plays: Mapping[int, TurnOption], final: Sequence[int]
) -> list[ev.Event]:
    """Return the events that the dealer would have written for a game that the kernel played.

    `plays` holds the turns that laid tiles, keyed by turn number from 0. In every other turn the
    bot could not play, and swapped its whole rack or passed. `final` is the kernel's totals, and
    `AssertionError` is raised if the events do not add up to them.
    """
    players, position = len(heading.players), heading.position()
    events = events_of(
        Record(heading), commitment=commitment_to(seed), bots=heading.players, simulated=True
    )
    box = Box(all_tiles(players), seed)
    racks = [box.draw(RACK) for _ in range(players)]
    events += [ev.TilesDealt(seat=seat, tiles=tiles_text(rack)) for seat, rack in enumerate(racks)]

    def draw(seat: int, number: int) -> None:
        if tiles := box.draw(number):
            racks[seat] += tiles
            events.append(ev.TilesDrawn(seat=seat, tiles=tiles_text(tiles)))

    totals, passes, idle, last_play = [0] * players, 0, 0, max(plays, default=-1)
    for number in count():
        seat = number % players
        draw(seat, 1)
        option = plays.get(number) or TurnOption(swapped=in_order(racks[seat]) if box.pile else ())
        turn = Turn(seat, action_for(position, option), claimed=option.score or None)
        events.append(turn_event(turn))
        if option.new:
            position = position.with_group(option.new, position.sections_beside(option.new))
        totals[seat] += option.score
        racks[seat] = option.rack_after(racks[seat])
        box.put_back(option.swapped)
        draw(seat, refill(len(racks[seat]), len(box.pile)))

        passes = 0 if option.new or option.swapped else passes + 1
        idle = 0 if option.new else idle + 1
        went_out = not box.pile and not racks[seat]
        if ends_by_count(heading.rules, players, passes, idle, went_out):
            break
        if not box.pile and number >= last_play:
            # If the kernel went on for a whole round, then everyone passed because nobody could
            # play.
            cut_short = ends_by_count(heading.rules, players, 0, idle + players - 1, out=False)
            if not cut_short or nobody_can_play(position, racks):
                break
    return [*events, _ending(seed, racks, totals, final)]


def _ending(
    seed: str, racks: Sequence[Tiles], totals: Sequence[int], final: Sequence[int]
) -> ev.GameEnded:
    """Return the event that ends the game, after checking its totals against the kernel's."""
    counted = tuple(points - rack_value(rack) for points, rack in zip(totals, racks, strict=True))
    if counted != tuple(final):
        raise AssertionError(f"the kernel's game from the seed {seed} is not the dealer's")
    ending = Ending(tuple(map(in_order, racks)), counted, agreed=False)
    return ev.GameEnded(**ending_fields(ending), seed=seed)
