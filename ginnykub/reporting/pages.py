"""Rendering the reports' templates. Every value is escaped unless it is our own markup."""

import json
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ginnykub.analysis.grades import FAULTS
from ginnykub.messages import counted
from ginnykub.reporting import assets, review_words
from ginnykub.reporting.boards import colours_of
from ginnykub.reporting.link_styles import LinkStyle
from ginnykub.reporting.names import isolated
from ginnykub.reporting.page_text import FINDING_WORDS, with_suits, worded
from ginnykub.reporting.still_boards import SharedShapes, drawing_of
from ginnykub.rules.board import Board
from ginnykub.rules.tiles import RANKS, SUIT_SYMBOLS, TILES

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def templates_of(package: str) -> Environment:
    """Return a Jinja environment for a package's templates, with the filters for wording text."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(worded=worded, with_suits=with_suits, isolated=isolated)
    return environment


@cache
def _environment() -> Environment:
    environment = templates_of("ginnykub.reporting")
    environment.globals.update(
        FAULTS=FAULTS,
        FINDING_WORDS=FINDING_WORDS,
        RANKS=RANKS,
        SUIT_SYMBOLS=SUIT_SYMBOLS,
        TILES=TILES,
        assets=assets,
        drawing_of=drawing_of,
        words=review_words,
    )
    environment.filters.update(signed=_signed, total=_total, counted=counted)
    # This makes JSON compact, and replaces Jinja's default of sorting the keys.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def render(
    template: str,
    links: LinkStyle,
    figures: "Mapping[str, Figure] | None" = None,
    **values: Any,
) -> str:
    """Return the HTML of a report's template, filled in with these links, charts and values."""
    drawn = {name: json.loads(figure.to_json()) for name, figure in (figures or {}).items()}
    page = _environment().get_template(template)
    is_file = not links.asset(assets.SCRIPT)
    return page.render(links=links, figures=drawn, is_file=is_file, shapes=SharedShapes(), **values)


def _signed(points: float) -> str:
    return f"{points:+.0f}".replace("-", "−") if round(points) else "0"


def _total(points: int) -> str:
    return str(points).replace("-", "−")


def board_svg(board: Board, tiles: Mapping[str, str]) -> str:
    """Return a board and its tiles as SVG, for a notebook, where no script can draw it."""
    colours = colours_of(board.layout)
    drawing = drawing_of({"colours": colours, "tiles": dict(tiles), "highlights": {}})
    return _environment().get_template("position.svg").render(drawing=drawing)
