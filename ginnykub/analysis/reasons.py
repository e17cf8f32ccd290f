"""Explaining why one turn is better than another, in figures and in sentences made from them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ginnykub.analysis.results import Advice, Comparison, Threat
from ginnykub.analysis.threats import main_threat
from ginnykub.engine.candidates import Worth
from ginnykub.engine.effort import LATE
from ginnykub.engine.estimates import Estimate
from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.listing import top_scores, top_turn
from ginnykub.engine.kernel.sampling import Deals
from ginnykub.messages import Message, Notation, UserText, capitalized, filled, joined
from ginnykub.rules.board import COLOURS
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.scoring import score_turn
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import JOKER, Tiles, as_held, in_order, tiles_text, without

NOTABLE = 3  # a part of a gap that is worth fewer points than this is not mentioned


class ComparedTurn(NamedTuple):
    """One of two turns that are compared."""

    estimate: Estimate
    advice: Advice
    called: str  # the phrase that names it in a sentence, such as "the turn played"

    @property
    def option(self) -> TurnOption:
        return self.estimate.option


class GapExplanation:
    """An explanation of the gap in final margin between a better turn and a worse one.

    `causes` maps the name of each cause, such as "joker", to a sentence about it. `comparison`
    splits the gap into parts, where that can be done.
    """

    def __init__(
        self, players: Sequence[str], deals: Deals, better: ComparedTurn, worse: ComparedTurn
    ) -> None:
        self._view, self._better, self._worse = deals.view, better, worse
        self._rival = UserText(players[(deals.view.seat + 1) % len(players)])
        self._mover, self._threat = UserText(players[deals.view.seat]), TurnOption()
        self.comparison = self._comparison(deals)
        causes = [*self._by_points(), *self._by_reply(), *self._by_tiles_kept(), *self._by_ending()]
        rest = self.comparison.rest if self.comparison else 0
        if not causes or (self.comparison and rest >= max(NOTABLE, self.comparison.gap / 2)):
            causes.append(("follow-up", self._about_the_rest()))
        self.causes = {name: capitalized(text) for name, text in causes}

    def __str__(self) -> str:
        return joined(" ", self.causes.values())

    def _comparison(self, deals: Deals) -> Comparison | None:
        """Split the gap into parts, or return None unless both turns were estimated by playouts.

        A gap that was solved exactly is explained by its lines of play instead.
        """
        better, worse = self._better, self._worse
        if better.estimate.reply is None or worse.estimate.reply is None:
            return None
        gap = round(better.estimate.margin - worse.estimate.margin, 1)
        now = better.option.score - worse.option.score
        reply = round(worse.estimate.reply - better.estimate.reply, 1)
        kept = round(self._worth_kept(better.option) - self._worth_kept(worse.option), 1)
        threat = None
        if reply >= NOTABLE and (
            found := main_threat(self._rival, deals, worse.option, better.option)
        ):
            threat, self._threat = found
        rest = round(gap - now - reply - kept, 1)
        return Comparison(
            better.advice.play, worse.advice.play, gap, now, reply, kept, rest, threat
        )

    def _worth_kept(self, option: TurnOption) -> float:
        """Return how much more the tiles that an option keeps are worth than a whole new rack.

        They are valued on the board as the option leaves it.
        """
        view = self._view
        after = view._replace(position=self._after(option), rack=option.rack_after(view.rack))
        worth = Worth(after)
        table = worth.after_swap if option.swapped else worth.after_play
        return float(table[-1] - table[0])

    def _after(self, option: TurnOption) -> BoardPosition:
        return self._view.position.with_tiles(option.new)

    def _by_points(self) -> Iterator[tuple[str, str]]:
        """Yield the cause, if any, that lies in the kinds of the two turns or in their scores."""
        better, worse, position = self._better.option, self._worse.option, self._view.position
        called, gain = self._better.called, better.score - worse.score
        if better.swapped:
            yield "swap", self._about_the_swap()
        elif not better.new:
            yield "timing", f"passing does better than {self._worse.called}."
        elif not worse.new:
            yield "missed play", f"a play for {better.score} was on the rack."
        elif gain > 0 and worse.new.items() < better.new.items():
            more = without(as_held(better.new.values()), as_held(worse.new.values()))
            yield (
                "second play",
                Message(called, " lays ", _tiles(more), f" as well, for {gain} more."),
            )
        elif gain > 0:
            missed = bonus_squares(position, better.new) - bonus_squares(position, worse.new)
            if missed:
                squares = _squares_text(position, missed)
                yield "bonus missed", f"{called} uses {squares}, and scores {gain} more."
            else:
                yield "lower score", f"{called} scores {gain} more."

    def _about_the_swap(self) -> str:
        view, unseen = self._view, self._view.unseen()
        kept, other = (
            in_order(s.option.rack_after(view.rack)) for s in (self._better, self._worse)
        )
        text = Message(
            self._better.called, " is a swap that keeps ", _tiles(kept) or "nothing", "."
        )
        if not self._worse.option.swapped:
            return text
        draws, otherwise = map(self._draws_that_play, (kept, other))
        if draws > otherwise:
            plays = f" Any one of {draws} of the {len(unseen)} unseen tiles makes a play with those"
            if not other:
                return Message(
                    text, plays, f", while {self._worse.called} keeps nothing to build on."
                )
            return Message(
                text, plays, f", and of {otherwise} with what {self._worse.called} keeps."
            )
        if len(kept) < len(other):
            return Message(
                text, " Fresh tiles promise more than ", _tiles(without(other, kept)), "."
            )
        return text

    def _draws_that_play(self, kept: Tiles) -> int:
        """Count the unseen tiles that would give a legal play if added to the `kept` tiles."""
        racks = np.array([cards_of((*kept, tile)) for tile in self._view.unseen()], np.int8)
        scores = top_scores(self._view.position, racks.reshape(-1, len(kept) + 1))
        return int(np.count_nonzero(scores))

    def _by_reply(self) -> Iterator[tuple[str, str]]:
        """Yield a cause if the worse turn lets the next player score notably more in reply."""
        parts, better, worse = self.comparison, self._better, self._worse
        if not parts or parts.reply < NOTABLE:
            return
        averages = Message(self._rival, f" averages {parts.reply:.0f} more in reply.")
        if worse.option.swapped and better.option.swapped:
            returns = Message(worse.called, " returns tiles that ", self._rival, " can use: ")
            yield "opening", Message(returns, averages)
            return
        text = Message(f"after {worse.called}, ", averages)
        yield "opening", Message(text, self._about(parts.threat)) if parts.threat else text

    def _about(self, threat: Threat) -> Message:
        """Describe a threat's play and score, and the chance that the player has its tiles."""
        after = self._after(self._worse.option)
        squares = bonus_squares(after, self._threat.new)
        any_tiles = f", and {_percent(threat.chance_of_any)} for any tiles that gain there"
        return filled(
            " With {tiles}, {play} would score {score}{where}; after {better} the most is {most}. "
            "The chance that {player} holds {tiles} is {chance}{any_tiles}.",
            tiles=Notation(threat.tiles),
            play=Notation(threat.play),
            score=threat.score,
            where=f", using {_squares_text(after, squares)}" if squares else "",
            better=self._better.called,
            most=threat.otherwise,
            player=self._rival,
            chance=_percent(threat.chance),
            any_tiles=any_tiles if threat.chance_of_any >= threat.chance + 0.01 else "",
        )

    def _by_tiles_kept(self) -> Iterator[tuple[str, str]]:
        """Yield a cause if the better turn keeps a joker, or other tiles that are worth more."""
        better, worse, rack = self._better, self._worse, self._view.rack
        kept, other = better.option.rack_after(rack), worse.option.rack_after(rack)
        worth = self.comparison.kept if self.comparison else 0
        if better.option.swapped:
            return
        if kept.count(JOKER) > other.count(JOKER):
            extra = worse.option.score - better.option.score
            for_what = f"{extra} more" if extra > 0 else "nothing more"
            spent = kept.count(JOKER) - other.count(JOKER)
            jokers, them = ("a joker", "it") if spent == 1 else (f"{spent} jokers", "them")
            yield (
                "joker",
                f"{worse.called} spends {jokers} for {for_what}; {better.called} keeps {them}.",
            )
        elif worth >= NOTABLE:
            text: str = f"the tiles that {better.called} keeps are worth about {worth:.0f} more"
            again, otherwise = (
                top_turn(self._after(side.option), tiles) or TurnOption()
                for side, tiles in ((better, kept), (worse, other))
            )
            if again.score > otherwise.score:
                tiles = _tiles(in_order(as_held(again.new.values())))
                text = Message(text, ": ", tiles, f" could score {again.score} next turn")
            yield "tiles kept", Message(text, ".")

    def _about_the_rest(self) -> str:
        """Describe the part of the gap that no other cause accounts for."""
        called = self._better.called
        better, worse = (side.estimate.next_score for side in (self._better, self._worse))
        if better is not None and worse is not None and better - worse >= NOTABLE:
            averages = f"'s own next turn averages {better:.0f}, against {worse:.0f}."
            return Message(f"after {called}, ", self._mover, averages)
        if self._view.box < LATE:
            return f"{called} does better when the last tiles are played out."
        return f"{called} leaves more to gain in the turns that follow."

    def _by_ending(self) -> Iterator[tuple[str, str]]:
        """Yield the causes that the lines of best play show, if both turns were solved exactly."""
        better, worse = self._better, self._worse
        gaps = [a - b for a, b in zip(better.estimate.cases, worse.estimate.cases, strict=False)]
        if not gaps:
            return
        lines = better.advice.line, worse.advice.line
        replies = [line[1].score if len(line) > 1 else 0 for line in lines]
        last_tile = Notation(better.advice.line_draw)
        case = Message("if the last tile is ", last_tile, ", ") if len(gaps) > 1 else ""
        if all(lines) and replies[1] - replies[0] >= NOTABLE:
            lets = Message(case, worse.called, " lets ", self._rival, f" score {replies[1]} with ")
            otherwise = f"; after {better.called} the best reply scores {replies[0]}."
            yield "opening", Message(lets, Notation(lines[1][1].play), otherwise)
        sentences: list[str] = []
        if all(lines) and (sums := self._line_against_line()):
            sentences.append(Message(case, better.called, " ", sums))
        if len(gaps) > 1:
            wins, losses = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
            sentences.append(
                f"{'Of' if sentences else 'of'} the {len(gaps)} tiles that may be in the box, "
                f"{better.called} ends better with {wins} and worse with {losses or 'none'}."
            )
        if sentences:
            yield "follow-up", joined(" ", sentences)

    def _line_against_line(self) -> str:
        """Describe the gap between the two lines of best play, in parts that add up to it.

        Return an empty string if the whole gap is in the score of the first turn.
        """
        one, other = self._better.advice, self._worse.advice

        def more(turns: slice) -> int:
            return sum(t.score for t in one.line[turns]) - sum(t.score for t in other.line[turns])

        gap = (one.line_margin or 0) - (other.line_margin or 0)
        parts = {
            "now": more(slice(1)),
            Message("by ", self._mover, "'s later turns"): more(slice(2, None, 2)),
            Message("by ", self._rival, "'s turns"): -more(slice(1, None, 2)),
        }
        parts["by the last racks"] = gap - sum(parts.values())
        if parts["now"] == gap and not any(list(parts.values())[1:]):
            return ""
        listed = [Message(f"{points:+d} ", how) for how, points in parts.items() if points]
        return Message(f"gains {gap} with best play: ", joined(", ", listed), ".")


def _tiles(tiles: Tiles) -> Notation:
    return Notation(tiles_text(tiles))


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else f"{chance:.0%}"


def _squares_text(position: BoardPosition, squares: set[Square]) -> str:
    colours = position.board.colours
    names = [f"the {COLOURS[colours[s]]} square {square_name(s)}" for s in sorted(squares)]
    return " and ".join(names)


def bonus_squares(position: BoardPosition, new: Placements) -> set[Square]:
    """Return the coloured squares whose bonuses are earned by laying the `new` tiles."""
    after = position.with_tiles(new)
    squares: set[Square] = set()
    for line in score_turn(after, new, lines_through(new, after.tiles)):
        squares.update(line.tile_bonuses, line.multipliers)
    return squares
