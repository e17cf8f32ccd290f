"""How a front end tells a player's page which commands to suggest where it can have no button."""

from typing import Protocol


class PlayerCommands(Protocol):
    """Spells out the commands that lead on from a player's page, for the same games."""

    def review(self, player: str) -> str:
        """Return the command that reviews the player's games that have no review."""

    def practise(self, player: str, cause: str) -> str:
        """Return the command that sets the player the positions of one habit."""
