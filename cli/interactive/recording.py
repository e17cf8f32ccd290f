"""The lines of a table game."""

from ginnykub import ArchiveError, GinnykubError, RecordError
from ginnykub.audit.describe import changes
from ginnykub.audit.score_sheet import assumptions_of, by_player, score_sheet_of, working_of
from ginnykub.game.game import Game
from ginnykub.game.record import Heading
from ginnykub.rules.board import STANDARD
from ginnykub.services.recording import Recording, heading_from_lines, is_header

from ..prompting import Prompter, confirm, is_interactive
from ..show.audit import show_findings, show_result
from ..show.board import show_board
from ..show.output import safe, say
from ..show.turns import show_totals, show_working, turn_line

_WORDS = ("across", "down", "swap", "pass", "undo", "rack", "note", "left", "final", "end", "help")
_HELP = """\
H8 across 5H 6H 7H          the next player's turn; put a name first for another's
[5H 6H 7H 2C] ... = 50      add the rack, or part of it, and the score that was called
swap 3, pass, ? = 35        no play; or a play of which only the score is known
rack 4 9S 10S JS *          add the rack to an earlier turn
note TEXT                   a note on the last turn
undo                        take back the last entry
left North 2C 3D; South -   the last racks, which end the game
final North 512; South 488  the result as written down
end                         the players agree to stop
board, help, quit           every line is saved as it is typed"""


def ask_heading(prompter: Prompter, headers: list[str]) -> tuple[Heading, str | None]:
    """A pipe may begin with a record's headers. Also returns the line that followed them."""
    first = None
    if not is_interactive():
        while (first := prompter.line("> ")) is not None and is_header(first):
            headers = [*headers, first]
    if any(line.casefold().startswith("players") for line in headers):
        return heading_from_lines(headers), first
    while is_interactive() and (names := prompter.line("Players, in order, with commas: ")):
        try:
            return heading_from_lines([*headers, f"Players: {names}"]), None
        except RecordError as error:
            say(error, "red")
    raise GinnykubError("No players were named. Add, for one, --players North,South")


def record_on(recording: Recording, prompter: Prompter, first: str | None) -> None:
    heading = recording.game.heading
    say(f"Game {recording.game.id}. Board: {heading.board.name}. House rules: {heading.rules}.")
    if heading.board == STANDARD:
        say("That is our own layout. If your board differs, see 'ginnykub board new'.", "dim")
    _show_table(recording.game)
    say("Type each turn as it is played, or 'help'.")
    while line := first or prompter.line(_prompt(recording), [*_WORDS, *heading.players]):
        first = None
        try:
            _obey(recording, line)
        except ArchiveError:
            raise
        except GinnykubError as error:
            say(f"Not recorded: {error}", "red")
    say()
    show_result(score_sheet_of(recording.game))
    say(f"Saved. Resume with 'ginnykub record {recording.game.id}'; check it with 'audit'.")


def _prompt(recording: Recording) -> str:
    heading, turns, ending = recording.game.record
    return "Ended> " if ending else safe(f"{len(turns) + 1}. {heading.players[recording.due]}> ")


def _obey(recording: Recording, line: str) -> None:
    word, before = line.casefold(), recording.game
    if word in ("help", "board"):
        say(_HELP) if word == "help" else _show_table(before)
        return
    after = recording.proposed("Ended: agreed" if word == "end" else line)
    if len(after.record.turns) <= len(before.record.turns):
        say("\n".join(changes(before, after)))
        recording.keep(after)
        if after.record.ending != before.record.ending and after.record.ending:
            show_findings(finding for finding in after.audit.findings if not finding.turn)
            say(f"{score_sheet_of(after).summary} Type 'quit' to leave.", "bold")
        return
    verdict = after.audit.verdicts[-1]
    findings = [finding for finding in after.audit.findings if finding.turn == verdict.number]
    if verdict.new and verdict.after:
        show_board(verdict.after, verdict.new)
    say(turn_line(verdict, after.heading.players))
    show_working(working_of(verdict))
    for assumption in assumptions_of(after.audit, verdict.number):
        say(assumption)
    show_findings(findings, where=False)
    if findings and not confirm("Keep it as it stands?", default=False):
        say("Not recorded.")
        return
    recording.keep(after)
    show_totals(by_player(after.heading.players, verdict.totals), verdict.box)


def _show_table(game: Game) -> None:
    judge = game.audit.judge
    if judge.position:
        show_board(judge.position, judge.verdicts[-1].new if judge.verdicts else ())
    show_totals(by_player(game.heading.players, judge.totals), judge.racks.box)
