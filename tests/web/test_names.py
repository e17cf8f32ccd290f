"""Players' names in the search, the titles and the totals."""

from tests.web.helpers import change, new_game

IS_CUT_SHORT = "all => all.map(label => label.scrollWidth > label.clientWidth)"


def test_a_search_ignores_accents_and_the_kind_of_apostrophe(keeper):
    game_id = new_game(keeper, ["Zoë O’Neil", "Søren"], name="Cafe")
    for words in ("Zoe", "ZOË", "zoe\u0308", "o'neil soren", "café"):
        assert game_id in keeper.get("/", params={"find": words}).text
    assert game_id not in keeper.get("/", params={"find": "Zoa"}).text


def test_a_right_to_left_name_does_not_reorder_a_title(keeper):
    game_id = new_game(keeper, ["שרה", "South"])
    page = keeper.get(f"/games/{game_id}/more").text
    assert ">\u2068שרה\u2069 v South</h1>" in page
    assert "<title>\u2068שרה\u2069 v South" in page


def test_names_that_begin_alike_are_not_cut_short_in_the_totals(server, keeper, phones):
    names = ["Northwoman", "Northwomen", "Southampton Manor", "Southampton Meadow"]
    game_id = new_game(keeper, names)
    for _ in names[:3]:
        change(keeper, game_id, do="turn", entry={"kind": "unknown", "score": 288})
    phone = phones(server.link, f"/games/{game_id}")
    labels = phone.page.locator("#totals bdi")
    labels.first.wait_for()
    assert len(set(labels.all_inner_texts())) == 4
    texts = phone.page.locator("#totals :is(bdi, b), #panel .prompt > p")
    assert texts.evaluate_all(IS_CUT_SHORT) == [False] * 10
