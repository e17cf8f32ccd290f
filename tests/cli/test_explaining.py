"""The question that follows a reconstruction, in a pseudo-terminal."""

from pathlib import Path

from tests.cli import test_terminal as terminal
from tests.reconstruction.test_choosing import SMALL_BOARD, SMALL_SHEET

pytestmark = terminal.pytestmark


def test_a_terminal_takes_recollections_and_a_choice_and_asks_about_the_total(run, log):
    Path("sheet.txt").write_text(f"{SMALL_SHEET}Ended: agreed\nFinal: North 33; South 90")
    Path("board.txt").write_text(SMALL_BOARD)
    child = terminal.start("reconstruct", "sheet.txt", "--tiles", "board.txt")
    for shown, answer in [
        ("What happened?", "7"),
        ("Choose from 1 to 2.", "North laid a nine"),
        ("Which do you mean?", "turn 1: K8"),
        ("North laid 8H at K8", "forget"),
        ("Explanation 2 of 2", "2"),
        ("Does the total change too?", "y"),
        ("Store this?", "y"),
    ]:
        child.expect_exact(shown)
        if "?" not in shown or "mean" in shown:
            child.expect_exact("What happened?")
        child.sendline(answer)
    child.expect_exact("Stored.")
    child.expect(terminal.pexpect.EOF)
    assert log.game("last").result.written == (81, 90)
