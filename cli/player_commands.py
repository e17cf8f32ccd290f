"""The commands that we suggest to a player, which choose the same games as the one that ran."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ginnykub.app import LeagueChoice


@dataclass(frozen=True)
class SameGames:
    """Spells out commands for the games of `choice`, or for a player's `last` games of those."""

    choice: "LeagueChoice"
    last: int | None = None

    def review(self, player: str) -> str:
        return f"ginnykub insights {self._options(player)} --review"

    def practise(self, player: str, cause: str) -> str:
        return f"ginnykub quiz {self._options(player, ('--cause', cause))}"

    def report(self, player: str) -> str:
        return f"ginnykub report {self._options(player)} --open"

    def _options(self, player: str, *more: tuple[str, str]) -> str:
        from ginnykub.reporting.names import shell_word  # `--help` does not need the library.

        choice = self.choice
        with_values = [
            ("--player", player),
            ("--last", self.last),
            ("--since", choice.since),
            ("--until", choice.until),
            *(("--kind", kind) for kind in choice.kinds),
            *(("--header", f"{key}={value}") for key, value in choice.headers),
            *more,
        ]
        flags = {
            "--simulated": choice.simulated,
            "--with-bots": choice.with_bots,
            "--no-bots": choice.with_bots is False,
        }
        words = [f"{option} {shell_word(str(value))}" for option, value in with_values if value]
        return " ".join([*words, *(flag for flag, is_given in flags.items() if is_given)])
