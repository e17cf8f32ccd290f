"""Filling in the templates. Everything is escaped unless it is our own markup."""

import json
from collections.abc import Collection, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from ginnykub.analysis.grades import FAULTS
from ginnykub.reporting import assets, review_words
from ginnykub.reporting.names import isolated
from ginnykub.reporting.places import Place
from ginnykub.reporting.plain_words import FINDING_WORDS, plain
from ginnykub.rules.board import COLOURS, Board
from ginnykub.rules.squares import column_and_row, column_letter, square_from
from ginnykub.rules.tiles import RANKS, SUIT_SYMBOLS, TILES

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def templates_of(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


@cache
def _environment() -> Environment:
    environment = templates_of("ginnykub.reporting")
    environment.globals.update(
        COLOURS=COLOURS,
        FAULTS=FAULTS,
        FINDING_WORDS=FINDING_WORDS,
        RANKS=RANKS,
        SUIT_SYMBOLS=SUIT_SYMBOLS,
        TILES=TILES,
        assets=assets,
        column_and_row=column_and_row,
        column_letter=column_letter,
        square_from=square_from,
        words=review_words,
    )
    environment.filters.update(
        plain=_plain, isolated=isolated, signed=_signed, total=_total, counted=_counted
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # and keys in order
    return environment


def render(
    template: str,
    place: Place,
    typed: Collection[str] = (),
    figures: "Mapping[str, Figure] | None" = None,
    **values: Any,
) -> str:
    """`typed` is what people wrote, which is never put into other words."""
    drawn = {name: json.loads(figure.to_json()) for name, figure in (figures or {}).items()}
    page = _environment().get_template(template)
    return page.render(place=place, typed=typed, figures=drawn, **values)


@pass_context
def _plain(context: Context, text: object) -> str:
    return plain(str(text), context["typed"])


def _signed(points: float) -> str:
    return f"{points:+.0f}".replace("-", "−") if round(points) else "0"


def _total(points: int) -> str:
    return str(points).replace("-", "−")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def board_svg(board: Board, tiles: Mapping[str, str]) -> str:
    """For a notebook, which runs no script."""
    return _environment().get_template("position.svg").render(board=board, tiles=tiles)
