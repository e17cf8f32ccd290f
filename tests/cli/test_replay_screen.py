"""The full-screen replay, driven in a pseudo-terminal and read from an emulated screen."""

import os
import re

import pytest
from ginnykub_cli.commands.replay import _cached_review
from ginnykub_cli.interactive.stepper import Stepper
from ginnykub_cli.show.moment import Moment
from rich.cells import cell_len

from ginnykub.app import SearchSettings, Upload
from ginnykub.app.dealt.dealing import dealer_of
from ginnykub.engine.bots import greedy_bot
from tests.helpers import CASES, OPENED, PROGRAM, SLIP

pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

RIGHT, LEFT, DOWN, HOME, END = "\x1b[C", "\x1b[D", "\x1b[B", "\x1b[H", "\x1b[F"
KEYS = "←→ step  g go to  m mistake  f finding  b better turn  ? help  q quit"
# North lays three low cards, and could have laid a long run of high ones.
BLUNDER = "Players: North, South\nNorth [2C 2D 2S 9H 10H JH QH KH] H8 across 2C 2D 2S\n"


class Terminal:
    """A replay that is running in a pseudo-terminal of 80 columns and 24 lines."""

    def __init__(self, *words):
        env = os.environ | {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = [*PROGRAM[1:], "replay", *map(str, words)]
        self.child = pexpect.spawn(PROGRAM[0], command, env=env, dimensions=(24, 80))
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def press(self, keys, *expected):
        """Send keys, and wait until the screen has the expected texts and the keys at its foot."""
        self.child.send(keys)
        while not (all(e in self.text for e in expected) and KEYS in self.screen.display[-1]):
            try:
                self.stream.feed(self.child.read_nonblocking(65536, timeout=120))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"The screen does not have {expected}:\n{self.text}")

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.screen.reset()
        self.child.setwinsize(lines, columns)

    def quit(self):
        self.child.send("q")
        self.child.expect(pexpect.EOF)
        assert self.child.wait() == 0


def drawn(stepper, width=80, height=24):
    return [
        line.plain for line in stepper.screen.lines(stepper.moment, stepper.status, width, height)
    ]


def stepper_of(app, record):
    return Stepper(
        Moment(app.games.view(app.games.read(Upload(name="game", data=record.encode()))))
    )


def test_it_starts_at_the_beginning_goes_where_it_is_told_and_follows_a_resize(tmp_path):
    (tmp_path / "friday.txt").write_text(SLIP)
    terminal = Terminal("friday.txt")
    terminal.press("", "The start", "1 finding", "Press r to review")
    terminal.press(RIGHT, "Turn 1 of 4", "(5 + 6 + 7×2) × 2", "Recorded rack  2♣", "North 50")
    laid = [cell.data for cell in terminal.screen.buffer[9].values() if cell.underscore]
    assert "".join(laid).split() == ["5♥", "6♥", "7♥"]
    terminal.press("f", "Turn 3 of 4", "Finding: 70 was written down")
    terminal.press("f", "This is the only one.")
    terminal.press("m", "That needs a review")
    terminal.press("g9", "then press Enter: 9_")
    terminal.press("\r", "There is no turn 9.", "Turn 3 of 4")
    terminal.press("9\x7f2\r", "2. South scores 35", "The rack was not recorded.")
    terminal.press(END, "The game so far", "By the rules")
    terminal.press(LEFT, "Turn 4 of 4")
    terminal.resize(130, 40)
    terminal.press("", "Turn 4 of 4", "J♠+")
    terminal.resize(80, 16)
    terminal.press("", "Turn 4 of 4", "Part of the board", "J♠")
    terminal.press("?", "Home, End", "more lines")
    terminal.press(DOWN * 40, "Up arrow: scroll back")
    terminal.press(HOME, "The start")
    terminal.quit()


def test_a_key_reviews_the_game_and_the_better_turn_goes_on_the_board(run, tmp_path):
    (tmp_path / "game.txt").write_text(BLUNDER)
    run("import", "game.txt")
    terminal = Terminal("last")
    terminal.press("", "no review yet")
    terminal.press("r", "The review is done.")
    terminal.quit()

    terminal = Terminal("last")
    terminal.press("", "grades 1 turn")
    terminal.press("m", "Turn 1 of 1", "Grade: ", "Better: ", "The better turn", "Press b")
    assert "2♠" in "".join(terminal.screen.display[2:17])
    terminal.press("b", "The board shows the better turn", "not played")
    board = "".join(line[:47] for line in terminal.screen.display[2:17])
    assert "Q♥" in board
    assert "2♠" not in board
    terminal.quit()


def test_the_review_of_a_corrected_game_is_not_shown_for_the_game_as_it_was(run, app, tmp_path):
    (tmp_path / "game.txt").write_text(BLUNDER)
    run("import", "game.txt")
    earlier = app.games.open("last").seq
    run("amend", "last", "--turn", 1, "--play", "H8 across JH QH KH", "--yes")
    review = app.analysis.review("last", SearchSettings(effort="quick", jobs=1))
    assert _cached_review(app, app.games.open("last")).turns == review.turns
    assert _cached_review(app, app.games.open("last", earlier)) is None


@pytest.mark.parametrize(
    "name",
    [
        "games/four-a.txt",
        "games/large-board.txt",
        "games/small-board.txt",
        "faults/off-board.txt",
        "table/scores-alone.txt",
        "table/set-up-position.txt",
        "paper/result-alone.txt",
    ],
)
def test_every_moment_fits_with_the_keys_the_totals_and_the_new_tiles(app, name):
    stepper = stepper_of(app, (CASES / name).read_text("utf-8"))
    for number in range(stepper.moment.end + 1):
        stepper.go_to(number)
        for width, height in ((1, 1), (30, 8), (200, 60), (80, 24)):
            lines = drawn(stepper, width, height)
            assert [cell_len(line) for line in lines] == [width] * height
        assert lines[-1].strip() == KEYS
        for player, total in stepper.moment.totals.items():
            assert f"{player} {total}" in "".join(line[:47] for line in lines)
        if new := stepper.moment.diagram.new:
            assert any(square[0] in lines[1][:47] for square in new)
            assert {square[1:] for square in new} & {line[:2].strip() for line in lines}


def test_long_and_wide_names_stay_distinct_and_leave_room_for_the_whole_board(app):
    names = ["North" * 6 + " One", "North" * 6 + " Two", "南" * 20, "西" * 20]
    record = f"Game: {'東' * 60}\nPlayers: {', '.join(names)}\n{names[0]} H8 across 5H 6H 7H\n"
    stepper = stepper_of(app, record)
    stepper.step(1)
    lines = drawn(stepper)
    assert {cell_len(line) for line in lines} == {80}
    assert "Turn 1 of 1" in lines[0]
    assert lines[16].startswith("15")
    assert all(text in lines[20] for text in ("One 50", "Two 0"))
    assert lines[21].count("… 0") == 2


def test_a_long_text_can_be_read_to_its_end(app):
    stepper = stepper_of(app, f"{OPENED}Note: {'word ' * 150}finis\n")
    stepper.step(1)
    assert "finis" not in "".join(drawn(stepper))
    stepper.scroll(1000)
    assert "finis" in "".join(drawn(stepper))


def test_a_large_board_can_be_moved_to_each_corner(app):
    stepper = stepper_of(app, (CASES / "games/large-board.txt").read_text("utf-8"))
    for squares, column, row in ((99, "Z", "26"), (-99, "A", " 1")):
        stepper.screen.board.move(squares, squares)
        lines = drawn(stepper)
        assert column in lines[1][:47]
        assert any(line.startswith(row) for line in lines)


def test_a_dealt_game_under_way_shows_no_rack_even_when_it_is_reviewed(run, app, log):
    run("play", "--players", "North,greedy", "--seed", 4)
    turn = greedy_bot(dealer_of(log, log.rows_of("last").whole_game()).view(), 0)
    run("play", "last", typed=f"{turn}\n")
    review = app.analysis.review("last", SearchSettings(effort="quick", jobs=1))
    stepper = Stepper(Moment(app.games.view("last"), review))
    stepper.step(1)
    lines = drawn(stepper)
    assert "The racks are secret" in lines[19]
    assert not re.search("[♣♦♥♠]", "".join(lines[17:]))
