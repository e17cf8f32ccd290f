"""The `dispute` commands, which take a dispute from the claim to the decision."""

from typing import Annotated

from typer import Argument, Option, Typer

import ginnykub.app
from ginnykub.errors import BadInputError

from ..interactive.changing import show_and_commit
from ..options import AnyGame, By, Db, FullReceipt, Json, MaybeGame, StoredGame, author, open_app
from ..show.audit import show_case, show_disputes
from ..show.board_note import board_note
from ..show.output import print_json, say
from ..show.waiting import progress_shown

dispute = Typer(
    no_args_is_help=True,
    help="Open, answer, show and resolve disputes.\n\nExample: ginnykub dispute show last --turn 3",
)
Number = Annotated[
    int | None, Option("--dispute", help="The dispute's number, if the game has several.")
]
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

    app = open_app(db)
    proposal = app.propose(game, ginnykub.app.OpenDispute(turn, claim), by=author(by))
    show_and_commit(app, proposal, json=json)


@dispute.command()
def reply(
    game: StoredGame,
    text: Annotated[str, Option(help="The answer to the claim.")],
    turn: OfTurn = None,
    number: Number = None,
    by: By = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Record a reply to the claim. It is shown with the dispute.

    Example: ginnykub dispute reply last --by North --text "The line was new."
    """

    app = open_app(db)
    proposal = app.propose(game, ginnykub.app.ReplyToDispute(text, number, turn), by=author(by))
    show_and_commit(app, proposal, json=json)


@dispute.command()
def show(
    game: AnyGame = "last",
    turn: OfTurn = None,
    number: Number = None,
    full_receipt: FullReceipt = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Lay out the evidence on a disputed turn, or with --turn on any turn.

    Example: ginnykub dispute show last --turn 3
    """
    games = open_app(db).games
    snapshot = games.open(game)
    case = games.case_file(snapshot, turn, number)
    if json:
        print_json(case)
    else:
        show_case(case, games.view(snapshot), board_note(case, snapshot), full_receipt)


@dispute.command()
def resolve(
    game: Annotated[str, Argument(metavar="GAME", help="The stored game.")],
    decision: Annotated[str, Option(help="What the table decided.")] = "",
    stands: Annotated[
        bool, Option("--stands", help="The turn stands, and counts the score that was written.")
    ] = False,
    by_rules: Annotated[
        bool,
        Option("--by-rules", help="The turn counts what the rules give, even if corrected later."),
    ] = False,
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
    """Record the table's decision. Standings show it separately from the score by the rules.

    Example: ginnykub dispute resolve last --decision "Split the difference." --score 50
    """

    if not (decision or stands or by_rules):
        raise BadInputError("Say what the table decided with --decision, --stands or --by-rules.")
    app, change = (
        open_app(db),
        ginnykub.app.ResolveDispute(decision, score, number, turn, stands, by_rules),
    )
    proposal = app.propose(game, change, by=author(by))
    show_and_commit(app, proposal, json=json)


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
    app = open_app(db)
    with progress_shown() as progress:
        disputes = app.games.disputes(game) if game else app.archive.disputes(progress)
    disputes = [each for each in disputes if each.open or everything]
    if json:
        print_json({"disputes": disputes})
    elif disputes:
        show_disputes(disputes)
    else:
        say("There is no dispute." if everything else "No dispute is open.")
