"""What a breach of the rules is, and the rule behind each code."""

from typing import Literal, NamedTuple

from ginnykub.rules.squares import Square
from ginnykub.rules.wording import Facts, about_player, to_player

Basis = Literal["published", "ruling"]
BASIS_NAMES: dict[Basis, str] = {"published": "published rule", "ruling": "ruling"}


class Breach(NamedTuple):
    """A broken rule. One `code` may have several reasons, each a key of `wording`'s sentences."""

    code: str
    reason: str
    facts: Facts = {}
    basis: Basis = "published"
    squares: tuple[Square, ...] = ()

    def about(self, player: str | None) -> str:
        return about_player(self.reason, self.facts, player)

    def to_player(self) -> str:
        return to_player(self.reason, self.facts)


class Rule(NamedTuple):
    published: str
    ruling: str = ""  # what this project decided where the published rules leave a gap


RULES = {
    "off-board": Rule("Every new tile lies on a square of the board."),
    "square-taken": Rule("Every new tile lies on a square that was empty."),
    "centre-first": Rule("The first play of the game covers the centre."),
    "not-connected": Rule("A play touches a section, or opens one on a free start square."),
    "sections-join": Rule("A play never joins two sections."),
    "covers-start": Rule("A play never puts a second start square into a section."),
    "bad-line": Rule(
        "Every new tile is in a line, and every line through a new tile is a meld (3 or 4 of one "
        "rank, in different suits) or a run (3 or more of one suit, in sequence).",
        "Two tiles side by side always form a line, so a line of two is never legal. An ace is "
        "never in the middle of a run, and a run has at most 13 tiles. Each play lies in one row "
        "or column, and must be legal when it is made.",
    ),
    "two-sections": Rule("All the plays of a turn are in one section."),
    "must-play": Rule(
        "A player may swap or pass only when they have no legal play.",
        "A player who can play must lay something, but need not lay all they can.",
    ),
    "box-empty": Rule(
        "A swap needs tiles in the box.",
        "The box is empty from the moment its last tile is drawn, even by the draw that opens "
        "the turn. From then on passing takes the place of swapping.",
    ),
    "box-not-empty": Rule("A player may pass only when the box is empty."),
    "wrong-score": Rule(
        "Every line that gained a tile scores all its tiles. Yellow doubles and green triples a "
        "tile; red doubles and blue triples a new line. A square counts only in the turn in which "
        "it is covered. An ace is 1 in a run and 15 in a meld; a joker is 0.",
        "A start square is red, so it doubles. Red and blue multiply their own line, not the "
        "turn. A turn is scored once, each line at its final length. A line is new if none of its "
        "tiles was in a line of that direction before. A tile laid in two lines counts in both, "
        "and so does its square.",
    ),
    "wrong-total": Rule("A player's result is the sum of their scores, less their last rack."),
    "wrong-tile": Rule(
        "A tile on the board stays what it is. A joker stands for the card named when it was laid.",
        "A joker names both rank and suit, also in a meld, and is never taken back.",
    ),
    "not-in-rack": Rule("A player lays or swaps only tiles from their own rack."),
    "rack-mismatch": Rule(
        "A player keeps the tiles that they did not lay or swap, draws back up to 7, and draws "
        "one more to open a turn."
    ),
    "too-many-copies": Rule(
        "A set has each card once and two jokers. Two players use one set; three or four use two."
    ),
    "out-of-turn": Rule("Anyone may go first; then play goes round the table."),
    "ended-early": Rule(
        "The game ends when the box is empty and no player has a legal play.",
        "It also ends when every player has passed in a row, after 20 rounds with no play, or by "
        "agreement. Emptying one's rack ends nothing. Equal totals share the win.",
    ),
}

# After one of these the board cannot be known, so nothing further can be judged.
CANNOT_LIE = ("off-board", "square-taken")
