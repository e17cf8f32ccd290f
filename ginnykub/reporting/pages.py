"""Filling in the templates. Everything is escaped unless it is our own markup."""

import json
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ginnykub.reporting import review_words
from ginnykub.rules.board import COLOURS, Board
from ginnykub.rules.breaches import BASIS_NAMES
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
        BASIS_NAMES=BASIS_NAMES,
        COLOURS=COLOURS,
        RANKS=RANKS,
        SUIT_SYMBOLS=SUIT_SYMBOLS,
        TILES=TILES,
        column_and_row=column_and_row,
        column_letter=column_letter,
        square_from=square_from,
        words=review_words,
    )
    return environment


def render(template: str, figures: "Mapping[str, Figure] | None" = None, **values: Any) -> str:
    """One page that needs no network. Plotly's script is in it once, if it has figures."""
    plotly = Markup()
    if figures:
        from plotly.offline import get_plotlyjs

        plotly = Markup(get_plotlyjs())
    drawn = {name: json.loads(figure.to_json()) for name, figure in (figures or {}).items()}
    return _environment().get_template(template).render(figures=drawn, plotly=plotly, **values)


def board_svg(board: Board, tiles: Mapping[str, str]) -> str:
    return _environment().get_template("position.svg").render(board=board, tiles=tiles)
