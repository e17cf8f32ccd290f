"""Explaining why one turn is better than another, in figures and in sentences made from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginnykub.analysis.figures import Figure, Quoted, number, percent
from ginnykub.analysis.results import Advice, Comparison, Threat
from ginnykub.analysis.threats import main_threat
from ginnykub.engine.candidates import worth_kept
from ginnykub.engine.effort import LATE
from ginnykub.engine.estimates import Estimate
from ginnykub.engine.kernel.listing import list_legal, top_turn
from ginnykub.engine.kernel.sampling import Deals
from ginnykub.messages import Message, Notation, UserText, capitalized, filled, joined
from ginnykub.rules.board import COLOURS
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.scoring import score_turn
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import JOKER, Tile, Tiles, as_held, in_order, tiles_text, without

NOTABLE = 3  # a part of a gap that is worth fewer points than this is not mentioned
_LINE_PARTS = ("score gap", "own later turns", "rival's turns", "last racks")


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
        view, self._possible_views = deals.view, deals.completed_views
        self._view, self._better, self._worse = view, better, worse
        self._rival = UserText(players[(view.seat + 1) % len(players)])
        self._mover, self._threat = UserText(players[view.seat]), TurnOption()
        self.comparison = self._comparison()
        causes = [*self._by_points(), *self._by_reply(), *self._by_tiles_kept(), *self._by_ending()]
        rest = self.comparison.rest if self.comparison else 0
        if not causes or (self.comparison and rest >= max(NOTABLE, self.comparison.gap / 2)):
            causes.append(("follow-up", self._about_the_rest()))
        self.causes = {name: capitalized(text) for name, text in causes}

    def __str__(self) -> str:
        return joined(" ", self.causes.values())

    def causes_by_cost(self) -> tuple[str, ...]:
        """Return the names of the causes, starting with the one that explains most of the gap."""
        parts = self.comparison
        if not parts:
            return tuple(self.causes)
        costs = dict.fromkeys(("second play", "bonus missed", "lower score"), parts.now) | {
            "opening": parts.reply,
            "tiles kept": parts.kept,
            "joker": parts.kept + max(0.0, parts.rest),  # much of a joker's worth comes later
            "follow-up": parts.rest,
        }
        # Swapping, passing or playing at the wrong time explains all but the reply.
        return tuple(sorted(self.causes, key=lambda c: -costs.get(c, parts.gap - parts.reply)))

    def _comparison(self) -> Comparison | None:
        """Split the gap into parts, or return None unless both turns were estimated by playouts.

        A gap that was solved exactly is explained by its lines of play instead.
        """
        better, worse = self._better, self._worse
        if better.estimate.reply is None or worse.estimate.reply is None:
            return None
        gap = round(better.estimate.margin - worse.estimate.margin, 1)
        now = better.option.score - worse.option.score
        reply = round(worse.estimate.reply - better.estimate.reply, 1)
        view = self._view
        kept = round(worth_kept(view, better.option) - worth_kept(view, worse.option), 1)
        threat = None
        if reply >= NOTABLE and (
            found := main_threat(self._rival, self._possible_views, worse.option, better.option)
        ):
            threat, self._threat = found
        rest = round(gap - now - reply - kept, 1)
        return Comparison(
            better.advice.play, worse.advice.play, gap, now, reply, kept, rest, threat
        )

    def _gap(self, kind: str, value: float) -> Quoted:
        """Return a figure that compares the better turn with the worse one."""
        return number(kind, value, self._better.advice.play, self._worse.advice.play)

    def _after(self, option: TurnOption) -> BoardPosition:
        return self._view.position.with_tiles(option.new)

    def _by_points(self) -> Iterator[tuple[str, str]]:
        """Yield the cause, if any, that lies in the kinds of the two turns or in their scores."""
        better, worse, position = self._better.option, self._worse.option, self._view.position
        called, gain = self._better.called, better.score - worse.score
        points = self._gap("score gap", gain)
        if better.swapped:
            yield "swap", self._about_the_swap()
        elif not better.new:
            yield "timing", f"passing does better than {self._worse.called}."
        elif not worse.new:
            score = number("score", better.score, self._better.advice.play)
            yield "missed play", Message("the rack had a play that scores ", score, ".")
        elif gain > 0 and worse.new.items() < better.new.items():
            more = without(as_held(better.new.values()), as_held(worse.new.values()))
            yield (
                "second play",
                Message(called, " lays ", _tiles(more), " as well, for ", points, " more."),
            )
        elif gain > 0:
            missed = bonus_squares(position, better.new) - bonus_squares(position, worse.new)
            if missed:
                squares = _squares_text(position, missed)
                yield (
                    "bonus missed",
                    Message(f"{called} uses {squares}, and scores ", points, " more."),
                )
            else:
                yield "lower score", Message(called, " scores ", points, " more.")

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
            worse = self._worse.called
            others = number("tiles that fit", otherwise, tiles=tiles_text(other))
            return filled(
                "{text} Of the {unseen} unseen tiles, {draws} would make a play with "
                "those{versus}.",
                text=text,
                unseen=number("unseen tiles", len(unseen)),
                draws=number("tiles that fit", draws, tiles=tiles_text(kept)),
                versus=Message(", against ", others, f" with the tiles that {worse} keeps")
                if other
                else f", while {worse} keeps nothing to build on",
            )
        if len(kept) < len(other):
            return Message(
                text,
                " New tiles are likely to be more useful than ",
                _tiles(without(other, kept)),
                ".",
            )
        return text

    def _draws_that_play(self, kept: Tiles) -> int:
        """Count the unseen tiles that could be laid in one turn with some of the `kept` tiles."""
        position, copies = self._view.position, Counter(self._view.unseen())
        return sum(n for tile, n in copies.items() if _can_be_laid_with(position, tile, kept))

    def _by_reply(self) -> Iterator[tuple[str, str]]:
        """Yield a cause if the worse turn lets the next player score notably more in reply."""
        parts, better, worse = self.comparison, self._better, self._worse
        if not parts or parts.reply < NOTABLE:
            return
        averages = Message(
            self._rival,
            " averages ",
            self._gap("reply gap", parts.reply),
            " more points on the next turn.",
        )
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
        better, worse = self._better.advice.play, self._worse.advice.play
        of_any = percent("chance of any", threat.chance_of_any, worse, better, threat.tiles)
        any_tiles = Message(", or ", of_any, " counting other tiles that would gain there")
        text = (
            " Holding {tiles}, {player} could play {play} for {score}{where}. After {better}, the "
            "most that {player} could score with {tiles} is {most}."
        )
        if len(self._view.rack) == self._view.held[self._view.seat]:  # or we cannot count them
            text += (
                " Counting the unseen tiles, the chance that {player} holds {tiles} is "
                "{chance}{more}."
            )
        return filled(
            text,
            tiles=Notation(threat.tiles),
            play=Notation(threat.play),
            score=number("top score after", threat.score, worse, tiles=threat.tiles),
            where=f", using {_squares_text(after, squares)}" if squares else "",
            better=self._better.called,
            most=number("top score after", threat.otherwise, better, tiles=threat.tiles),
            player=self._rival,
            chance=percent("chance of holding", threat.chance, worse, tiles=threat.tiles),
            more=any_tiles if threat.chance_of_any >= threat.chance + 0.02 else "",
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
            gap = number("score gap", extra, worse.advice.play, better.advice.play)
            for_what = Message(" to score ", gap if extra > 0 else "no", " more, while ")
            spent = kept.count(JOKER) - other.count(JOKER)
            several = Message(self._gap("jokers saved", spent), " jokers")
            jokers, them = ("a joker", "it") if spent == 1 else (several, "them")
            keeps = f"{better.called} keeps {them}."
            yield "joker", Message(worse.called, " spends ", jokers, for_what, keeps)
        elif worth >= NOTABLE:
            more = Message(self._gap("worth gap", worth), " more points")
            text = Message(f"the tiles that {better.called} keeps are worth about ", more)
            again, otherwise = (
                top_turn(self._after(side.option), tiles) or TurnOption()
                for side, tiles in ((better, kept), (worse, other))
            )
            if again.score > otherwise.score:
                tiles = _tiles(in_order(as_held(again.new.values())))
                score = number("top score after", again.score, better.advice.play, tiles=tiles)
                text = Message(text, ": ", tiles, " could score ", score, " next turn")
            yield "tiles kept", Message(text, ".")

    def _about_the_rest(self) -> str:
        """Describe the part of the gap that no other cause accounts for."""
        called = self._better.called
        better, worse = (side.estimate.next_score for side in (self._better, self._worse))
        if better is not None and worse is not None and better - worse >= NOTABLE:
            own = number("next score", better, self._better.advice.play)
            other = number("next score", worse, self._worse.advice.play)
            averages = Message(
                "'s own next turn averages ", own, " points, instead of ", other, "."
            )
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
            allowed = number("reply in line", replies[1], worse.advice.play)
            denied = number("reply in line", replies[0], better.advice.play)
            lets = Message(case, worse.called, " lets ", self._rival, " score ", allowed, " with ")
            otherwise = Message(f"; after {better.called} the best reply scores ", denied, ".")
            yield "opening", Message(lets, Notation(lines[1][1].play), otherwise)
        sentences: list[str] = []
        if all(lines) and (sums := self._line_against_line()):
            sentences.append(Message(case, better.called, " ", sums))
        if len(gaps) > 1:
            wins, losses = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
            sentences.append(
                filled(
                    "{of} the {cases} tiles that may be in the box, {turn} ends better with {wins} "
                    "and worse with {losses}.",
                    of="Of" if sentences else "of",
                    cases=number("unseen tiles", len(gaps)),
                    turn=better.called,
                    wins=self._gap("better cases", wins),
                    losses=self._gap("worse cases", losses) if losses else "none",
                )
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
            Message("from ", self._mover, "'s later turns"): more(slice(2, None, 2)),
            Message("from ", self._rival, "'s turns"): -more(slice(1, None, 2)),
        }
        parts["from the tiles left at the end"] = gap - sum(parts.values())
        if parts["now"] == gap and not any(list(parts.values())[1:]):
            return ""
        listed = [
            Message(Quoted.of(Figure(kind, points, one.play, other.play), f"{points:+d}"), " ", how)
            for kind, (how, points) in zip(_LINE_PARTS, parts.items(), strict=True)
            if points
        ]
        gains = Message("gains ", self._gap("line gap", gap), " if both sides play perfectly: ")
        return Message(gains, joined(", ", listed), ".")


def _tiles(tiles: Tiles) -> Notation:
    return Notation(tiles_text(tiles))


def _can_be_laid_with(position: BoardPosition, tile: Tile, kept: Tiles) -> bool:
    """Return whether some turn needs this tile, and lays a kept one with it."""
    listing = list_legal(position, (*kept, tile)).laying((tile,) * (kept.count(tile) + 1), True)
    return any(len(listing.turn(row).new) > 1 for row in range(listing.total))


def _squares_text(position: BoardPosition, squares: set[Square]) -> str:
    colours = position.board.colours
    names = [f"the {COLOURS[colours[s]]} square {square_name(s)}" for s in sorted(squares)]
    return " and ".join(names)


def bonus_squares(position: BoardPosition, new: Placements) -> set[Square]:
    """Return the coloured squares whose bonuses are earned by laying the `new` tiles."""
    after = position.with_tiles(new)
    squares: set[Square] = set()
    for line in score_turn(after, new, lines_through(new, after.tiles)):
        squares.update(line.multipliers, (s for s in line.tile_bonuses if not new[s].joker))
    return squares
