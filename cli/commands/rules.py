"""The `rules` command."""

from typing import Annotated

from typer import Argument

from ..options import Db, Json, open_app
from ..show.audit import show_rule
from ..show.output import print_json, say_all


def rules(
    code: Annotated[
        str | None, Argument(help="A finding's code, a house rule, or a word such as joker.")
    ] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Explain a rule or a finding, and say what is published and what is our ruling.

    Example: ginnykub rules bad-line
    """
    book = open_app(db).rules.rule_book(code)
    if json:
        print_json(book)
        return
    for rule in book.rules:
        show_rule(**rule)
    house = (f"{name}: {effect}" for name, effect in book.house_rules.items())
    say_all("House rules, off unless a game names them", house)
