import random
import subprocess
import sys
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from numba.core import event

import ginnykub
from ginnykub.game.record import UNKNOWN, Heading, Record
from ginnykub.progress import silent
from ginnykub.reconstruction import solving
from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.packed import layers
from ginnykub.reconstruction.puzzle import Puzzle, shapes_of
from ginnykub.reconstruction.rebuilding import reconstruct
from ginnykub.reconstruction.solving import STEPS
from ginnykub.reconstruction.verdict import verdict_of
from ginnykub.rules.notation import plays_for
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import by_name
from ginnykub.rules.scoring import score_turn, total
from ginnykub.rules.squares import square_from
from tests.helpers import ROOT, TWO, case, headings, read, seeds, turns_of

BOARD = "H8 across 5H 6H 7H 8H 9H\nJ6 down 7S 7D 7H\nL8 down 9H * 9S\nL10 across 9S 10S JS"


def played(heading, seed, plays):
    """Return the verdicts and the last position of a random game with up to so many plays."""
    for dealer in turns_of(heading, seed):
        if sum(bool(verdict.new) for verdict in dealer.judge.verdicts) == plays:
            break
    return dealer.judge.verdicts, dealer.position


@settings(max_examples=60)
@given(headings, seeds)
def test_the_true_order_is_among_the_best_and_no_certain_turn_is_wrong(heading, seed):
    chooser = random.Random(seed)
    verdicts, final = played(heading, seed, chooser.randint(3, 12))
    slips = chooser.sample(verdicts, min(len(verdicts), chooser.choice([0, 1, 1, 2])))
    turns = [
        verdict.turn._replace(
            action=verdict.turn.action if chooser.random() < 0.2 else UNKNOWN,
            rack=verdict.turn.rack if chooser.random() < 0.1 else (),
            claimed=verdict.score + (chooser.choice([1, 2, 10]) if verdict in slips else 0),
        )
        for verdict in verdicts
    ]
    found, _ = reconstruct(Record(heading, tuple(turns)), final.tiles, STEPS, silent)
    assert found.wrong_at_least <= len(slips)
    if found.wrong_at_least == len(slips) and found.complete:
        assert {verdict.number for verdict in slips} <= set(found.suspects)
        for turn, verdict in zip(found.turns, verdicts, strict=True):
            assert turn.tiles == by_name(verdict.new) or not turn.certain
    assert found.fits or slips


@settings(max_examples=15)
@given(headings, seeds)
def test_a_whole_true_sheet_is_never_said_to_have_a_wrong_score(heading, seed):
    verdicts, final = played(heading, seed, plays=None)
    turns = [v.turn._replace(action=UNKNOWN, rack=(), claimed=v.score) for v in verdicts]
    found, _ = reconstruct(Record(heading, tuple(turns)), final.tiles, STEPS // 50, silent)
    assert (found.wrong_at_least, found.fits or not found.complete) == (0, True)
    for turn, verdict in zip(found.turns, verdicts, strict=False):
        assert turn.tiles == by_name(verdict.new) or not turn.certain


@settings(max_examples=40)
@given(headings, seeds)
def test_the_turns_of_a_section_are_those_that_the_referee_allows_either_way(heading, seed):
    verdicts, final = played(heading, seed, 6)
    puzzle = Puzzle(final, shapes_of(final, 0), Budget(STEPS))
    for before in [verdict.before for verdict in verdicts if verdict.new and verdict.before.tiles]:
        for section in puzzle.sections:
            part = puzzle.grid.mask(before.tiles) & section.mask
            listed = section.list_turns(part, forward=True)
            found = {tiles: score for score, turns in listed.items() for _, tiles in turns}
            free = puzzle.grid.squares(section.mask ^ part)
            if len(free) <= 8:
                assert found == by_the_referee(before, final, free, puzzle.grid)
            for tiles, score in list(found.items())[:5]:
                back = section.list_turns(part | tiles, forward=False, most=score)
                assert tiles in [laid for _, laid in back[score]]
                bounded = section.list_turns(part, forward=True, most=score)
                assert set(bounded[score]) == set(listed[score])


def test_an_illegal_pair_that_stood_can_be_lengthened(rebuilt):
    turns = ["H8 across 5H 6H 7H", "J7 down 7D", 35, 35]
    board = "H8 across 5H 6H 7H 8H 9H\nJ6 down 7S 7D 7H"
    assert rebuilt(turns, "--json", board=board, status=0).json["turns"][2]["tiles"]


def test_a_long_search_loads_the_kernel_and_says_so_if_it_compiles(rebuilt, monkeypatch):
    def compiling_step(*arguments):
        with event.trigger_event("numba:compile"):
            return take_step(*arguments)

    without_kernel = rebuilt([50, 35, 53, 65])
    assert "Compiling" not in without_kernel.err
    take_step = layers.take_step
    monkeypatch.setattr(layers, "take_step", compiling_step)
    monkeypatch.setattr(solving, "_PLAIN_STEPS", 0)
    with_kernel = rebuilt([50, 35, 53, 65])
    assert with_kernel.out == without_kernel.out
    assert "Compiling the search" in with_kernel.err


def test_a_short_search_does_not_load_numba():
    Path("sheet.txt").write_text(TWO + "North ? = 50")
    Path("board.txt").write_text("H8 across 5H 6H 7H")
    program = (
        "import pathlib, sys, ginnykub; "
        "game = ginnykub.parse_record(pathlib.Path('sheet.txt').read_text()); "
        "print(game.reconstruct(pathlib.Path('board.txt')).fits, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "True",
        "False",
    ]


def by_the_referee(before, final, free, grid):
    scores = {}
    for squares in (some for size in range(1, 9) for some in combinations(free, size)):
        new = {square: final.tiles[square] for square in squares}
        try:
            plays_for(before, new)
        except ValueError:
            continue
        after = before.with_tiles(new)
        scores[grid.mask(new)] = total(score_turn(after, new, lines_through(new, after.tiles)))
    return scores


@pytest.fixture
def rebuilt(run):
    def rebuilt(scores, *words, board=BOARD, status=1):
        turns = [
            f"{('North', 'South')[at % 2]} {turn if isinstance(turn, str) else f'? = {turn}'}"
            for at, turn in enumerate(scores)
        ]
        Path("sheet.txt").write_text(TWO + "\n".join(turns))
        Path("board.txt").write_text(board)
        return run("reconstruct", "sheet.txt", "--tiles", "board.txt", *words, status=status)

    return rebuilt


def test_a_fit_is_said_plainly_and_is_no_proof(rebuilt):
    said = rebuilt([50, 35, 35, 65], status=0).out
    assert "Every score fits the board.\nThat does not prove" in said
    assert "2 of the 4 plays are certain" in said and "tiles not certain: the player may" in said


def test_a_wrong_score_is_named_with_its_working_and_its_effect_on_the_winner(rebuilt):
    said = rebuilt([50, 35, 53, 65]).out
    assert "Turn 3, North: H8 across (5H 6H 7H) 8H 9H scores 35, not 53." in said
    assert "5 + 6 + 7 + 8 + 9 = 35" in said
    assert "it is the score of turn 3.\nCorrecting the sheet changes the winner." in said


def test_a_sheet_that_fits_a_house_rule_is_stored_only_under_that_rule(rebuilt, log):
    said = rebuilt([50, 35, 70, 65]).out
    assert "with the house rule old-line-bonus" in said and "not a sign of cheating" in said
    assert "--rules" in rebuilt([50, 35, 70, 65], "--store", status=2).err
    rebuilt([50, 35, 70, 65], "--store", "--rules", "old-line-bonus", status=0)
    assert log.game("last").audit.findings == ()


def test_a_turn_left_off_the_sheet_is_found(rebuilt):
    (missing,) = rebuilt([50, 35, 35], "--json").json["missing_turns"][-1:]
    assert (missing["after_turn"], missing["score"]) == (3, 65)


def test_known_turns_are_kept_before_and_after_unknown_ones(rebuilt):
    found = rebuilt(["H8 across 5H 6H 7H", 35, "K8 across 8H 9H = 35", 65], "--json", status=0).json
    assert [turn["play"] for turn in found["turns"]][1:3] == [
        "J6 down 7S 7D (7H)",
        "K8 across 8H 9H",
    ]
    assert "has 4H at G8" in rebuilt(["G8 across 4H 5H 6H", 35], status=2).err
    assert "no turn of the record lays" in rebuilt(["H8 across 5H 6H 7H"], status=2).err


def test_a_mistyped_board_gets_its_square_and_a_fix(rebuilt):
    said = rebuilt([50, 35, 35, 65], board=BOARD.replace("6H", "6D"), status=2).err
    assert ("I8" in said, "Likely fix" in said, "6H" in said) == (True, True, True)


def test_a_board_that_needs_ace_wraps_is_another_reading(rebuilt):
    found = rebuilt([30], "--json", board="H8 across KH AH 2H").json
    assert (found["fits"], found["rules_that_fit"]) == (False, ["ace-wraps"])


def test_a_search_that_stops_short_says_so_and_accuses_nobody(rebuilt):
    found = rebuilt([50, 35, 53, 65], "--json", "--budget", 0.000001).json
    assert (found["complete"], found["suspects"]) == (False, [])
    assert "reached its limit" in " ".join(found["verdict"])


def test_storing_amends_the_sheet_marks_each_turn_and_can_be_repeated_and_undone(rebuilt, run, log):
    marks = ["inferred", "uncertain", "uncertain", "inferred"]  # two turns score 35
    for _ in range(2):
        rebuilt([50, 35, 53, 65], "--store")
    game = log.game("last")
    assert ([turn.mark for turn in game.record.turns], len(game.events)) == (marks, 9)
    assert [(f.turn, f.code) for f in game.audit.findings] == [(3, "wrong-score")]
    run("undo", "last")
    assert [turn.action for turn in log.game("last").record.turns] == [UNKNOWN] * 4
    run("reconstruct", "last", "--tiles", "board.txt", "--new", status=1)
    assert len(log.games()) == 2


def test_an_edited_sheet_is_refused_before_its_stored_game_is_changed(run, log):
    sheet, board = example()
    Path("sheet.csv").write_text(sheet)
    words = ("reconstruct", "sheet.csv", "--tiles", board, "--store")
    run(*words, status=1)
    receipt = log.game("last").receipt
    *rows, total_row = sheet.splitlines()
    label, north, south = total_row.split(",")
    Path("sheet.csv").write_text("\n".join([*rows, f"{label},{int(north) - 1},{south}"]))
    assert "the two now differ" in run(*words, status=2).err
    assert [log.game(each.id).receipt for each in log.games()] == [receipt]


@cache
def example():
    return (ROOT / "replays/paper-sheet.csv").read_text(), ROOT / "replays/paper-board.txt"


def test_the_tiles_off_the_board_are_checked_against_the_last_racks():
    sheet, board = example()
    assert (
        ginnykub.parse_record(sheet)
        .reconstruct(board)
        .notices[-1]
        .endswith("which matches the last racks.")
    )
    *rows, total_row = sheet.splitlines()
    label, north, south = total_row.split(",")
    changed = "\n".join([*rows, f"{label},{int(north) - 10},{south}"])
    assert "But the last racks" in ginnykub.parse_record(changed).reconstruct(board).notices[-1]


def test_a_turn_that_may_have_been_left_off_keeps_the_winner_open_and_is_not_stored(run):
    Path("board.txt").write_text(BOARD)
    Path("sheet.txt").write_text(TWO + "North ? = 50\nSouth ? = 35\nSouth ? = 65")
    words = ("reconstruct", "sheet.txt", "--tiles", "board.txt")
    found = run(*words, "--json", status=1).json
    assert {(each["after_turn"], each["score"]) for each in found["missing_turns"]} == {(2, 35)}
    assert found["winner_changes"] == [False, True]
    run(*words, "--store", status=2)


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("Left: North 2; South 3\nFinal: North 183; South 97", "the winner changes: South wins"),
        ("Left: North 6H; South -", "6H is on a last rack, and also on the board at I8."),
    ],
)
def test_an_ending_that_does_not_agree_is_pointed_out(rebuilt, ending, words):
    assert words in rebuilt([50, 35, 35, f"? = 65\nEnded: agreed\n{ending}"], status=0).out


def test_a_tile_that_is_nowhere_is_named_and_nobody_is_accused(run):
    game = case("games/two-a.txt")
    turns = [v.turn._replace(action=UNKNOWN, rack=(), claimed=v.score) for v in game.audit.verdicts]
    tiles = dict(game.audit.judge.position.tiles)
    last = next(v.new for v in reversed(game.audit.verdicts) if len(v.new) == 1)
    (missing,) = [tiles.pop(square) for square in last]
    found, _ = reconstruct(game.record._replace(turns=tuple(turns)), tiles, STEPS, silent)
    assert found.board_doubts == (f"Neither the board nor a last rack has {missing}.",)
    assert "must be" not in " ".join(verdict_of(found))


def test_a_tile_that_was_swapped_was_not_on_the_board_then(rebuilt):
    found = rebuilt([50, 35, "swap 7S", 35, 65], "--json", status=0).json
    assert (found["turns"][1]["tiles"], found["turns"][1]["certain"]) == (
        {"K8": "8H", "L8": "9H"},
        True,
    )


def test_a_miswritten_rack_is_a_finding_and_no_wrong_score(rebuilt):
    said = rebuilt(["[2C 3C 4C 5C 6C 7C 8C 9C] ? = 50", 35, 35, 65], status=0).out
    assert "Turn 1: North's turn uses 5H 6H 7H, which the rack cannot hold." in said


def test_a_bare_joker_gets_the_suit_that_clears_an_honest_swap(rebuilt):
    found = rebuilt([54, "[9D] swap"], "--json", board="H8 across 9H * 9S", status=None).json
    assert found["turns"][0]["tiles"]["I8"] == "*9D"


@pytest.mark.parametrize("seed", range(20))
def test_every_turn_of_a_whole_game_is_listed_from_either_end(seed):
    verdicts, final = played(Heading(("North", "South")), seed, plays=None)
    puzzle = Puzzle(final, shapes_of(final, 0), Budget(STEPS))
    for verdict in (verdict for verdict in verdicts if verdict.new):
        laid = puzzle.grid.mask(verdict.new)
        (section,) = [each for each in puzzle.sections if each.mask & laid]
        for forward, position in ((True, verdict.before), (False, verdict.after)):
            part = puzzle.grid.mask(position.tiles) & section.mask
            listed = section.list_turns(part, forward, verdict.score, within=laid)
            assert laid in [tiles for _, tiles in listed[verdict.score]]


def test_a_tile_can_come_off_two_squares_from_a_run():
    board = "H8 across 5H 6H 7H; J8 down 7H 8H 9H 10H JH QH; J10 across 9H 9C 9S"
    final = read(TWO + f"Setup: {board}").heading.position()
    (section,) = Puzzle(final, shapes_of(final, 0), Budget(STEPS)).sections
    grid = section.shape.grid
    part, row = (
        grid.mask(map(square_from, names.split()))
        for names in ("H8 I8 J8 J10 J11 J12 J13", "H8 I8 J8")
    )
    assert row in section.shape.plays(part, forward=False)
