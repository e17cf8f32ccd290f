from pathlib import Path
from types import MappingProxyType
from xml.etree import ElementTree

import numpy as np
import pytest

import ginnykub
from tests.helpers import OPENED, SLIP

BOT = """
class Top:
    def choose(self, view):
        moves = view.position.moves(view.rack, top=1).moves
        return moves[0].play if moves else f"swap {view.rack}" if view.box else "pass"
"""


def test_a_position_draws_itself_as_svg():
    drawing = ElementTree.fromstring(ginnykub.parse_record(SLIP).position()._repr_svg_())
    tiles = {g.get("data-square"): g.get("data-tile") for g in drawing.iter() if g.get("data-tile")}
    assert (len(tiles), tiles["L9"]) == (11, "*9C")


def test_errors_are_the_librarys_own():
    game = ginnykub.parse_record(SLIP)
    with pytest.raises(ginnykub.RecordError, match="11H"):
        game.position().moves("11H")
    with pytest.raises(ginnykub.GinnykubError, match="another game"):
        game.figures(ginnykub.parse_record(OPENED).analyze(effort="quick"))


def test_a_bot_that_breaks_a_rule_is_stopped():
    class Idle:
        def choose(self, view):
            return "pass"

    with pytest.raises(ginnykub.IllegalTurnError) as error:
        ginnykub.simulate([Idle(), "greedy"], 2)
    assert error.value.code in ("must-play", "box-not-empty")


def test_a_bot_in_a_file_plays_and_is_never_run_unasked(run):
    Path("mine.py").write_text(BOT)
    result = run(
        "simulate", "--games", 6, "--bots", "mine.py:Top,random", "--jobs", 2, "--json"
    ).json
    assert (result["bots"][0]["name"], result["bots"][0]["mean_margin"] > 0) == ("Top", True)
    assert "1. Top" in run("play", "--players", "mine.py:Top,South", "--seed", 1).out
    assert "--bot mine.py:Top" in run("play", "last", status=2).err
    assert "South>" in run("play", "last", "--bot", "mine.py:Top").out


def test_a_game_that_has_been_added_to_cannot_be_changed_through_an_old_object():
    first = ginnykub.open_archive().record(["North", "South, Jr"])
    second = first.record("? = 10")
    with pytest.raises(ginnykub.MovedOnError):
        first.record("? = 20")
    assert (first.to_move, second.to_move) == ("North", "South, Jr")


def test_a_dry_run_stores_nothing_and_a_file_cannot_be_amended():
    archive, game = ginnykub.open_archive(), ginnykub.parse_record(SLIP)
    with pytest.raises(ginnykub.BadInputError, match="not stored"):
        game.amend(3, score=35)
    tried = archive.game(*archive.add(game)).amend(3, score=35, dry_run=True)
    assert "Turn 3 no longer has the finding wrong-score." in tried.changes
    assert [each.receipt for each in archive] == [game.receipt]


def test_a_bot_object_plays_and_must_be_given_again_to_resume():
    namespace, archive = {}, ginnykub.open_archive()
    exec(BOT, namespace)
    bot = namespace["Top"]()
    game = archive.deal([bot, "South"], seed=1, rules="free-swap").play("swap all")
    assert (len(game.audit().turns), game.to_move) == (3, "South")
    with pytest.raises(ginnykub.BadInputError, match="given again"):
        archive.game().play("swap all")
    assert len(archive.game().play("swap all", bots=[bot]).audit().turns) == 5


def test_an_illegal_turn_gives_no_position():
    with pytest.raises(ginnykub.IllegalTurnError) as error:
        ginnykub.parse_record(OPENED).position().after("A1 across 2C 3C 4C")
    assert error.value.code == "not-connected"


def test_errors_keep_the_classes_that_callers_already_catch():
    with pytest.raises(ginnykub.RecordError) as error:
        ginnykub.read_record("missing.txt")
    assert error.value.kind == "not-found"
    Path("later.jsonl").write_text('{"ginnykub_backup": 99}')
    with pytest.raises(ginnykub.RecordError) as error:
        ginnykub.open_archive().add("later.jsonl")
    assert error.value.kind == "newer"


class Top:
    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        moves = view.position.moves(view.rack, top=1).moves
        return moves[0].play if moves else f"swap {view.rack}" if view.box else "pass"


def test_two_bots_of_one_class_each_keep_their_seat():
    first, second = Top(), Top()
    ginnykub.open_archive().deal([first, second], seed=1)
    assert (first.seats, second.seats) == ({0}, {1})


@pytest.mark.parametrize("answer", ["H8 across {rack}", "nonsense {rack}", None])
def test_a_failing_bot_is_named_and_its_tiles_are_not(answer):
    class Careless:
        def choose(self, view):
            self.rack = view.rack
            return answer.format(rack=view.rack)

    bot, archive = Careless(), ginnykub.open_archive()
    with pytest.raises(ginnykub.GinnykubError, match=r"The bot Careless .* is stored") as error:
        archive.deal([bot, "North"], seed=1)
    assert not [tile for tile in bot.rack.split() if tile in str(error.value)]
    assert archive.game().play("end").to_move is None


@pytest.mark.parametrize(
    "slip",
    [
        lambda archive, game: archive.league(since="18/12/2026"),
        lambda archive, game: archive.deal("North"),
        lambda archive, game: archive.deal(["North", None]),
        lambda archive, game: archive.deal(["North", Top]),
        lambda archive, game: archive.record(["North", None]),
        lambda archive, game: archive.record(["North", "South"], rules=[5]),
        lambda archive, game: archive.sql("SELECT ?", 5),
        lambda archive, game: archive.add(5),
        lambda archive, game: game.amend(edited="edited.txt"),
        lambda archive, game: game.amend("2", score=35),
        lambda archive, game: game.dispute(None, "Too much."),
        lambda archive, game: game.note(2, "A note."),
        lambda archive, game: game.position().after(5),
        lambda archive, game: game.position().moves("8H", top=-1),
        lambda archive, game: game.position().moves("8H", top="1"),
        lambda archive, game: game.position().moves([8]),
        lambda archive, game: game.position().moves(None),
        lambda archive, game: game.analyze(seed=None),
        lambda archive, game: game.analyze(seed="7"),
        lambda archive, game: game.analyze(seed=1.5),
        lambda archive, game: game.analyze(effort=["quick"]),
        lambda archive, game: game.amend(headers={"Venue": None}),
        lambda archive, game: game.amend(headers={"Venue": ["club"]}),
        lambda archive, game: game.amend(rename={"North": 5}),
        lambda archive, game: game.amend(1, withdraw="no"),
        lambda archive, game: game.amend(1, withdraw=[False]),
        lambda archive, game: game.amend(1, score=True),
        lambda archive, game: game.amend(1, score=np.float64(1.5)),
        lambda archive, game: game.play(bots=5),
        lambda archive, game: game.report("x"),
        lambda archive, game: game.figures(5),
        lambda archive, game: game.export(["csv"]),
        lambda archive, game: game.reconstruct(None),
        lambda archive, game: game.reconstruct("board.txt", budget="1"),
        lambda archive, game: archive.deal(["North", "South"], seed=[1]),
        lambda archive, game: archive.add(game, read_as=5),
        lambda archive, game: archive.league(min_games="2"),
        lambda archive, game: ginnykub.read_record(None),
        lambda archive, game: ginnykub.open_archive(5),
        lambda archive, game: ginnykub.simulate(["greedy", "random"], "2"),
        lambda archive, game: ginnykub.simulate(["greedy", "random"], 2, seed=None),
        lambda archive, game: ginnykub.simulate(["greedy", "random"], 2, archive="x.db"),
    ],
)
def test_an_argument_of_the_wrong_type_is_bad_input_and_stores_nothing(slip):
    archive = ginnykub.open_archive()
    game = archive.game(*archive.add(ginnykub.parse_record(SLIP)))
    with pytest.raises(ginnykub.BadInputError):
        slip(archive, game)
    assert [each.receipt for each in archive] == [game.receipt]


def test_lenient_arguments_mean_the_same_as_plain_ones():
    archive = ginnykub.open_archive()
    game = archive.game(*archive.add(ginnykub.parse_record(SLIP), read_as=None, merge=None))

    for readings in ({"running"}, {"running": ""}, {"running": ""}.keys(), "running"):
        assert ginnykub.parse_record(SLIP, read_as=readings).players == game.players

    def effect(*turn, **change):
        return game.amend(*turn, **change, dry_run=1).changes

    for score in ("35", np.int64(35), np.uint8(35)):
        assert effect(3, score=score, withdraw="no") == effect(3, score=35)
    for yes in (1, np.True_, "yes"):
        assert effect(3, withdraw=yes) == effect(3, withdraw=True)
    assert effect(headers=MappingProxyType({"Round": 3})) == effect(headers={"Round": "3"})
    assert effect(rules=["free-swap", "going-out"]) == effect(rules="free-swap, going-out")
    assert game.position().moves(["8H", "9H"], np.int64(1)) == game.position().moves("8H 9H", 1)
    assert game.dispute(3, "Too much.").resolve("Yes.", score=np.int64(3)).disputes()[0].score == 3
    assert archive.sql("SELECT ? AS a, ? AS b", [np.int64(1), [np.int8(2)]]) == [{"a": 1, "b": [2]}]
    assert archive.sql("SELECT $a AS a", {"a": np.int64(1)}) == [{"a": 1}]
    dealt = [archive.deal("North,South", seed=seed) for seed in (4, "4", np.int64(4))]
    assert len({each.play(bots=None).play(bots="greedy").view().rack for each in dealt}) == 1


def test_bots_and_house_rules_may_be_text_or_lists():
    first = ginnykub.simulate("greedy,random", np.int64(2), rules=["old-line-bonus"])
    assert first == ginnykub.simulate(["greedy", "random"], 2, rules="old-line-bonus")


def test_a_refusal_gives_its_real_reason():
    archive, unstored = ginnykub.open_archive(), ginnykub.parse_record(OPENED)
    with pytest.raises(ginnykub.BadInputError, match="needs a stored game"):
        unstored.view()
    game = archive.game(*archive.add(unstored))
    review = game.analyze(effort="quick")
    with pytest.raises(ginnykub.BadInputError, match="version of this game"):
        game.note("Later.").report(review)


def test_a_position_follows_any_turn_and_knows_how_many_sets_are_in_play():
    position = ginnykub.parse_record(OPENED).position()
    assert position.after("pass").tiles == position.after("swap 3").tiles == position.tiles
    assert position.after(position.moves("8H").moves[0]).tiles["K8"] == "8H"
    with pytest.raises(ginnykub.IllegalTurnError, match="too-many-copies"):
        position.after("K8 across *8H *9H *10H")


def test_a_dry_run_on_a_game_that_has_moved_on_is_refused():
    archive = ginnykub.open_archive()
    game = archive.game(*archive.add(ginnykub.parse_record(SLIP)))
    game.note("Later.")
    with pytest.raises(ginnykub.MovedOnError):
        game.amend(3, score=35, dry_run=True)
