"""The league as a folder of linked pages: which file each page is, and how they link."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from urllib.parse import quote

from ginnykub.analysis.league import League
from ginnykub.records.names import name_key
from ginnykub.reporting import assets
from ginnykub.reporting.link_styles import LinkStyle
from ginnykub.reporting.names import game_file, player_file

INDEX, ALL_GAMES = "index.html", "games.html"
GAMES, PLAYERS, ASSETS = "games", "players", "ginnykub-assets"
_ASSETS = (assets.SCRIPT, assets.STYLES, assets.PLOTLY)
_STAMP = re.compile(r'<meta name="ginnykub" content="(\w+)">')


class SitePlan:
    """Paths are from the site's folder. `known_as` gives the key of the player that a name is."""

    def __init__(self, league: League, known_as: Callable[[str], str] = name_key) -> None:
        self.table_counts, self._known_as = league.as_written, known_as
        self._players = {known_as(row["player"]): row["player"] for row in league.standings}
        self._games = {row["game"]: row for row in league.results}

    def player(self, name: str) -> str:
        shown = self._players.get(self._known_as(name))
        return f"{PLAYERS}/{player_file(shown)}" if shown else ""

    def game(self, game_id: str, turn: int | None = None) -> str:
        """With `turn`, its dispute sheet."""
        if not (row := self._games.get(game_id)):
            return ""
        title = row["name"] or " v ".join(sorted(each["player"] for each in row["players"]))
        return f"{GAMES}/{game_file(game_id, title, row['date'], turn)}"


class InSite(LinkStyle):
    """`sheets` are the turns of the page's game that have a dispute sheet."""

    def __init__(self, plan: SitePlan, path: str, stamp: str, sheets: tuple[int, ...] = ()) -> None:
        self._plan, self._up, self.stamp = plan, "../" * path.count("/"), stamp
        self._sheets, self.table_counts = sheets, plan.table_counts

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
        return self._link(self._plan.game(game_id, turn)) if turn in self._sheets else ""

    def _link(self, path: str) -> str:
        return self._up + quote(path) if path else ""


def site_assets() -> Mapping[str, str]:
    return {f"{ASSETS}/{name}": assets.asset(name) for name in _ASSETS}


def stamp_for(*parts: object) -> str:
    """Of a page that is made from these, by this release."""
    return sha256(ascii((_versions(), parts)).encode()).hexdigest()[:16]


def stamp_in(start_of_page: str) -> str | None:
    """None if it is no page of a site of ours."""
    found = _STAMP.search(start_of_page)
    return found[1] if found else None


@cache
def _versions() -> tuple[str, ...]:
    return (version("ginnykub"), *map(assets.version_of, _ASSETS))
