"""Where a page lives, which decides what it carries within it and what it can link to."""


class LinkStyle:
    """A file that stands alone. A site and the server have subclasses. An empty link is none."""

    is_served = False
    table_counts = False  # the league that leads here counts the table's own results
    stamp = ""  # by which a site knows its own pages, and whether they are up to date

    def asset(self, name: str) -> str:
        """With no link, the page carries it."""
        return ""

    def league(self) -> str:
        return ""

    def all_games(self) -> str:
        return ""

    def player(self, name: str) -> str:
        return ""

    def game(self, game_id: str) -> str:
        return ""

    def dispute(self, game_id: str, turn: int) -> str:
        return ""

    def league_tools(self) -> dict[str, str]:
        """Links by their labels, for the top of the league's page."""
        return {}

    def tools(self, game_id: str) -> dict[str, str]:
        """And to what can be done with a game."""
        return {}

    def turn_tools(self, game_id: str, turn: int) -> dict[str, str]:
        """And with the position before one of its turns."""
        return {}

    def practice(self, game_id: str, seat: int) -> str:
        return ""


ALONE = LinkStyle()
