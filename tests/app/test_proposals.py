import pickle

import pytest

from ginnykub.app import App, Upload
from ginnykub.app.changes import requests
from ginnykub.errors import BadInputError, MovedOnError, NotFoundError
from tests.helpers import SLIP


@pytest.fixture
def friday(app):
    return app.imports.import_games([Upload("friday", SLIP.encode())]).games[0].id


def change(app, game, request):
    return app.commit(app.propose(game, request, by="West")).view


def test_a_proposal_says_what_would_change_and_stores_nothing(app, friday):
    receipt = app.games.view(friday).receipt
    changes = app.propose(friday, requests.WithdrawTurn(3), by="West").changes
    assert [(turn.before.number, turn.after and turn.after.number) for turn in changes.turns] == [
        (4, 3),
        (3, None),
    ]
    assert [(f.turn, f.code) for f in changes.cleared_findings] == [(3, "wrong-score")]
    assert (3, "out-of-turn") in [(f.turn, f.code) for f in changes.new_findings]
    assert (changes.totals[0].player, changes.totals[0].before, changes.totals[0].after) == (
        "North",
        85,
        50,
    )
    assert app.games.view(friday).receipt == receipt


def test_awards_that_are_made_moved_or_lapse_are_in_the_changes(app, friday):
    def awards(request):
        proposal = app.propose(friday, request, by="West")
        return [line for line in proposal.changes.lines() if "award" in line]

    change(app, friday, requests.OpenDispute(3, "Too much"))
    decision = requests.ResolveDispute("Half", 50)
    assert awards(decision) == ["The table awards 50 to North for turn 3."]
    change(app, friday, decision)
    assert awards(requests.AmendTurn(3, player="South")) == [
        "The award of 50 to North for turn 3 becomes 50 to South for turn 3."
    ]
    assert awards(requests.WithdrawTurn(3)) == [
        "The award of 50 to North for turn 3 no longer applies."
    ]
    assert awards(requests.AddNote("so")) == []


def test_another_app_can_commit_a_proposal_but_only_once(app, friday):
    request = requests.AmendTurn(3, written_score=35)
    proposal = pickle.loads(pickle.dumps(app.propose(friday, request, by="West", why="recount")))
    assert App().commit(proposal).view.turns[2].findings == ()
    with pytest.raises(MovedOnError) as error:
        app.commit(proposal)
    assert error.value.kind == "moved-on"
    assert [(entry.by, entry.why) for entry in app.games.history(friday)[5:]] == [
        ("West", "recount")
    ]


def test_a_turn_typed_on_an_old_view_is_not_credited_to_the_next_player(app):
    game = app.recording.start(["North", "South"])
    change(app, game.id, requests.RecordTurn("? = 10"))
    with pytest.raises(MovedOnError):
        app.propose(game.id, requests.RecordTurn("? = 10"), by="West", receipt=game.receipt)


def test_a_proposal_whose_effect_has_changed_is_refused(app, friday):
    app.boards.save("mine", "/".join(["." * 15] * 7 + [".......C......."] + ["." * 15] * 7))
    proposal = app.propose(friday, requests.AmendGame(board="mine"), by="West")
    app.boards.save("mine", "B...B/.Y.Y./..C../.Y.Y./B...B", replace=True)
    with pytest.raises(MovedOnError):
        app.commit(proposal)


def test_a_change_that_changes_nothing_adds_no_event(app, friday):
    proposal = app.propose(friday, requests.AmendTurn(3, written_score=70), by="West")
    assert (proposal.is_empty, app.commit(proposal).view.receipt) == (True, proposal.receipt)


def test_a_written_score_can_be_removed(app, friday):
    change(app, friday, requests.AmendTurn(3, written_score=None))
    assert app.games.audit(friday, 3).turns[0].claimed is None


@pytest.mark.parametrize(
    ("request_", "error"),
    [
        (requests.AmendTurn(9, rack="2C"), NotFoundError),
        (requests.AmendTurn(1, written_score=10**12), BadInputError),
        (requests.InsertTurn(9, "pass"), NotFoundError),
        (requests.RecordTurn("nonsense"), BadInputError),
        (requests.ResolveDispute("so"), NotFoundError),
        (requests.AddNote(" "), BadInputError),
        (requests.PlayTurn(0, "pass"), BadInputError),
    ],
)
def test_a_request_that_does_not_fit_has_a_typed_error(app, friday, request_, error):
    with pytest.raises(error):
        app.propose(friday, request_, by="West")
