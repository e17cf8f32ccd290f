"""Checking the scores against what a sheet says about who won."""

from collections.abc import Iterator, Sequence

from ginnykub.records.names import name_key
from ginnykub.records.paper.applying import tally_of
from ginnykub.records.paper.choosing import Chooser, scores_text
from ginnykub.records.paper.labels import suggests, words_of
from ginnykub.records.paper.table import Reading

_WON = frozenset(("w", "win", "won", "y", "yes", "true", "1", "1st", "1-0"))
_LOST = frozenset(
    ("l", "loss", "lost", "n", "no", "false", "0", "0-1", "2nd", "3rd", "4th", *"234")
)
_DRAWN = frozenset(("d", "t", "draw", "drawn", "tie", "tied", "1⁄2-1⁄2", "1/2-1/2", "0.5-0.5"))
_PLACE_WORDS = frozenset(("place", "rank", "position", "pos", "platz", "won", "win"))
_RESULT_WORDS = frozenset(("result", "outcome", "ergebnis", "w", "l", "wl"))


def is_outcome_column(heading: str, cells: Sequence[str]) -> bool:
    """Return whether a column says how each row ended, as with W and L, `1-0` or a place."""
    keys, words = {name_key(cell) for cell in {*cells} if cell}, {*words_of(heading)}
    # Under `Result`, a plain number is more likely to be match points than a place.
    known = _PLACE_WORDS if any(map(str.isdigit, keys)) else _PLACE_WORDS | _RESULT_WORDS
    return bool(words) and words <= known and keys <= _WON | _LOST | _DRAWN


def winners_in(cell: str, heading: str, players: Sequence[str]) -> list[str]:
    """Return the winner that a cell gives, if any. A word such as `won` is about `players[0]`."""
    key = name_key(cell)
    is_initial = len(key) == 1 and len(players) > 1 and suggests(heading, "winner")
    if is_initial or key not in _WON | _LOST or key in map(name_key, players):
        return [cell] if key.strip("-") else []
    return list(players[:1] if key in _WON else players[1:] if len(players) == 2 else ())


def with_winners_checked(
    readings: Iterator[Reading], may_ask: bool, chooser: Chooser
) -> Iterator[Reading]:
    """Yield the readings, with a notice for each winner who did not have the top score.

    Many such winners, or two in one game, suggest that the columns were misread. If `may_ask` is
    set, the user is then asked.
    """
    stated, wrong = 0, []
    for reading in readings:
        rows = {name: line.row for line in reading.lines for name in line.winners}
        winners = {_player_meant(name, reading.players): row for name, row in rows.items()}
        # Beside turns, several names are the winners of rounds and not of the game.
        if len(winners) == 1 or (winners and reading.roles == ["result"]):
            stated += 1
            totals = tally_of(reading).result()
            top = [
                name for name, n in zip(reading.players, totals, strict=True) if n == max(totals)
            ]
            for name, row in winners.items():
                if name in top or (len(top) > 1 and name_key(name) in _DRAWN):
                    continue
                scores = scores_text(reading.players, totals)
                problem = f"Row {row.line} gives {name} as the winner, but the scores are {scores}."
                chooser.notice(f"{problem} The scores count.")
                if name in reading.players:
                    wrong.append((row, problem))
                if may_ask and len(winners.keys() & {*reading.players}) > 1:
                    advice = "If these rows are several games, number them in a 'Game' column."
                    choices = {"one-winner": "they are one game, and the scores decide it"}
                    chooser.ask(row, f"This game has more than one winner. {advice}", choices)
        yield reading
    if may_ask and len(wrong) > max(1, stated / 4):
        question = f"In {len(wrong)} of {stated} games the winner does not have the top score."
        choices = {"scores-count": "the columns are read correctly, and the scores decide"}
        chooser.ask(wrong[0][0], f"{question} {wrong[0][1]}", choices)


def _player_meant(winner: str, players: Sequence[str]) -> str:
    """Return the one player whose name is `winner` or starts with it, or else `winner` itself."""
    key = name_key(winner)
    found = [name for name in players if name_key(name) == key]
    found = found or [name for name in players if name_key(name).startswith(key)]
    return found[0] if len(found) == 1 else winner
