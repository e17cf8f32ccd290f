"""The `rules` command."""

from typing import Annotated

from typer import Argument, Option

from ginnykub.errors import BadInputError, NotFoundError

from ..options import Db, Json, open_app
from ..show.audit import show_rule
from ..show.output import print_json, say_all
from ..show.rules import show_answer, show_lesson

_ADVICE = (
    "Try a word such as joker, ace, red, swap or notation. "
    "'ginnykub rules' teaches the game, and 'ginnykub rules --all' lists every rule."
)


def rules(
    code: Annotated[
        list[str] | None,
        Argument(
            metavar="QUESTION",
            help="A question in words, 'notation', a finding's code or a house rule.",
        ),
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="List every rule, ruling, house rule and finding's code.")
    ] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Learn the game in one screen, or ask a question about its rules.

    Each answer says what is a published rule, and what is our ruling where those leave a gap.

    Example: ginnykub rules "can I take a joker back"
    """
    asked = " ".join(code or ()).strip()
    if asked and everything:
        raise BadInputError("Give a question or --all, not both.")
    jobs = open_app(db).rules
    try:
        book = jobs.rule_book(asked)
    except NotFoundError as error:
        raise NotFoundError(f"{error} {_ADVICE}") from None
    if json:
        print_json(book)
    elif not (asked or everything):
        show_lesson(jobs.lesson())
    elif book.answers:
        for answer in book.answers:
            show_answer(answer)
        if everything:
            codes = ", ".join(rule["code"] for rule in book.rules)
            say_all("The codes of findings, each of which 'ginnykub rules CODE' explains", [codes])
    else:
        for rule in book.rules:
            show_rule(**rule)
        house = (f"{name}: {effect}" for name, effect in book.house_rules.items())
        say_all("House rules, off unless a game names them", house)
