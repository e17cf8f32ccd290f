"""Finding games and stepping through them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ginnykub.errors import BadInputError

from ..options import AnyGame, AsOf, Db, Json, open_app

if TYPE_CHECKING:
    from ginnykub.app import App, GameView

_LISTED = 30


def games(
    limit: Annotated[
        int | None, Option(min=1, help=f"List this many. Default: {_LISTED}, or all with --json.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Include void games.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the stored games, the latest last.

    Example: ginnykub games --limit 5
    """
    from ..show.output import print_json, say, table

    archive = open_app(db).games
    found = archive.latest(limit or (None if json else _LISTED), void=everything)
    if json:
        print_json({"games": found})
    elif not found and archive.count(void=True):
        say("Every stored game is void. Add --all to list them.")
    elif not found:
        say("No game is stored yet. Try 'ginnykub demo' or 'ginnykub import'.")
    else:
        rows = ((g.id, g.name, ", ".join(g.players), g.date, g.kind) for g in found)
        table(("Id", "Name", "Players", "Date", "Kind"), rows)
        if (count := archive.count(void=everything)) > len(found):
            say(f"The latest {len(found)} of {count:,}. Use --limit for more.", "dim")


def replay(
    game: AnyGame,
    turn: Annotated[
        int | None, Option(help="Print the board after this turn; 0 is the deal.")
    ] = None,
    grid: Annotated[
        bool, Option("--grid", help="Write the board as a grid, which --tiles reads.")
    ] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file for --grid: CSV if it ends in .csv.")
    ] = None,
    as_of: AsOf = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Show a position, or on a terminal step through the game with the arrow keys.

    Example: ginnykub replay last --turn 9
    """
    from ..prompting import is_interactive
    from ..show.output import print_json

    if grid:
        _write_grid(open_app(db), game, turn, as_of, output, json)
        return
    if output:
        raise BadInputError("--output writes a grid. Add --grid.")
    games = open_app(db).games
    view = games.view(games.open(game, as_of))
    if json:
        print_json(view.replay(turn))
    elif turn is None and is_interactive():
        _step_through(view)
    else:
        _show(view, turn)


def _write_grid(
    app: "App", game: str, turn: int | None, as_of: int | None, output: Path | None, json: bool
) -> None:
    from ..show.output import print_file, print_json, say

    ending = output.suffix.lower() if output else ""
    if ending in (".xlsx", ".xls", ".ods"):
        raise BadInputError("Workbooks are only read. Name the file .csv, which Excel opens.")
    snapshot = app.games.open(game, as_of)
    text = app.files.grid(snapshot, turn, as_csv=ending == ".csv")
    if output:
        app.files.save(output, text, snapshot)
        print_json({"paths": [output]}) if json else say(f"Wrote {output}")
    else:
        print_json({"grid": text}) if json else print_file(text)


def _show(game: "GameView", number: int | None) -> None:
    from ..show.board import rack_text, show_board
    from ..show.output import say
    from ..show.turns import show_end, show_totals, show_turn

    state = game.replay(number)
    moment = f"after turn {state.turn} of {len(game.turns)}" if state.turn else "the deal"
    moment = "the result" if number is None and game.is_result_alone else moment
    say(f"{game.name}: {moment}", "bold")
    show_board(game.diagram(state.turn))
    if state.turn:
        turn = game.turns[state.turn - 1]
        if turn.rack:
            say(rack_text(turn.sorted_rack))
        show_turn(turn)
        for line in (*(finding.message for finding in turn.findings), *turn.notes):
            say(f"  {line}")
    if state.turn and not state.board_known:
        say("The tiles of a turn were not recorded, so this is the last board that is known.")
    if uncertain := [str(at) for at, mark in state.marks.items() if mark == "uncertain"]:
        say(f"Uncertain turns so far, which may have gone otherwise: {', '.join(uncertain)}.")
    show_totals(state.totals, state.box)
    if number is None:
        show_end(game)


def _step_through(game: "GameView") -> None:
    from prompt_toolkit import ANSI, Application
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.layout import FormattedTextControl, Layout, Window

    from ..show.output import console, say

    number = last = len(game.turns)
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
