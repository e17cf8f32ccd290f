"""Games and positions for tests."""

import html
import random
import re
import sys
from pathlib import Path

from hypothesis import strategies as st

from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.engine.bots import greedy_bot, random_bot
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.game import GameState
from ginnykub.game.record import Heading, Record
from ginnykub.records.files import only_game, read_bytes, read_path
from ginnykub.rules.board import STANDARD, board_from
from ginnykub.rules.house import HOUSE_RULES, HouseRules

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
PROGRAM = [sys.executable, "-m", "ginnykub"]
NAMES = ("North", "East", "South", "West")
TWO = "Players: North, South\n"
OPENED = TWO + "North H8 across 5H 6H 7H\n"
# The third turn is written down as 70, but scores 35.
SLIP = """\
Game: Friday
Players: North, South
1. North [5H 6H 7H 8H 9H 2C QD KD] H8 across 5H 6H 7H = 50
2. South J6 down 7S 7D (7H) = 35
3. North H8 across (5H 6H 7H) 8H 9H = 70
4. South [9S 10S JS *] L8 down (9H) *9C 9S; L10 across (9S) 10S JS = 65
"""


def without_progress(errors):
    """Return the lines of standard error, without the progress lines that a slow run prints."""
    progress = re.compile(r"Compiling the search.*|[A-Z][a-z ]+: [\d,]+( of [\d,]+)?")
    return [line for line in errors.splitlines() if not progress.fullmatch(line)]


def read(text):
    """Return the one game in the text of a record."""
    return only_game(read_bytes(text.encode(), "record"), "record").game


def case(name):
    """Return the one game in a file under tests/cases."""
    return only_game(read_path(CASES / name), name).game


def found(text):
    """Audit the text of a record, and return the turn number and code of each finding."""
    return [(finding.turn, finding.code) for finding in read(text).audit.findings]


def stored(log, game):
    """Store a game, and return it as it is read back from the archive."""
    return log.game(log.store([prepare_to_store(game)])[0].id)


def random_board(seed):
    chooser = random.Random(seed)
    width, height = chooser.randint(5, 26), chooser.randint(5, 26)
    squares = chooser.choices(".YGRBS", (60, 8, 5, 8, 4, 2), k=width * height)
    squares[chooser.randrange(len(squares))] = "C"
    return board_from(
        "/".join("".join(squares[at : at + width]) for at in range(0, len(squares), width))
    )


headings = st.builds(
    lambda players, board, rules: Heading(players, board, rules),
    st.sampled_from([("North", "South"), NAMES[:3], NAMES]),
    st.just(STANDARD) | st.integers(0, 10**6).map(random_board),
    st.builds(HouseRules, *[st.booleans()] * len(HOUSE_RULES)),
)
seeds = st.integers(0, 10**9)


def turns_of(heading, seed):
    """Play a random game to its end, yielding the dealer after the deal and after each turn."""
    dealer, chooser = Dealer(Record(heading), new_seed(seed)), random.Random(seed)
    yield dealer
    while not dealer.finished:
        dealer.take(
            chooser.choice([greedy_bot, random_bot])(dealer.view(), chooser.getrandbits(40))
        )
        yield dealer


def whole_game(heading=Heading(("North", "South")), seed=0):  # noqa: B008
    *_, dealer = turns_of(heading, seed)
    return GameState.from_events(dealer.events)


def without_racks(record):
    """Return a record as a table would write it, with no racks and no tiles named in a swap."""
    turns = (t._replace(rack=(), action=t.action._replace(tiles=())) for t in record.turns)
    return record._replace(turns=tuple(turns))


def text_of(page):
    """Return the words of an HTML page, separated by single spaces."""
    markup = r"(?s)<(script|style).*?</\1>|<(?:[^>']|'[^']*')*>"
    return " ".join(html.unescape(re.sub(markup, " ", page)).split())
