"""The layout of a published site: the path of each page, and the links between the pages."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from urllib.parse import quote

from ginnykub.analysis.league import LeagueSummary
from ginnykub.records.names import name_key
from ginnykub.reporting import assets
from ginnykub.reporting.link_styles import LinkStyle
from ginnykub.reporting.names import game_file, player_file

INDEX, ALL_GAMES = "index.html", "games.html"
GAMES, PLAYERS, ASSETS = "games", "players", "ginnykub-assets"
_ASSETS = (assets.SCRIPT, assets.STYLES, assets.PLOTLY)
_FINGERPRINT = re.compile(r'<meta name="ginnykub" content="(\w+)">')


class SitePlan:
    """The path of each player's page and each game's page, relative to the site's folder.

    `key_of` maps a name to its player's key, so that all of a player's aliases lead to one page.
    """

    def __init__(self, league: LeagueSummary, key_of: Callable[[str], str] = name_key) -> None:
        self.table_counts, self._key_of = league.as_written, key_of
        self._players = {key_of(row["player"]): row["player"] for row in league.standings}
        self._games = {row["game"]: row for row in league.results}

    def player(self, name: str) -> str:
        """Return the path of a player's page, or "" if the player is not in the league."""
        shown = self._players.get(self._key_of(name))
        return f"{PLAYERS}/{player_file(shown)}" if shown else ""

    def game(self, game_id: str, turn: int | None = None) -> str:
        """Return the path of a game's page or, if `turn` is given, of that turn's dispute sheet.

        Return "" if the game is not in the league.
        """
        if not (row := self._games.get(game_id)):
            return ""
        title = row["name"] or " v ".join(sorted(each["player"] for each in row["players"]))
        return f"{GAMES}/{game_file(game_id, title, row['date'], turn)}"


class SiteLinks(LinkStyle):
    """The relative links from the page at `path` to the rest of a published site.

    On a game's page, `disputed_turns` lists the turns that have a dispute sheet.
    """

    def __init__(
        self, plan: SitePlan, path: str, fingerprint: str, disputed_turns: tuple[int, ...] = ()
    ) -> None:
        self._plan, self._disputed_turns = plan, disputed_turns
        self._up = "../" * path.count("/")
        self.fingerprint, self.table_counts = fingerprint, plan.table_counts

    def asset(self, name: str) -> str:
        return f"{self._link(f'{ASSETS}/{name}')}?{assets.version_of(name)}"

    def league(self) -> str:
        return self._link(INDEX)

    def all_games(self) -> str:
        return self._link(ALL_GAMES)

    def player(self, name: str) -> str:
        return self._link(self._plan.player(name))

    def game(self, game_id: str) -> str:
        return self._link(self._plan.game(game_id))

    def dispute(self, game_id: str, turn: int) -> str:
        has_sheet = turn in self._disputed_turns
        return self._link(self._plan.game(game_id, turn)) if has_sheet else ""

    def _link(self, path: str) -> str:
        return self._up + quote(path) if path else ""


def site_assets() -> Mapping[str, str]:
    """Return the text of each script and style sheet that a site needs, by its path."""
    return {f"{ASSETS}/{name}": assets.asset(name) for name in _ASSETS}


def fingerprint_of(*parts: object) -> str:
    """Return a hash of the values that a page is made from, and of this release's version."""
    return sha256(ascii((_versions(), parts)).encode()).hexdigest()[:16]


def fingerprint_in(start_of_page: str) -> str | None:
    """Return the fingerprint in a page's head, or None if the page is not part of a site."""
    found = _FINGERPRINT.search(start_of_page)
    return found[1] if found else None


@cache
def _versions() -> tuple[str, ...]:
    return (version("ginnykub"), *map(assets.version_of, _ASSETS))
