"""The command-line options that choose the same games again, for the commands that we suggest."""

from ginnykub.analysis.league_filters import Filters
from ginnykub.reporting.names import shell_word


def filter_options(filters: Filters, last: int | None = None) -> str:
    """Return the options that give these filters, such as `--player North --last 10`."""
    kinds = () if filters.kinds == Filters().kinds else filters.kinds
    options = [
        ("--player", filters.player),
        ("--last", last),
        ("--since", filters.since),
        ("--until", filters.until),
        *(("--kind", kind) for kind in kinds),
        *(("--header", f"{key}={value}") for key, value in filters.headers),
    ]
    words = [f"{option} {shell_word(str(value))}" for option, value in options if value]
    if filters.with_bots is not None:
        words.append("--with-bots" if filters.with_bots else "--no-bots")
    return " ".join(words)
