"""Pages word a message from its parts, and never change what a person typed."""

import pickle
from copy import deepcopy

import pytest
from pydantic import TypeAdapter

from ginnykub.analysis.cached_text import CachedText
from ginnykub.app.changes import requests
from ginnykub.messages import FindingCode, Message, Notation, Phrase, UserText
from ginnykub.reporting.page_text import FINDING_WORDS, worded
from ginnykub.rules.breaches import RULES
from ginnykub.web.screens import game_screen, proposal_screen
from tests.helpers import SLIP, text_of

TYPED = "We counted 25 * 2 for the JD, no wrong-score, and write 'Ended: agreed'"


def test_only_our_own_parts_are_reworded():
    assert FINDING_WORDS.keys() == RULES.keys()
    no = Phrase(" has no ", on_page=" is free of ")
    message = Message(UserText("JD"), "'s ", Notation("*10H"), no, FindingCode("wrong-score"))
    assert message == "JD's *10H has no wrong-score"
    for same in (message, deepcopy(message), pickle.loads(pickle.dumps(message))):
        assert worded(same) == "JD's ★10♥\ufe0e is free of a wrong score"
    assert worded(TYPED) == TYPED


@pytest.mark.parametrize(
    "text", [Message(UserText("AS"), " holds ", Notation("AS")), "AS holds AS"]
)
def test_a_cached_reason_keeps_its_parts(text):
    cached = TypeAdapter(CachedText)
    assert worded(cached.validate_json(cached.dump_json(text))) == worded(text)


def test_what_people_type_is_shown_as_typed_on_every_page(app, run):
    run("import", "-", typed=SLIP.replace("North", "AS").replace("Friday", "5H * 2"))
    for change in (
        requests.AddNote(TYPED, 3),
        requests.OpenDispute(3, TYPED),
        requests.ReplyToDispute(TYPED),
        requests.ResolveDispute(TYPED, 50),
        requests.Adjust("penalty", f"AS 5 {TYPED}"),
        requests.AmendGame(headers=(("Venue", TYPED),)),
    ):
        proposal = app.propose("last", change, by="KD", why=TYPED)
        assert TYPED in proposal_screen(app, proposal).choices[0].lines[0]
        app.commit(proposal)
    run("report", "last", "--no-analysis", "-o", "game.html")
    run("report", "last", "--turn", 3, "-o", "turn.html")
    screen = str(game_screen(app, app.games.open("last")))
    with open("game.html") as game, open("turn.html") as turn:
        for text in (text_of(game.read()), text_of(turn.read())):
            assert text.count("We counted") == text.count(TYPED) > 2
            assert not any(changed in text + screen for changed in ("A♠", "K♦\ufe0e,", "★ 2"))
