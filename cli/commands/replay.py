"""Finding games and stepping through them."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..options import AnyGame, AsOf, Db, Json, open_game, open_log

if TYPE_CHECKING:
    from ginnykub.game.game import Game

_LISTED = 30


def games(
    limit: Annotated[
        int | None, Option(min=1, help=f"List this many. Default: {_LISTED}, or all with --json.")
    ] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the stored games, the latest last.

    Example: ginnykub games --limit 5
    """
    from ginnykub.archive.queries import count_games

    from ..show.output import print_json, say, table

    log = open_log(db)
    found = log.games(limit or (None if json else _LISTED))
    if json:
        print_json({"games": found})
    elif not found:
        say("No game is stored yet. Try 'ginnykub demo' or 'ginnykub import'.")
    else:
        rows = ((g.id, g.name, ", ".join(g.players), g.date, g.kind) for g in found)
        table(("Id", "Name", "Players", "Date", "Kind"), rows)
        if (count := count_games(log)) > len(found):
            say(f"The latest {len(found)} of {count:,}. Use --limit for more.", "dim")


def replay(
    game: AnyGame,
    turn: Annotated[
        int | None, Option(help="Print the board after this turn; 0 is the deal.")
    ] = None,
    as_of: AsOf = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Show a position, or on a terminal step through the game with the arrow keys.

    Example: ginnykub replay last --turn 9
    """
    from ginnykub.services.positions import replay_of

    from ..prompting import is_interactive
    from ..show.output import print_json

    found = open_game(game, db, as_of)
    if json:
        print_json(replay_of(found, turn))
    elif turn is None and is_interactive():
        _step_through(found)
    else:
        _show(found, turn)


def _show(game: "Game", number: int | None) -> None:
    from ginnykub.services.positions import last_known, replay_of

    from ..show.board import rack_text, show_board
    from ..show.output import say
    from ..show.turns import show_totals, turn_line

    state, last = replay_of(game, number), len(game.audit.verdicts)
    verdict = game.audit.verdict(state.turn) if state.turn else None
    say(f"{game.title}: {f'after turn {state.turn} of {last}' if verdict else 'the deal'}", "bold")
    show_board(last_known(game, state.turn), verdict.new if verdict else ())
    if verdict:
        if verdict.turn.rack:
            say(rack_text(verdict.turn.rack))
        say(turn_line(verdict, game.heading.players))
        for line in (*(breach.message for breach in verdict.breaches), *verdict.turn.notes):
            say(f"  {line}")
    if not state.board_known:
        say("The tiles of a turn were not recorded, so this is the last board that is known.")
    show_totals(state.totals, state.box)
    if number is None and game.audit.result.finished:
        say("The game is over, and the totals are less the last racks.")


def _step_through(game: "Game") -> None:
    from prompt_toolkit import ANSI, Application
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.layout import FormattedTextControl, Layout, Window

    from ..show.output import console, say

    number = last = len(game.audit.verdicts)
    steps = {"left": -1, "up": -1, "right": 1, "down": 1, "home": -last, "end": last}
    keys = KeyBindings()

    def screen() -> ANSI:
        with console().capture() as captured:
            _show(game, None if number == last else number)
            say("Arrow keys: step   Home, End: jump   q: quit", "dim")
        return ANSI(captured.get())

    def press(event: KeyPressEvent) -> None:
        nonlocal number
        if (key := event.key_sequence[0].key) in steps:
            number = max(0, min(last, number + steps[key]))
        else:
            event.app.exit()

    for key in (*steps, "q", "c-c", "c-d"):
        keys.add(key)(press)
    layout = Layout(Window(FormattedTextControl(screen, show_cursor=False)))
    Application[None](layout, key_bindings=keys, full_screen=True).run()
