"""The `demo` command, which gives a new user a game to look at."""

from typing import Annotated

from typer import Option

from ..options import Db, Json, open_app
from ..show.audit import show_sheet
from ..show.output import print_json, say, say_all
from .report import write_page

_NEXT = (
    "ginnykub replay demo                  step through the game",
    "ginnykub dispute show demo --turn {}  the evidence on the wrong score",
    "ginnykub report demo --open           the report again, with every turn reviewed",
    "ginnykub play --players North,expert  play a bot",
    "ginnykub serve --share                keep score, play and review on phones",
)


def demo(
    show: Annotated[bool, Option("--open", help="Open the report in the browser.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Store a generated game with one wrong score, audit it and write its report.

    Example: ginnykub demo --open
    """
    app = open_app(db)
    game = app.imports.import_demo()
    sheet = app.games.audit(game)
    path = write_page(app, app.reports.game_page(game), app.reports.file_name(game), None, show)
    if json:
        print_json({"id": game.id, "path": path, "audit": sheet})
        return
    say(
        "This is a game between two bots, with one score written down wrongly. Here is its audit.\n"
    )
    show_sheet(sheet)
    say(f"\nA report on the game, to open in a browser, is in {path}")
    turn = next((finding.turn for finding in sheet.findings if finding.turn), 1)
    say_all("What to try next", (line.format(f"{turn:<2}") for line in _NEXT))
