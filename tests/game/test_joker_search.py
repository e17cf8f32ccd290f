"""Tests that compare the searches for jokers' names and for an order of plays with brute force."""

import random
from itertools import product

from ginnykub.game import jokers
from ginnykub.rules import turns
from ginnykub.rules.board import STANDARD, board_from
from ginnykub.rules.house import HouseRules
from ginnykub.rules.notation import plays_from
from ginnykub.rules.plays import Play
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.reach import reaches
from ginnykub.rules.squares import ACROSS, DOWN
from ginnykub.rules.tiles import CARDS, JOKER, NAMED_JOKERS, RANKS, TILES
from tests.helpers import CASES, read

SMALL = board_from("S......./......../......../...C..../......../......../......S./........")


def line_with(chooser, tile, length):
    """Return a random meld or run that has the tile's card, and that card's index in it."""
    at = chooser.randrange(length)
    if length <= 4 and chooser.random() < 0.5:
        others = [c for c in CARDS if c.rank == tile.rank and c.suit != tile.suit]
        line = chooser.sample(others, length - 1)
        return [*line[:at], CARDS[tile.card], *line[at:]], at
    step, ace = chooser.choice((1, -1)), tile.card - tile.rank + 1
    return [CARDS[ace + (tile.rank - 1 + step * (i - at)) % 13] for i in range(length)], at


def random_play(chooser, position, unnamed):
    """Return a random play, usually through an old tile, with real records' errors and gaps."""
    if position.tiles and chooser.random() < 0.85:
        square, tile = chooser.choice(sorted(position.tiles.items(), key=lambda item: item[0]))
    else:
        starts = sorted(position.board.starts) if position.tiles else [position.board.centre]
        square, tile = chooser.choice(starts), chooser.choice(CARDS)
    direction = chooser.choice((ACROSS, DOWN))
    line, at = line_with(chooser, tile, chooser.choice((3, 3, 4)))
    start, written = square - at * direction, []
    for index, card in enumerate(line):
        there, luck = position.tiles.get(start + index * direction), chooser.random()
        if there and luck < 0.15 and 0 < index < len(line) - 1:
            continue
        if there:
            written.append((JOKER if there.joker and luck > 0.5 else there, luck > 0.3))
        elif luck < unnamed:
            written.append((chooser.choice((JOKER, TILES["*" + RANKS[card.rank - 1]])), False))
        else:
            written.append((chooser.choice(CARDS) if luck > 0.96 else card, False))
    play = Play(start, direction, *map(tuple, zip(*written, strict=True)))
    named = [NAMED_JOKERS[c.card] if chooser.random() < unnamed else c for c in line]
    return play, turns.set_up(position, [Play(start, direction, tuple(named), (True,) * len(line))])


def random_turn(seed, most_plays, unnamed):
    chooser = random.Random(seed)
    position = BoardPosition(chooser.choice((STANDARD, SMALL)), HouseRules(ace_wraps=seed % 3 == 0))
    for _ in range(chooser.randrange(3)):
        _, position = random_play(chooser, position, unnamed)
    plays, after = [], position
    for _ in range(chooser.randint(1, most_plays)):
        play, after = random_play(chooser, after, unnamed)
        plays.append(play)
    chooser.shuffle(plays)
    return position, tuple(plays)


def by_trying_all(position, plays, judged):
    weighed = [
        (*jokers._lay(position, way, judged), way) for way in product(*map(jokers._ways, plays))
    ]
    least = min(faults for faults, _, _ in weighed)
    return [(way, new) for faults, new, way in weighed if faults == least]


def is_on_the_board(position, plays):
    """Return whether the plays stay on the board, as the reader requires of a set-up."""
    return all(reach.span <= position.board.colours.keys() for reach in reaches(position, plays))


def test_jokers_get_the_names_that_trying_every_way_gives(monkeypatch):
    drawn = [random_turn(seed, 3, 0.25) for seed in range(300)]
    cases = [(*turn, True) for turn in drawn]
    cases += [(*turn, False) for turn in drawn[:100] if is_on_the_board(*turn)]
    cases = [c for c in cases if 0 < sum(len(jokers._unnamed(play)) for play in c[1]) < 3]
    quick = [jokers.namings(*case) for case in cases]
    monkeypatch.setattr(jokers, "_best_ways", by_trying_all)
    monkeypatch.setattr(jokers, "_cached_namings", jokers._cached_namings.__wrapped__)
    assert quick == [jokers.namings(*case) for case in cases]
    assert {bool(each.ambiguity) for each in quick} == {True, False}


def test_plays_get_the_order_that_trying_every_order_gives(monkeypatch):
    def laid():
        results = [turns.lay_turn(*random_turn(seed, 5, 0)) for seed in range(600)]
        return [(result, list(result.new)) for result in results]

    quick = laid()
    monkeypatch.setattr(turns, "worth_trying_first", lambda position, plays: plays)
    assert quick == laid()
    assert {bool(result.breaches) for result, _ in quick} == {True, False}


def test_a_remembered_naming_is_not_used_beside_other_cards():
    def named(setup):
        position = turns.set_up(BoardPosition(STANDARD, HouseRules()), plays_from(setup))
        (choice,) = jokers.namings(position, plays_from("K8 across *")).choices
        return [tile.text for tile in choice.jokers.values()]

    assert (named("H8 across 5H 6H 7H"), named("H8 across 5S 6S 7S")) == (["*8H"], ["*8S"])


def test_twelve_plays_with_unnamed_jokers_blame_only_the_play_that_is_wrong():
    audit = read((CASES / "slow/twelve-plays.txt").read_text()).audit
    assert "not-connected" in [finding.code for finding in audit.findings]
    assert "*2C at C1 and *3C at G1 and *AC at O13" in audit.assumed[0].text
