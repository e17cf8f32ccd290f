"""Judging games and single plays."""

from typing import Annotated

from typer import Argument, Exit, Option

from ginnykub import GinnykubError

from ..options import AsOf, BoardName, Db, Json, MaybeGame, Rules, open_game


def audit(
    game: MaybeGame = None,
    turn: Annotated[int | None, Option(help="Only this turn, with its board and working.")] = None,
    everything: Annotated[
        bool, Option("--all", help="List the stored games that have findings.")
    ] = False,
    as_of: AsOf = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Check a game against the rules. Exits with 1 if there are findings.

    Example: ginnykub audit last --turn 3
    """
    from ginnykub.audit.score_sheet import score_sheet_of

    from ..show.audit import show_sheet
    from ..show.output import print_json

    if everything == bool(game) or (everything and (turn or as_of)):
        raise GinnykubError("Give a GAME, such as 'last', or --all with no --turn or --as-of.")
    if not game:
        raise Exit(_audit_all(db, json))
    found = open_game(game, db, as_of)
    sheet = score_sheet_of(found, turn)
    if json:
        print_json(sheet)
    else:
        show_sheet(sheet, found.audit.verdict(turn) if turn else None)
    raise Exit(int(bool(sheet.findings)))


def _audit_all(db: Db, json: bool) -> int:
    from ginnykub.archive.queries import games_with_findings

    from ..show.output import print_json, say, table
    from .archive import fresh_views

    answer = games_with_findings(fresh_views(db))
    if json:
        print_json({"games": answer.objects()})
    elif answer.rows:
        table(("Id", "Name", "Players", "Board", "Rules", ">Findings", "Codes"), answer.rows)
    else:
        say("No stored game has findings.")
    return int(bool(answer.rows))


def score(
    play: Annotated[list[str], Argument(metavar="PLAY", help="The turn, as in a record.")],
    on: Annotated[str, Option(metavar="SETUP", help="The plays already on the board.")] = "",
    board: BoardName = None,
    rules: Rules = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Judge and score one turn on a typed position. Exits with 1 if there are findings.

    Example: ginnykub score "J6 down 7S 7D (7H) = 42" --on "H8 across 5H 6H 7H"
    """
    from ginnykub.game.record import Turn
    from ginnykub.records.draft import read_setup
    from ginnykub.records.settings import board_and_rules
    from ginnykub.records.typed_notation import read_turn
    from ginnykub.rules.position import Position
    from ginnykub.services.positions import judged_play

    from ..show.audit import show_findings
    from ..show.board import show_board
    from ..show.output import print_json, say
    from ..show.turns import show_working

    empty = Position(*board_and_rules(board, rules))
    rack, action, claimed = read_turn(" ".join(play))
    scored, verdict = judged_play(
        empty, Turn(0, action, rack, claimed), read_setup(on, empty.board)
    )
    if json:
        print_json(scored)
    else:
        say(f"Board: {empty.board.name}. House rules: {empty.rules}.")
        show_board(verdict.after or empty, verdict.new)
        show_working(scored.working)
        say(f"The turn scores {scored.score}.", "bold")
        show_findings(scored.findings, where=False)
        for assumption in scored.assumptions:
            say(assumption)
    raise Exit(int(bool(scored.findings)))


def rules(
    code: Annotated[str | None, Argument(help="A finding's code, or a house rule.")] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Explain a rule or a finding, and say what is published and what is our ruling.

    Example: ginnykub rules bad-line
    """
    from ginnykub.errors import did_you_mean
    from ginnykub.rules.breaches import RULES
    from ginnykub.rules.house import HOUSE_RULES

    from ..show.audit import show_rule
    from ..show.output import print_json, say_all

    wanted = code and code.casefold()
    found = [{"code": c, **rule._asdict()} for c, rule in RULES.items() if wanted in (None, c)]
    house = {name: effect for name, effect in HOUSE_RULES.items() if wanted in (None, name)}
    if not found and not house:
        hint = did_you_mean(code or "", [*RULES, *HOUSE_RULES])
        raise GinnykubError(f"There is no rule {code!r}. {hint}")
    if json:
        print_json({"rules": found, "house_rules": house})
        return
    for rule in found:
        show_rule(**rule)
    say_all("House rules, off unless a game names them", (f"{n}: {e}" for n, e in house.items()))
