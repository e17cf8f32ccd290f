"""The prompt at which a table game is recorded line by line."""

from __future__ import annotations

from typing import TYPE_CHECKING

import ginnykub.app
from ginnykub.errors import BadInputError, MovedOnError, NotFoundError, RecordError

from ..advice import explained
from ..prompting import Prompter, confirm, is_interactive
from ..show.audit import show_findings, show_result
from ..show.board import show_board
from ..show.output import safe, say, say_all
from ..show.turns import (
    board_and_rules_text,
    show_other_counts,
    show_totals,
    show_turn,
    show_working,
)
from .changing import ask_about_total, offer_shift

if TYPE_CHECKING:
    from ginnykub.app import App, GameView, Proposal, ScoreSheet

_WORDS = (
    "across",
    "down",
    "swap",
    "pass",
    "rack",
    "note",
    "left",
    "final",
    "end",
    "help",
    "undo",
    "redo",
    "fix",
    "insert",
    "withdraw",
    "shift",
    "dispute",
    "resolve",
    "stands",
    "sheet",
    "penalty",
    "bonus",
)
_HELP = """\
H8 across 5H 6H 7H          the next player's turn; put a name first for another's
[5H 6H 7H 2C] ... = 50      add the rack, or part of it, and the score that was called
[+5H 6H] ...                the rack is the tiles that were kept, and these that were drawn
swap 3, pass, ? = 35        no play; or a play of which only the score is known
rack 4 9S 10S JS *          add the rack to an earlier turn
rack 4 +QD                  add one more tile to what is known of that rack
note TEXT                   a note on the last turn
undo, redo                  take back the last entry, or bring it back
fix 3 K8 across 8H = 26     correct a turn's play, its player, or just '= 26'
insert 3 swap 2, withdraw 3 put in a forgotten turn, or take one out
shift 4                     credit turn 4 and those after it to the players who were due
dispute 3 TEXT              contest a turn
resolve 3 TEXT = 50         the table's decision, and what the turn counts if that changes
resolve 3 stands            the turn counts what was written, lawful or not
resolve 3 by the rules      the turn counts what the rules give, even if it is corrected later
left North 2C 3D; South -   the last racks, as tiles or points, which end the game
penalty North 20 TEXT       a penalty, or with 'bonus' a bonus, and any reason
final North 512; South 488  the result as written down
end                         the players agree to stop
board, sheet, help, quit    every line is saved as it is typed"""


def start_game(
    app: App,
    prompter: Prompter,
    players: str | None,
    *,
    name: str,
    board: str | None,
    rules: str | None,
) -> tuple[str, str | None]:
    """Store a new table game, asking for the players on a terminal if none are given.

    Piped input may begin with a record's header lines. Return the game's id, and the first line
    that was read after those headers, if there was one.
    """
    headers, line = list[str](), None
    if not is_interactive():
        while (line := prompter.line("> ")) and ginnykub.app.is_header(line, players, headers):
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
    raise BadInputError("No players were named. Name them, as in --players North,South")


def record_game(
    app: App, game: GameView, scorer: str, prompter: Prompter, first_line: str | None
) -> tuple[ScoreSheet, int]:
    """Record lines until the scorekeeper quits. Return the audit and the count of refused lines."""
    say(f"Game {game.id}. {board_and_rules_text(game.board, game.rules)}")
    if game.board == "standard":
        say("That is our own layout. If your board differs, see 'ginnykub board new'.", "dim")
    _show_table(game)
    say("Type each turn as it is played, or 'help'.")
    refused = 0
    while line := first_line or prompter.line(_prompt(game), [*_WORDS, *game.players]):
        first_line = None
        try:
            game = _handle_line(app, game, line, scorer)
        except (BadInputError, NotFoundError) as error:
            say(f"Not recorded: {explained(error)}", "red")
            refused += 1
        except MovedOnError as error:
            if not is_interactive():
                raise
            say(f"Not recorded: {error}", "red")
            game = app.games.view(game.id)
            _show_sheet(game)
    sheet = app.games.audit(game.id)
    say_all("Assumed", sheet.assumptions)
    say()
    show_result(sheet)
    if game.table_totals not in (sheet.written_totals, sheet.decided_totals):
        show_other_counts(game)
    say(f"Saved. Resume with 'ginnykub record {game.id}'; check it with 'audit'.")
    return sheet, refused


def _prompt(game: GameView) -> str:
    if game.to_move is None:
        return "Ended> "
    return safe(f"{game.next_turn}. {game.players[game.to_move]}> ")


def _handle_line(app: App, game: GameView, line: str, scorer: str) -> GameView:
    """Do what one typed line asks, and return the game as it then stands."""
    if line.casefold() == "help":
        say(_HELP)
        return game
    if line.casefold() == "board":
        _show_table(game)
        return game
    if line.casefold() == "sheet":
        _show_sheet(game)
        return game
    change = ginnykub.app.change_for_line(line, game)
    proposal = app.propose(game.id, change, by=scorer, receipt=game.receipt)
    if isinstance(change, ginnykub.app.RecordTurn):
        return _confirm_turn(app, proposal) or game
    proposal = ask_about_total(app, offer_shift(app, proposal))
    after = app.commit(proposal).view
    say("\n".join(proposal.changes.lines()) or "That changes nothing.")
    if offer := proposal.shift_offer:
        say(f"{offer} Type 'shift {offer.first}' to credit the players who were due.")
    have_moved = (after.totals, after.table_totals) != (game.totals, game.table_totals)
    if have_moved and after.table_totals != after.totals:
        show_totals(after.totals, None)
        show_other_counts(after)
    if isinstance(change, ginnykub.app.RecordEnding):
        show_findings(after.end_findings)
        say(f"{after.summary} Type 'quit' to leave.", "bold")
    return after


def _confirm_turn(app: App, proposal: Proposal) -> GameView | None:
    """Show a proposed turn, store it and return the game.

    If the turn has findings, ask first, and return None if the players take it back.
    """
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
    if turn.number in after.awards:
        say(f"That line stands, so the turn counts the written {after.awards[turn.number]}.")
    for notice in proposal.changes.notices:
        say(notice, "yellow")
    show_totals(turn.totals, turn.box)
    show_other_counts(after)
    return after


def _show_sheet(game: GameView) -> None:
    for turn in game.turns:
        show_turn(turn)
    show_totals(game.totals, None)
    show_other_counts(game)


def _show_table(game: GameView) -> None:
    state = game.replay()
    if state.board_known:
        show_board(game.diagram())
    show_totals(state.totals, state.box)
    show_other_counts(game)
