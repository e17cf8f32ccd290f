"""The lines of a table game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ginnykub.app import App
from ginnykub.app.game_view import GameView
from ginnykub.app.proposals import Proposal
from ginnykub.app.recording import change_for_line, is_header
from ginnykub.app.requests import RecordEnding, RecordTurn
from ginnykub.errors import BadInputError, NotFoundError, RecordError

from ..advice import explained
from ..prompting import Prompter, confirm, is_interactive
from ..show.audit import show_findings, show_result
from ..show.board import show_board
from ..show.output import safe, say
from ..show.turns import board_and_rules_text, show_totals, show_turn, show_working

if TYPE_CHECKING:
    from ginnykub.app.results import ScoreSheet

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


def start_game(
    app: App,
    prompter: Prompter,
    players: str | None,
    *,
    name: str,
    board: str | None,
    rules: str | None,
) -> tuple[str, str | None]:
    """A pipe may begin with a record's headers. Returns the game's id, and the line after them."""
    headers, line = [], None
    if not is_interactive():
        while (line := prompter.line("> ")) is not None and is_header(line):
            headers.append(line)

    def start(names: str | None) -> str:
        return app.recording.start(names, name=name, board=board, rules=rules, headers=headers).id

    if players or any(header.casefold().startswith("players") for header in headers):
        return start(players), line
    while is_interactive() and (names := prompter.line("Players, in order, with commas: ")):
        try:
            return start(names), None
        except RecordError as error:
            say(error, "red")
    raise BadInputError("No players were named. Add, for one, --players North,South")


def record_on(
    app: App, game: GameView, scorer: str, prompter: Prompter, first_line: str | None
) -> ScoreSheet:
    """Until the scorekeeper quits. Returns the game's audit as it then stands."""
    say(f"Game {game.id}. {board_and_rules_text(game.board, game.rules)}")
    if game.board == "standard":
        say("That is our own layout. If your board differs, see 'ginnykub board new'.", "dim")
    _show_table(game)
    say("Type each turn as it is played, or 'help'.")
    while line := first_line or prompter.line(_prompt(game), [*_WORDS, *game.players]):
        first_line = None
        try:
            game = _obey(app, game, line, scorer)
        except (BadInputError, NotFoundError) as error:
            say(f"Not recorded: {explained(error)}", "red")
    sheet = app.games.audit(game.id)
    say()
    show_result(sheet)
    say(f"Saved. Resume with 'ginnykub record {game.id}'; check it with 'audit'.")
    return sheet


def _prompt(game: GameView) -> str:
    if game.to_move is None:
        return "Ended> "
    return safe(f"{game.next_turn}. {game.players[game.to_move]}> ")


def _obey(app: App, game: GameView, line: str, scorer: str) -> GameView:
    """Returns the game as it stands after the line."""
    if line.casefold() == "help":
        say(_HELP)
        return game
    if line.casefold() == "board":
        _show_table(game)
        return game
    change = change_for_line(line, game)
    proposal = app.propose(game.id, change, by=scorer, receipt=game.receipt)
    if isinstance(change, RecordTurn):
        return _keep_turn(app, proposal) or game
    after = app.commit(proposal).view
    say("\n".join(proposal.changes.lines()))
    if isinstance(change, RecordEnding):
        show_findings(after.end_findings)
        say(f"{after.summary} Type 'quit' to leave.", "bold")
    return after


def _keep_turn(app: App, proposal: Proposal) -> GameView | None:
    """None if the table takes an illegal turn back."""
    turn = proposal.after.turns[-1]
    if turn.laid:
        show_board(proposal.after.diagram())
    show_turn(turn)
    show_working(turn.working)
    for assumption in turn.assumptions:
        say(assumption)
    show_findings(turn.findings, where=False)
    if turn.findings and not confirm("Keep it as it stands?", default=False):
        say("Not recorded.")
        return None
    after = app.commit(proposal).view
    show_totals(turn.totals, turn.box)
    return after


def _show_table(game: GameView) -> None:
    state = game.replay(len(game.turns))
    if state.board_known:
        show_board(game.diagram())
    show_totals(state.totals, state.box)
