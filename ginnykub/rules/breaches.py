"""Breaches of the rules, and the text of the rule behind each finding's code."""

from typing import Literal, NamedTuple

from ginnykub.rules.rulings import rulings_under
from ginnykub.rules.squares import Square
from ginnykub.rules.wording import Facts, about_player, to_player

Basis = Literal["published", "ruling"]
BASIS_NAMES: dict[Basis, str] = {"published": "published rule", "ruling": "ruling"}


class Breach(NamedTuple):
    """A broken rule, described by facts from which a message can be made.

    `code` names the rule. A rule can be broken in several ways, so `reason` selects the sentence in
    `wording.py`, and `facts` has the values to fill it with.
    """

    code: str
    reason: str
    facts: Facts = {}
    rests_on: tuple[str, ...] = ()  # the rulings or house rules that make this a breach
    squares: tuple[Square, ...] = ()

    @property
    def basis(self) -> Basis:
        return "ruling" if self.rests_on else "published"

    def about(self, player: str | None) -> str:
        """Return a message that describes the breach in the third person."""
        return about_player(self.reason, self.facts, player)

    def to_player(self) -> str:
        """Return a message that describes the breach to the player who made it."""
        return to_player(self.reason, self.facts)


class Rule(NamedTuple):
    published: str
    ruling: str = ""  # what this project decided where the published rules leave a gap


# This has only the published rules. What this project decided is in `rulings.py`.
_PUBLISHED = {
    "off-board": "Every new tile lies on a square of the board.",
    "square-taken": "Every new tile lies on a square that was empty.",
    "centre-first": "The first play of the game covers the centre.",
    "not-connected": "A play touches a section, or opens one on a free start square.",
    "sections-join": "A play never joins two sections.",
    "covers-start": "A play never puts a second start square into a section.",
    "bad-line": (
        "Every new tile is in a line, and every line through a new tile, across or down, is a "
        "meld (3 or 4 of one rank, in different suits) or a run (3 or more of one suit, in "
        "sequence, rising or falling). An ace is low (A 2 3) or high (Q K A)."
    ),
    "two-sections": "All the plays of a turn are in one section.",
    "must-play": "A player may swap or pass only when they have no legal play.",
    "box-empty": (
        "A swap needs tiles in the box. The player returns one or more tiles, mixes the box and "
        "draws back up to 7, so a returned tile may be drawn again."
    ),
    "box-not-empty": "A player may pass only when the box is empty.",
    "wrong-score": (
        "A meld or run that is laid or lengthened scores all its tiles, old and new: 2 to 9 at "
        "face value, and 10, jack, queen and king 10. An ace is 1 in a run and 15 in a meld; a "
        "joker is 0. Yellow doubles and green triples a tile. Red doubles and blue triples a new "
        "line, and not one that was only lengthened. A square gives its bonus only in the turn in "
        "which it is covered, and several bonuses multiply."
    ),
    "wrong-total": (
        "A player's result is the sum of their scores, less the value of their last rack, on "
        "which an ace is 15 and a joker 0."
    ),
    "wrong-tile": (
        "A tile on the board stays what it is. A joker stands for one card, named when it is laid "
        "and never changed."
    ),
    "not-in-rack": "A player lays or swaps only tiles from their own rack.",
    "rack-mismatch": (
        "A player starts with 7 tiles, keeps those that they did not lay or swap, draws back up "
        "to 7 as far as the box allows, and draws one more to open a turn."
    ),
    "too-many-copies": (
        "A set has each card once and two jokers. Two players use one set; three or four use two."
    ),
    "out-of-turn": "Anyone may go first; then play goes round the table.",
    "ended-early": (
        "The game ends when the box is empty and no player has a legal play. Each player then "
        "loses the value of their rack, and the highest total wins."
    ),
}
RULES = {
    code: Rule(published, " ".join(rulings_under(code).values()))
    for code, published in _PUBLISHED.items()
}

# The codes for a tile that physically cannot lie where it is written. After such a breach the board
# is unknown, so no later turn can be judged.
UNPLACEABLE_CODES = ("off-board", "square-taken")
