"""The links on a report when the server shows it."""

from collections.abc import Mapping
from urllib.parse import urlencode

from ginnykub.reporting import assets
from ginnykub.reporting.link_styles import LinkStyle


class ServedLinks(LinkStyle):
    """Links to the server's routes.

    `league_query` holds the filters of the league that is being viewed. They are carried along in
    the links to its players' pages.
    """

    is_served = True

    def __init__(self, can_write: bool, league_query: Mapping[str, str] | None = None) -> None:
        self._can_write, self._query = can_write, dict(league_query or {})
        self.table_counts = "count" in self._query

    def asset(self, name: str) -> str:
        return f"/static/report/{name}?{assets.version_of(name)}"

    def league(self) -> str:
        return self._league()

    def all_games(self) -> str:
        return self._league(results="all")

    def player(self, name: str) -> str:
        return self._league(player=name)

    def game(self, game_id: str) -> str:
        return f"/games/{game_id}/review{'?count=written' if self.table_counts else ''}"

    def dispute(self, game_id: str, turn: int) -> str:
        return f"/games/{game_id}/turns/{turn}/sheet"

    def league_tools(self) -> dict[str, str]:
        tools = {"‹ Games": "/"}
        if "bots" in self._query:
            tools["With bots"] = self._league(bots="")
        else:
            tools["Without bots"] = self._league(bots="no")
        if self.table_counts:
            return tools | {"Scores by the rules": self._league(count="")}
        return tools | {"Scores as written": self._league(count="written")}

    def game_tools(self, game_id: str) -> dict[str, str]:
        return {"‹ The game": f"/games/{game_id}", "Save as a file": f"/games/{game_id}/report"}

    def turn_tools(self, game_id: str, turn: int) -> dict[str, str]:
        path = f"/games/{game_id}/turns/{turn}"
        play_on = f"{path}/play-on" if self._can_write else ""
        return {"Try your own turn": f"{path}/evaluate", "Play on from here": play_on}

    def practice(self, game_id: str, seat: int) -> str:
        return f"/games/{game_id}/practice/{seat}/1"

    def habit_practice(self, player: str, cause: str, place: int = 1) -> str:
        query = self._query | {"player": player, "cause": cause, "place": str(place)}
        return f"/league/practice?{urlencode(query)}"

    def _league(self, **changes: str) -> str:
        query = urlencode({key: value for key, value in (self._query | changes).items() if value})
        return f"/league?{query}" if query else "/league"
