import re
from dataclasses import asdict, is_dataclass, replace

import pytest

from ginnykub.app.analysis.reviews import SearchSettings
from ginnykub.app.changes import requests
from ginnykub.archive.log.store import Log
from ginnykub.errors import ArchiveError, BadInputError, IllegalTurnError
from ginnykub.rules.tiles import all_tiles, tiles_from, tiles_text, without


def take_turn(app, game, seat):
    view = app.playing.view_to_move(game, seat)
    moves = view.position.moves(view.rack, top=1).moves
    action = moves[0].play if moves else "swap all" if view.box else "pass"
    return app.commit(app.propose(game, requests.PlayTurn(seat, action), by="North")).view


def play_to_turn_10(app, game):
    while len((view := app.games.view(game)).turns) < 10:
        take_turn(app, game, 0) if view.to_move == 0 else app.playing.move_bots(game)
    app.commit(app.propose(game, requests.AgreeToStop(), by="North"))
    return app.games.audit(game)


def test_a_game_plays_on_correctly_after_failed_saves(app, monkeypatch):
    def full_disk(*_):
        raise ArchiveError("The disk is full.")

    steady, troubled = (app.playing.start(["North", "greedy"], seed=4).id for _ in range(2))
    for step in (lambda: take_turn(app, troubled, 0), lambda: app.playing.move_bots(troubled)) * 2:
        with monkeypatch.context() as patch, pytest.raises(ArchiveError):
            patch.setattr(Log, "append", full_disk)
            step()
        step()
    assert play_to_turn_10(app, troubled).turns == play_to_turn_10(app, steady).turns
    assert [(result.ok, result.draws_proven) for result in app.archive.verify()] == [
        (True, True)
    ] * 2


def tiles_in(result):
    text = repr(asdict(result) if is_dataclass(result) else result)
    return set(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", text))


def test_no_result_has_a_tile_of_another_seat_or_a_draw_to_come(app, log):
    game = app.playing.start(["North", "South"], rules="free-swap", seed=2).id
    app.playing.hint(game, 0)
    app.commit(app.propose(game, requests.PlayTurn(0, "swap all"), by="North"))
    own = set(app.playing.view(game, 1).rack.split()) - {"*"}
    view = app.playing.view(game, 1)
    assert tiles_in(replace(view, unseen="")) == own != set()
    # The unseen tiles give nothing away: they are all the others, in the order of a new box.
    assert view.unseen == tiles_text(without(all_tiles(2), tiles_from(view.rack)))
    for_anyone = [
        app.playing.view(game),
        app.games.view(game),
        app.games.audit(game),
        app.games.history(game),
        app.games.case_file(game, 1),
        app.files.export(game, "csv"),
        app.analysis.review(game, SearchSettings(effort="quick")),
        app.archive.sql("FROM events").rows,
        app.archive.sql("FROM turns").rows,
        app.games.open(game),
        app.propose(game, requests.PlayTurn(1, "swap all"), by="South"),
        app.propose(game, requests.AgreeToStop(), by="South"),
        app.commit(app.propose(game, requests.PlayTurn(1, "swap all"), by="South")).view,
    ]
    assert [tiles_in(result) for result in for_anyone] == [set()] * len(for_anyone)
    assert log.seed_of(log.game(game)) not in repr(for_anyone)
    app.commit(app.propose(game, requests.AgreeToStop(), by="North"))
    assert own <= tiles_in(app.games.history(game))


def test_a_seat_cannot_move_or_be_advised_out_of_turn_and_nobody_sits_for_a_bot(app):
    game = app.playing.start(["North", "South", "greedy"], seed=4).id
    with pytest.raises(IllegalTurnError, match="It is North's turn, not yours"):
        app.propose(game, requests.PlayTurn(1, "pass"), by="South")
    with pytest.raises(IllegalTurnError):
        app.playing.hint(game, 1)
    for seat in (2, 3, -1):
        with pytest.raises(BadInputError):
            app.playing.view(game, seat)


def test_a_refusal_speaks_to_the_player(app):
    game = app.playing.start(["North", "South"], rules="free-swap").id
    with pytest.raises(IllegalTurnError, match="You cannot pass") as error:
        app.propose(game, requests.PlayTurn(0, "pass"), by="North")
    assert (error.value.kind, error.value.code) == ("illegal", "box-not-empty")
