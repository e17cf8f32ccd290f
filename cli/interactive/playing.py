"""The turns of a dealt game."""

from ginnykub import IllegalTurnError, RecordError
from ginnykub.audit.score_sheet import by_player, score_sheet_of, working_of
from ginnykub.records.typed_notation import read_turn
from ginnykub.services.playing import Playing

from ..prompting import Prompter, confirm, is_interactive
from ..show.audit import show_result
from ..show.board import rack_text, show_board
from ..show.output import console, safe, say
from ..show.review import show_advice
from ..show.turns import show_totals, show_working, turn_line
from ..show.waiting import load_kernel

_WORDS = ("across", "down", "swap", "pass", "hint", "board", "help", "end", "quit")
_HELP = """\
H8 across 5H 6H 7H    lay tiles from that square on; old tiles may be left out
J6 down 7S *7D (7H)   a joker names its card; ';' separates the plays of one turn
swap 2C KS, swap all  with no legal play, while the box has tiles
pass                  with no legal play and an empty box
hint                  the engine's best turns (the log notes that you asked)
board                 draw the board again
end                   all agree to stop: the game is scored as it stands
quit                  leave; every turn is saved. Tab completes, Up recalls."""


def play_on(playing: Playing) -> None:
    dealer, game_id = playing.dealer, playing.game.id
    prompters = {seat: Prompter() for seat, each in enumerate(playing.seats) if not each.strategy}
    say(f"Game {game_id}. Type 'help' for how to write a turn.")
    if len(prompters) < len(playing.seats):
        load_kernel()
    try:
        while not dealer.finished:
            if playing.seat.strategy:
                say(turn_line(playing.let_bot_move(), dealer.players, hide_swap=True))
            elif not _person_moves(playing, prompters[dealer.seat], len(prompters) > 1):
                break
    except KeyboardInterrupt:
        say()
    if not dealer.finished:
        say(f"Saved. Resume with: ginnykub play {game_id}")
        return
    show_board(dealer.position)
    say("The game is over.\n", "bold")
    show_result(score_sheet_of(playing.game))
    say(f"Review it with: ginnykub analyze {game_id}")


def _person_moves(playing: Playing, prompter: Prompter, shared: bool) -> bool:
    """False if they quit."""
    name, rack = safe(playing.seat.name), playing.dealer.view().rack
    if shared and is_interactive():
        console().file.write("\x1b[3J")  # the lines that have scrolled away, too
        console().clear()
        _show_table(playing, rack_too=False)
        if Prompter().raw(f"Pass the keyboard to {name}, then press Enter. ") is None:
            return False
        console().clear()
    _show_table(playing)
    words = [*_WORDS, *(tile.text for tile in rack)]
    while (line := prompter.line(f"{name}> ", words)) is not None:
        try:
            if _obey(playing, line):
                return True
        except (IllegalTurnError, RecordError) as error:
            say(f"Refused: {error}", "red")
    return False


def _obey(playing: Playing, line: str) -> bool:
    """True once the turn is over."""
    word = " ".join(line.casefold().split())
    if word in ("help", "?"):
        say(_HELP)
    elif word == "board":
        _show_table(playing)
    elif word == "hint":
        load_kernel()
        show_advice(playing.hint())
    elif word == "end":
        if confirm("Does everyone agree to stop?", default=False):
            playing.agree_to_stop()
    else:
        if word == "swap all":
            line = " ".join(["swap", *(tile.text for tile in playing.dealer.view().rack)])
        verdict = playing.dealer.preview(read_turn(line)[1])
        show_working(working_of(verdict))
        if not confirm(f"{verdict.turn.action} scores {verdict.score}. Make this turn?"):
            return False
        say(turn_line(playing.take(verdict.turn.action), playing.dealer.players, hide_swap=True))
        return True
    return playing.dealer.finished


def _show_table(playing: Playing, rack_too: bool = True) -> None:
    dealer, sight = playing.dealer, playing.dealer.view()
    recent = dealer.judge.verdicts[1 - len(dealer.players) :]
    say()
    show_board(sight.position, {square for verdict in recent for square in verdict.new})
    for verdict in recent:
        say(turn_line(verdict, dealer.players, hide_swap=True))
    show_totals(by_player(dealer.players, sight.totals), sight.box)
    if rack_too:
        say(rack_text(sight.rack))
