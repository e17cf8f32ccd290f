"""The compiled search, checked against the plain one and against the games that were played."""

import random

import pytest

from ginnykub.game.record import SEAT_NAMES, UNKNOWN, Heading, Record
from ginnykub.progress import silent
from ginnykub.reconstruction import solving
from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.known import Recollection
from ginnykub.reconstruction.packed import layers, tables
from ginnykub.reconstruction.packed.tables import Tables
from ginnykub.reconstruction.puzzle import Clue, Puzzle, shapes_of
from ginnykub.reconstruction.rebuilding import reconstruct
from ginnykub.reconstruction.search import OrderSearch
from ginnykub.reconstruction.slip_kinds import SlipKind, slip_kind
from ginnykub.reconstruction.solving import STEPS
from ginnykub.reconstruction.verdict import verdict_of
from ginnykub.rules.board import STANDARD, board_from
from ginnykub.rules.house import HOUSE_RULES, house_rules
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import JOKER
from tests.helpers import TWO, read, turns_of

# One start square and no room to spread, so that the lines make loops.
CRAMPED = board_from("B..Y..R/.G...G./..Y.R../Y..C..Y/..R.Y../.G...G./R..Y..B")
EVERY_RULE = [(), *((name,) for name in HOUSE_RULES), tuple(HOUSE_RULES)]


def whole_game(players, seed, rules=(), board=STANDARD):
    heading = Heading(SEAT_NAMES[:players], board, house_rules(rules))
    *_, dealer = turns_of(heading, seed)
    return heading, dealer.judge.verdicts, dealer.position


def sheet_of(heading, verdicts, errors):
    """Return a record of the scores alone, with `errors` added to them by turn number."""
    turns = (
        v.turn._replace(action=UNKNOWN, rack=(), claimed=v.score + errors.get(v.number, 0))
        for v in verdicts
    )
    return Record(heading, tuple(turns))


def one_slip(verdicts, seed):
    chooser = random.Random(seed)
    return {chooser.choice([v.number for v in verdicts if v.score]): chooser.choice([1, 5, 10])}


def by_both_searches(monkeypatch, record, tiles, **more):
    """Return the results of the plain search and of the compiled one, with all its tables."""
    with monkeypatch.context() as patch:
        patch.setattr(solving, "_SMALL_BOARD", 1000)
        patch.setattr(solving, "_PLAIN_STEPS", 10**12)
        plain, _ = reconstruct(record, tiles, STEPS, silent, **more)
        patch.setattr(solving, "_SMALL_BOARD", -1)
        packed, _ = reconstruct(record, tiles, STEPS, silent, **more)
        tighten = Tables.tighten
        patch.setattr(Tables, "tighten", lambda self, limit: tighten(self, 10**8))
        tabled, _ = reconstruct(record, tiles, STEPS, silent, **more)
    assert packed == tabled
    return plain, packed


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_RULE * 2)))
def test_both_searches_give_one_result_on_whole_games_with_every_house_rule(
    monkeypatch, seed, rules
):
    heading, verdicts, final = whole_game(2, seed, rules)
    errors = one_slip(verdicts, seed) if seed % 5 else {}
    tiles = {s: JOKER if tile.joker and seed % 2 else tile for s, tile in final.tiles.items()}
    plain, packed = by_both_searches(monkeypatch, sheet_of(heading, verdicts, errors), tiles)
    assert plain.complete and plain == packed
    assert plain.fits or set(errors) <= set(plain.suspects)


# These games were chosen because the plain search finishes them quickly.
@pytest.mark.parametrize(
    ("players", "seed", "rules"),
    [
        (3, 7, ()),
        (4, 3, ("old-line-bonus", "high-ace", "free-swap")),
        (3, 0, ("whole-turn-bonus", "plain-starts", "ace-wraps", "going-out")),
    ],
)
def test_both_searches_find_the_same_slips_in_whole_games_of_three_and_four(
    monkeypatch, players, seed, rules
):
    heading, verdicts, final = whole_game(players, seed, rules)
    record = sheet_of(heading, verdicts, one_slip(verdicts, seed))
    plain, packed = by_both_searches(monkeypatch, record, final.tiles)
    assert plain.complete and plain.suspects and plain == packed


def test_two_stretches_of_one_line_share_a_whole_turn_bonus(monkeypatch):
    game = read(
        f"{TWO}Board: ......./R....../......./...C.../......./......./.......\n"
        "Rules: whole-turn-bonus\n"
        "North C4 across 5D 6D 7D\nSouth C2 down 5H 5S (5D)\nNorth E2 down 7H 7S (7D)\n"
        "South A2 across 3H 4H (5H); E2 across (7H) 8H 9H\nNorth D2 across 6H"
    )
    record, final = sheet_of(game.heading, game.audit.verdicts, {}), game.audit.judge.position
    plain, packed = by_both_searches(monkeypatch, record, final.tiles)
    assert plain.fits and plain == packed


@pytest.mark.parametrize("seed", range(30))
def test_both_searches_agree_on_loops_known_turns_missing_scores_and_recollections(
    monkeypatch, seed
):
    chooser = random.Random(seed)
    heading, verdicts, _ = whole_game(3, seed, chooser.choice(EVERY_RULE), CRAMPED)
    plays = [v for v in verdicts if v.new][:7]
    verdicts = verdicts[: plays[-1].number]
    errors = {v.number: 10 for v in chooser.sample(verdicts, min(len(verdicts), seed % 3))}
    turns = [
        turn._replace(
            action=v.turn.action if chooser.random() < 0.15 else UNKNOWN,
            claimed=None if chooser.random() < 0.1 else turn.claimed,
        )
        for v, turn in zip(verdicts, sheet_of(heading, verdicts, errors).turns, strict=True)
    ]
    remembered = [Recollection(frozenset(plays[-1].new), frozenset([plays[-1].number]))]
    if seed % 4 == 0 and len(plays) > 1:
        turns = [turn._replace(action=UNKNOWN) for turn in turns]
        del turns[plays[1].number - 1]
        remembered = []
    record, tiles = Record(heading, tuple(turns)), plays[-1].after.tiles
    plain, packed = by_both_searches(monkeypatch, record, tiles, recollections=remembered)
    assert plain.complete and plain == packed


@pytest.mark.parametrize(("players", "seed"), [(3, 0), (3, 1), (3, 2), (4, 0), (4, 1), (4, 2)])
def test_the_slip_of_a_larger_game_is_a_suspect_and_no_certain_turn_is_wrong(players, seed):
    heading, verdicts, final = whole_game(players, seed)
    errors = one_slip(verdicts, seed)
    found, _ = reconstruct(sheet_of(heading, verdicts, errors), final.tiles, STEPS // 5, silent)
    assert found.complete and set(errors) <= set(found.suspects) and not found.likely
    for turn, verdict in zip(found.turns, verdicts, strict=True):
        assert turn.tiles == by_name(verdict.new) or not turn.certain


def test_a_search_that_cannot_finish_gives_likely_turns_and_proves_nothing(monkeypatch):
    heading, verdicts, final = whole_game(3, 0)
    errors = one_slip(verdicts, 0)
    monkeypatch.setattr(solving, "_FULL_SHARE", 0)
    monkeypatch.setattr(solving, "_FIT_SHARE", 0)
    found, _ = reconstruct(sheet_of(heading, verdicts, errors), final.tiles, STEPS // 10, silent)
    assert set(errors) <= set(found.likely[:3])
    assert (found.complete, found.suspects) == (False, ())
    assert not any(turn.certain for turn in found.turns)
    assert "This is not proven" in " ".join(verdict_of(found))


def test_a_layer_that_does_not_fit_in_memory_proves_nothing(monkeypatch):
    heading, verdicts, final = whole_game(3, 0)
    monkeypatch.setattr(layers, "MOST_POSITIONS", 2)
    found, _ = reconstruct(sheet_of(heading, verdicts, {}), final.tiles, STEPS, silent)
    assert (found.complete, found.wrong_at_least) == (False, 0)


def test_a_section_that_does_not_fit_in_a_table_is_bounded_by_its_lines(monkeypatch):
    def orders():
        puzzle = Puzzle(final, shapes_of(final, 0), Budget(STEPS))
        return OrderSearch(
            layers.PackedLayers(puzzle, [Clue(v.score) for v in verdicts]), 1
        ).orders()

    _, verdicts, final = whole_game(3, 0)
    verdicts[-5] = verdicts[-5]._replace(score=verdicts[-5].score + 1)
    usual = orders()
    monkeypatch.setattr(tables, "_MOST_EDGES", 200)
    assert usual and orders() == usual


@pytest.mark.parametrize(
    ("play", "written", "kind"),
    [
        ("J6 down 7S 7D (7H)", 21, SlipKind.BONUS_FORGOTTEN),
        ("J6 down 7S 7D (7H)", 42, SlipKind.BONUS_AGAIN),
        ("K8 across 8H 9H", 70, SlipKind.BONUS_AGAIN),
        ("K8 down 8H 8S 8C", 24, SlipKind.LINE_LEFT_OUT),
        ("C3 across QD KD AD", 130, SlipKind.ACE_VALUE),
        ("J6 down 7S 7D (7H)", 45, SlipKind.TEN_TOO_MANY),
        ("J6 down 7S 7D (7H)", 25, SlipKind.TEN_TOO_FEW),
        ("J6 down 7S 7D (7H)", 53, SlipKind.DIGITS_SWAPPED),
        ("J6 down 7S 7D (7H)", 36, None),
    ],
)
def test_a_common_slip_is_recognised(play, written, kind):
    verdict = read(f"{TWO}North H8 across 5H 6H 7H\nSouth {play}").audit.verdicts[1]
    assert slip_kind(written, verdict.after, verdict.new) is kind


def three_turns(scores):
    """Return a sheet with these scores for turns of 50, 26 and 35, with its board and verdicts."""
    game = read(f"{TWO}North H8 across 5H 6H 7H\nSouth K8 across 8H\nNorth J6 down 7S 7D (7H)")
    verdicts = game.audit.verdicts
    errors = {v.number: score - v.score for v, score in zip(verdicts, scores, strict=True)}
    return sheet_of(game.heading, verdicts, errors), game.audit.judge.position.tiles, verdicts


def test_a_common_slip_is_listed_before_a_smaller_one_that_nobody_makes():
    record, tiles, _ = three_turns([50, 36, 45])  # each is ten too many, or they are 1 and 19 out
    found, _ = reconstruct(record, tiles, STEPS, silent)
    assert found.explanations[0].looks_like == ("ten too many", "ten too many")
    assert found.explanation_count > 1


def test_a_recollection_settles_which_turn_is_wrong():
    record, tiles, verdicts = three_turns([50, 35, 35])
    assert reconstruct(record, tiles, STEPS, silent)[0].suspects == (2, 3)
    by_south = Recollection(frozenset(verdicts[1].new), frozenset([2]))
    found, records = reconstruct(record, tiles, STEPS, silent, recollections=[by_south])
    assert found.suspects == (2,)
    assert [turn.mark for turn in records.by_explanation[0].turns] == ["inferred"] * 3
