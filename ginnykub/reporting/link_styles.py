"""How a page links to other pages and to its assets, which depends on where the page lives."""


class LinkStyle:
    """The links of a page. This base class is for a standalone file, which links to nothing.

    The pages of a published site and those of the server each have a subclass. A method returns
    an empty string where there is nothing to link to, and the templates then leave the link out.
    """

    is_served = False
    table_counts = False  # whether the league that links here uses the table's own count
    fingerprint = ""  # a hash by which a site recognises its pages, and sees if they are current

    def asset(self, name: str) -> str:
        """Return the URL of a script or a style sheet, or "" if the page must embed it."""
        return ""

    def league(self) -> str:
        """Return the URL of the league's page."""
        return ""

    def all_games(self) -> str:
        """Return the URL of the page that lists all of the league's results."""
        return ""

    def player(self, name: str) -> str:
        """Return the URL of a player's page."""
        return ""

    def game(self, game_id: str) -> str:
        """Return the URL of a game's page."""
        return ""

    def dispute(self, game_id: str, turn: int) -> str:
        """Return the URL of the dispute sheet for a turn."""
        return ""

    def league_tools(self) -> dict[str, str]:
        """Return the URLs of the buttons at the top of the league's page, by label."""
        return {}

    def game_tools(self, game_id: str) -> dict[str, str]:
        """Return the URLs of the buttons at the top of a game's page, by label."""
        return {}

    def turn_tools(self, game_id: str, turn: int) -> dict[str, str]:
        """Return the URLs of the buttons that act on the position before a turn, by label."""
        return {}

    def practice(self, game_id: str, seat: int) -> str:
        """Return the URL at which a player can practise the mistakes that they made in a game."""
        return ""

    def habit_practice(self, player: str, cause: str) -> str:
        """Return the URL at which a player can practise their costliest turns with this cause."""
        return ""


STANDALONE = LinkStyle()
