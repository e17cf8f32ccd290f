"""Every number that a reason quotes is kept as data, and is checked here by brute force."""

import random
import re
from collections import Counter
from itertools import combinations

import pytest

from ginnykub.analysis.figures import Quoted
from ginnykub.analysis.situations import situations
from ginnykub.analysis.threats import NextRack
from ginnykub.analysis.turn_review import review_turn
from ginnykub.engine.effort import EFFORTS
from ginnykub.game.record import Heading, action_from
from ginnykub.messages import Message
from ginnykub.records.formats.typed_notation import read_rack
from ginnykub.rules.house import HouseRules
from ginnykub.rules.listing import TurnOption, legal_turns
from ginnykub.rules.scoring import rack_value, score_turn, total
from ginnykub.rules.tiles import JOKER, as_held, without
from ginnykub.rules.turns import lay_turn
from tests.helpers import NAMES, OPENED, ROOT, case, read, whole_game

HASTY = EFFORTS["quick"]._replace(options=8, work=100_000, first_samples=8, luck_samples=1)
DEMO = read((ROOT / "ginnykub" / "app" / "storage" / "demo.txt").read_text(encoding="utf-8"))
KINDS = set(re.findall(r"(?m)^\| `([a-z' ]+)` \|", (ROOT / "docs" / "figures.md").read_text()))
MISSED_PLAY = "[QS QD QC 2C 4D 6S 9C 10D] swap QS QD"
TWO_JOKERS = "[8H * * 10H 3H 9H 7S QD] F8 across *3H *4H (5H)"


class Referee:
    """Works out each kind of figure for one reviewed turn, without the kernel."""

    def __init__(self, situation, turn):
        self.view, self.turn = situation.view, turn
        self.options = {option.play: option for option in turn.options}

    def option(self, play):
        action = action_from(play)
        if not action.plays:
            return TurnOption(swapped=action.tiles)
        laid = lay_turn(self.view.position, action.plays)
        return TurnOption(laid.new, total(score_turn(laid.after, laid.new, laid.lines)))

    def after(self, play):
        return self.view.position.with_tiles(self.option(play).new)

    def line(self, play):
        """Return the scores of an option's line, and the margin that its last racks add."""
        option, position, scores = self.options[play], self.view.position, []
        racks = [self.view.rack, self.view.unseen()]
        if len(self.view.rack) - len(option.tiles) < 7:  # the mover draws any last tile
            drawn = read_rack(option.line_draw)
            racks = [racks[0] + drawn, without(racks[1], drawn)]
        for step, turn in enumerate(option.line):
            if turn.play == "pass":
                scores.append(0)
                continue
            laid = lay_turn(position, action_from(turn.play).plays)
            scores.append(total(score_turn(laid.after, laid.new, laid.lines)))
            position, racks[step % 2] = (
                laid.after,
                without(racks[step % 2], as_held(laid.new.values())),
            )
        return scores, rack_value(racks[1]) - rack_value(racks[0])

    def line_gap(self, figure, part):
        (one, racks), (other, other_racks) = self.line(figure.play), self.line(figure.other)
        return sum(one[part]) - sum(other[part]) if part else racks - other_racks

    def next_racks(self, play):
        """Deal the next player's rack many times, by moving the tiles as the table would."""
        view, option, chooser = self.view, self.option(play), random.Random(1)
        held, unseen = view.held[(view.seat + 1) % len(view.held)], list(view.unseen())
        for _ in range(3000):
            chooser.shuffle(unseen)
            box = [*unseen[len(unseen) - view.box :], *option.swapped]
            chooser.shuffle(box)
            refill = max(0, 7 - (view.held[view.seat] - len(option.new) - len(option.swapped)))
            yield {*unseen[:held], *box[refill : refill + 1]}

    def check(self, figure):
        view, parts, tiles = self.view, self.turn.comparison, read_rack(figure.tiles)
        one, other = self.options.get(figure.play), self.options.get(figure.other)
        exact, near = figure.value, pytest.approx(figure.value, abs=0.11)
        match figure.kind:
            case "score":
                assert self.option(figure.play).score == exact
            case "score gap":
                assert self.option(figure.play).score - self.option(figure.other).score == exact
            case "top score after":
                turns = legal_turns(self.after(figure.play), tiles)
                assert max((turn.score for turn in turns), default=0) == exact
            case "unseen tiles":
                assert len(view.unseen()) == exact
            case "tiles that fit":
                fitting = 0
                for tile, copies in Counter(view.unseen()).items():
                    laid = (
                        as_held(t.new.values()) for t in legal_turns(view.position, (*tiles, tile))
                    )
                    fitting += copies * any(len(each) > 1 and without(each, tiles) for each in laid)
                assert fitting == exact
            case "chance of holding":
                held = [set(tiles) <= rack for rack in self.next_racks(figure.play)]
                assert sum(held) / len(held) == pytest.approx(exact, abs=0.035)
            case "chance of any":
                assert self.chance_of_any(figure) == pytest.approx(exact, abs=0.05)
            case "jokers saved":
                used = (as_held(self.option(p).new.values()) for p in (figure.other, figure.play))
                swapped = self.option(figure.other).swapped
                assert (
                    next(used).count(JOKER) + swapped.count(JOKER) - next(used).count(JOKER)
                    == exact
                )
            case "reply in line":
                assert [*self.line(figure.play)[0], 0][1] == exact
            case "own later turns":
                assert self.line_gap(figure, slice(2, None, 2)) == exact
            case "rival's turns":
                assert -self.line_gap(figure, slice(1, None, 2)) == exact
            case "last racks":
                assert self.line_gap(figure, None) == exact
            case "line gap":
                own, rival = (self.line_gap(figure, slice(at, None, 2)) for at in (0, 1))
                assert own - rival + self.line_gap(figure, None) == exact
            # The rest are the engine's estimates, which must agree with the review's other data.
            case "margin gap":
                assert one.margin - other.margin == near
            case "win chance":
                assert one.win_chance == pytest.approx(exact, abs=0.001)
            case "reply gap":
                assert parts.reply == near
            case "worth gap":
                assert parts.kept == near
            case "next score":
                assert 0 <= exact < 300
            case "better cases" | "worse cases":
                assert (view.box, 0 <= exact <= len(view.unseen())) == (1, True)
            case _:
                pytest.fail(f"There is no check for {figure}.")

    def chance_of_any(self, figure):
        allowed, denied = self.after(figure.play), self.after(figure.other)
        place = legal_turns(allowed, read_rack(figure.tiles))[0].new.keys()
        cards = sorted(set(self.view.unseen()) - {JOKER}, key=lambda tile: tile.card)
        alone = {tile: top(allowed, (tile,)).score for tile in cards}
        gaining = []
        for rack in [*combinations(cards, 1), *combinations(cards, 2)]:
            best = top(allowed, rack)
            is_needed = len(rack) == 1 or best.score > max(alone[tile] for tile in rack)
            if is_needed and best.new.keys() & place and best.score > top(denied, rack).score:
                gaining.append(set(rack))
        held = [any(each <= rack for each in gaining) for rack in self.next_racks(figure.play)]
        return sum(held) / len(held)


def top(position, rack):
    return next(iter(legal_turns(position, rack)), TurnOption())


def test_every_number_in_a_reason_is_a_figure_and_every_figure_is_true():
    games = [
        DEMO,
        *(whole_game(seed=seed) for seed in (1, 2, 3)),
        whole_game(Heading(NAMES[:2], rules=HouseRules(free_swap=True)), 4),
        whole_game(Heading(NAMES[:3]), 5),
    ]
    games += [case(f"endings/{name}.txt") for name in ("03", "06")]
    games += [read(f"{OPENED}South {turn}") for turn in (MISSED_PLAY, TWO_JOKERS)]
    checked = Counter()
    for game in games:
        for situation in situations(game.audit):
            turn = review_turn(game.heading.players, HASTY, 0, situation)
            words = "".join(part for part in Message(turn.reason).parts if type(part) is str)
            assert not re.search(r"(?<![A-Z\d])\d", words), turn.reason
            quoted = [part for part in Message(turn.reason).parts if isinstance(part, Quoted)]
            assert tuple(part.figure for part in quoted) == turn.figures
            for figure in turn.figures:
                is_slow = figure.kind in ("chance of any", "tiles that fit")
                if not is_slow or checked[figure.kind] < 4:
                    Referee(situation, turn).check(figure)
                    checked[figure.kind] += 1
    assert set(checked) == KINDS


def test_no_draw_is_counted_from_a_box_that_the_turn_empties():
    situation = list(situations(DEMO.audit))[17]
    played = TurnOption(situation.verdict.new)
    assert NextRack(situation.view, played).chance_of(read_rack("5H")) == pytest.approx(7 / 9)
