"""The prompt at which people take their turns in a dealt game."""

from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.app import AgreeToStop, App, Bot, Change, GameRef, PlayTurn, Snapshot, TableView
from ginnykub.errors import IllegalTurnError, MovedOnError, RecordError

from ..prompting import Prompter, confirm, is_interactive
from ..show.audit import show_result
from ..show.board import rack_text, show_board
from ..show.decision import show_hint
from ..show.output import console, safe, say
from ..show.turns import show_totals, show_turn, show_unseen, show_working

_WORDS = ("across", "down", "swap", "pass", "hint", "unseen", "board", "help", "end", "quit")
_HELP = """\
H8 across 5H 6H 7H    lay tiles from that square on; old tiles may be left out
J6 down 7S *7D (7H)   a joker names its card; ';' separates the plays of one turn
swap 2C KS, swap all  with no legal play, while the box has tiles
pass                  with no legal play and an empty box
hint                  the engine's best turns (the log notes that you asked)
hint K8 across 8H     the same, with a turn of yours evaluated beside them
unseen                list the tiles that are in the box or on other racks
board                 draw the board again
end                   all agree to stop: the game is scored as it stands
quit                  leave; every turn is saved. Tab completes, Up recalls."""


class Played(NamedTuple):
    """The outcome of a session at the `play` prompt."""

    game: Snapshot  # The game as it stands when play stops.
    refused: list[str]  # The typed lines that were refused.


def play_game(app: App, game: GameRef, own_bots: Sequence[Bot | str]) -> Played:
    """Let people and bots take turns in a dealt game until it is over or someone quits."""
    refused: list[str] = []
    view = app.playing.view(game).game
    app.playing.check_bots(view.id, own_bots)
    prompters = {seat: Prompter() for seat, bot in enumerate(view.bots) if not bot}
    say(f"Game {view.id}. Type 'help' for how to write a turn.")
    try:
        while (seat := view.to_move) is not None:
            if seat not in prompters:
                app.playing.move_bots(view.id, own_bots, show_turn)
            elif not _person_moves(app, view.id, seat, prompters, refused):
                break
            view = app.games.view(view.id)
    except KeyboardInterrupt:
        say()
    last = app.games.open_stored(view.id)
    view = app.games.view(last)
    if view.finished:
        show_board(view.diagram(highlighted_turns=0))
        say("The game is over.\n", "bold")
        show_result(app.games.audit(last))
        say(f"Review it with: ginnykub analyze {view.id}")
    else:
        say(f"Saved. Resume with: ginnykub play {view.id}")
    return Played(last, refused)


def _person_moves(
    app: App, game_id: str, seat: int, prompters: dict[int, Prompter], refused: list[str]
) -> bool:
    """Prompt a person until they take their turn, and return False if they quit instead.

    Each line that is refused is appended to `refused`.
    """
    if len(prompters) > 1 and is_interactive() and not _hand_over(app.playing.view(game_id), seat):
        return False
    table = app.playing.view(game_id, seat)
    _show_table(table)
    prompt, words = f"{safe(table.game.players[seat])}> ", [*_WORDS, *table.rack.split()]
    while (line := prompters[seat].line(prompt, words)) is not None:
        word = line.casefold()
        try:
            if word in ("help", "?"):
                say(_HELP)
            elif word == "unseen":
                show_unseen(table.unseen)
            elif word == "board":
                _show_table(table)
            elif word.split()[:1] == ["hint"]:
                show_hint(app.playing.hint(game_id, seat, tries=line.split(maxsplit=1)[1:]))
                table = app.playing.view(game_id, seat)
            elif _confirm_and_commit(
                app, table, seat, AgreeToStop() if word == "end" else PlayTurn(seat, line)
            ):
                return True
        except (IllegalTurnError, RecordError) as error:
            refused.append(line)
            say(f"Refused: {error}", "red")
        except MovedOnError:
            refused.append(line)
            say("The game was changed somewhere else meanwhile, so that was not stored.", "red")
            return True
    return False


def _hand_over(table: TableView, seat: int) -> bool:
    """Hide the last player's rack and wait for the next player. Return False if they quit."""
    console().file.write("\x1b[3J")  # This clears the scrollback too.
    console().clear()
    _show_table(table)
    prompt = f"Pass the keyboard to {safe(table.game.players[seat])}, then press Enter. "
    if Prompter().raw(prompt) is None:
        return False
    console().clear()
    return True


def _confirm_and_commit(app: App, table: TableView, seat: int, change: Change) -> bool:
    """Ask the player to confirm a turn or the agreed end, and return whether it was stored."""
    game = table.game
    proposal = app.propose(game.id, change, by=game.players[seat], receipt=game.receipt)
    if isinstance(change, AgreeToStop):
        if not confirm("Does everyone agree to stop?", default=False):
            return False
        app.commit(proposal)
        return True
    turn = proposal.after.turns[-1]
    show_working(turn.working)
    if not confirm(f"{turn.action} scores {turn.score}. Make this turn?"):
        return False
    app.commit(proposal)
    show_turn(turn)
    return True


def _show_table(table: TableView) -> None:
    game = table.game
    others = len(game.players) - 1
    say()
    show_board(game.diagram(highlighted_turns=others))
    for turn in game.turns[-others:]:
        show_turn(turn)
    show_totals(game.totals, table.box)
    if table.rack:
        say(rack_text(table.rack))
