"""The options that choose the league's games, which `stats`, `insights` and `report` share."""

import re
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Option

import ginnykub.app
from ginnykub.errors import BadInputError

from .options import split_words

if TYPE_CHECKING:
    from ginnykub.app import LeagueChoice

_CHOOSING = "Choosing the games"  # This is the title of their panel in the help.

Player = Annotated[str | None, Option(metavar="NAME", help="Show the league for this player.")]
Since = Annotated[
    datetime | None,
    Option(
        formats=["%Y-%m-%d"], help="Only games on or after this day.", rich_help_panel=_CHOOSING
    ),
]
Until = Annotated[
    datetime | None,
    Option(
        formats=["%Y-%m-%d"], help="Only games on or before this day.", rich_help_panel=_CHOOSING
    ),
]
AsWritten = Annotated[
    bool, Option("--as-written", help="Count the table's own results, not those by the rules.")
]
Kind = Annotated[
    list[str] | None,
    Option(
        help="Only games of this kind: table, dealt or simulated. Repeatable.",
        rich_help_panel=_CHOOSING,
    ),
]
Bots = Annotated[
    bool | None,
    Option(
        "--with-bots/--no-bots",
        help="Only games with a bot, or only without.",
        rich_help_panel=_CHOOSING,
    ),
]
Header = Annotated[
    list[str] | None,
    Option(
        metavar="KEY=VALUE",
        help="Only games with this header, as in Venue=club. Repeatable.",
        rich_help_panel=_CHOOSING,
    ),
]
Last = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Only the player's latest N games.", rich_help_panel=_CHOOSING),
]
MinGames = Annotated[
    int | None,
    Option(min=1, help="The games needed for a rank. Default: 3, or as many as anyone has played."),
]


class LeagueOptions(NamedTuple):
    """The options that choose and count the league's games."""

    since: Since = None
    until: Until = None
    as_written: bool = False
    kind: Kind = None
    bots: Bots = None
    header: Header = None
    min_games: MinGames = None

    def choice(self, player: str | None, simulated: bool) -> "LeagueChoice":
        return ginnykub.app.LeagueChoice(
            player=player,
            since=self.since.date() if self.since else None,
            until=self.until.date() if self.until else None,
            simulated=simulated,
            as_written=self.as_written,
            kinds=split_words(self.kind or ()),
            with_bots=self.bots,
            headers=[_header(text) for text in self.header or ()],
            least_games=self.min_games,
        )


def _header(text: str) -> tuple[str, str]:
    if not (parts := re.fullmatch(r"([^=:]+)[=:](.*)", text)):
        raise BadInputError(f"{text!r} needs a key and a value, as in --header Venue=club.")
    return parts[1].strip(), parts[2].strip()
