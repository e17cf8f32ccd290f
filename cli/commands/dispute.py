"""Disputes, from the claim to the decision."""

from typing import Annotated

from typer import Argument, Option, Typer

from ginnykub import GinnykubError

from ..options import (
    AnyGame,
    By,
    Db,
    Json,
    MaybeGame,
    StoredGame,
    author,
    open_game,
    open_stored,
)
from .correct import add

dispute = Typer(
    no_args_is_help=True,
    help="Open, show, resolve and list disputes.\n\nExample: ginnykub dispute show last --turn 3",
)
Number = Annotated[int | None, Option("--dispute", help="Its number, if the game has several.")]
OfTurn = Annotated[int | None, Option(help="The disputed turn.")]


@dispute.command("open")
def open_dispute(
    game: StoredGame,
    turn: Annotated[int, Option(help="The disputed turn.")],
    claim: Annotated[str, Option(help="What is claimed.")] = "The turn is contested.",
    by: By = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Record a claim about a turn.

    Example: ginnykub dispute open last --turn 3 --by South --claim "Red does not count here."
    """
    from ginnykub.game import corrections, disputes

    log, found = open_stored(game, db)
    add(log, found, disputes.open_dispute(found, turn, claim, corrections.signed(author(by))), json)


@dispute.command()
def show(
    game: AnyGame = "last",
    turn: OfTurn = None,
    number: Number = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Lay out the evidence on a disputed turn, or with --turn on any turn.

    Example: ginnykub dispute show last --turn 3
    """
    from ginnykub.audit.case_file import case_file
    from ginnykub.game.disputes import find_dispute

    from ..show.audit import show_case
    from ..show.output import print_json

    found = open_game(game, db)
    if turn is None and (turn := find_dispute(found, number).turn) is None:
        raise GinnykubError(f"The disputed turn was withdrawn. See 'ginnykub log {found.id}'.")
    case = case_file(found, turn)
    print_json(case) if json else show_case(case, found.audit.verdict(turn))


@dispute.command()
def resolve(
    game: Annotated[str, Argument(metavar="GAME", help="The stored game.")],
    decision: Annotated[str, Option(help="What the table decided.")],
    score: Annotated[
        int | None,
        Option(min=-(10**6), max=10**6, help="What the turn is to count, if it changes."),
    ] = None,
    turn: OfTurn = None,
    number: Number = None,
    by: By = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Record the table's decision. Standings show it apart from the score by the rules.

    Example: ginnykub dispute resolve last --decision "Split the difference." --score 50
    """
    from ginnykub.game import corrections, disputes

    log, found = open_stored(game, db)
    chosen = disputes.find_dispute(found, number, turn)
    add(log, found, disputes.resolve(chosen, decision, score, corrections.signed(author(by))), json)


@dispute.command("list")
def list_disputes(
    game: MaybeGame = None,
    everything: Annotated[bool, Option("--all", help="Include those that are resolved.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the open disputes, of one game or of all.

    Example: ginnykub dispute list --all
    """
    from ginnykub.archive.queries import all_disputes
    from ginnykub.audit.case_file import summary_of_dispute

    from ..show.audit import show_disputes
    from ..show.output import print_json, say
    from .archive import fresh_views

    if game:
        found = open_game(game, db)
        disputes = [summary_of_dispute(found, each) for each in found.folded.disputes]
    else:
        disputes = all_disputes(fresh_views(db))
    disputes = [each for each in disputes if each.open or everything]
    if json:
        print_json({"disputes": disputes})
    elif disputes:
        show_disputes(disputes)
    else:
        say("There is no dispute." if everything else "No dispute is open.")
