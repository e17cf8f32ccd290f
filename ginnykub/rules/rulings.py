"""The rulings: what this project decided wherever the published rules leave a gap."""

# For each finding's code, the name and the text of each ruling that adds to its rule.
_BY_CODE = {
    "off-board": {
        "own-layout": (
            "No layout is published, so each game stores its board. The standard board is this "
            "project's own design, not a copy of the boxed one."
        ),
    },
    "not-connected": {
        "hung-line": (
            "A play may lay a new line whose only contact is that one of its tiles lengthens an "
            "old line."
        ),
    },
    "bad-line": {
        "no-pairs": (
            "Two tiles side by side always form a line, so a pair, a line of two, is never legal."
        ),
        "legal-when-made": (
            "Each play lies in one row or column, and must be legal when it is made."
        ),
        "ace-at-end": "An ace is never in the middle of a run (K A 2).",
        "longest-run": "A run has at most 13 tiles.",
    },
    "must-play": {
        "lay-something": "A player who can play must lay something.",
        "keep-tiles": "A player need not lay all that they can.",
    },
    "box-empty": {
        "last-tile": (
            "The box is empty from the moment its last tile is drawn, even by the draw that opens "
            "the turn. From then on passing takes the place of swapping."
        ),
    },
    "wrong-score": {
        "line-across": (
            "Every other line that gained a tile in the turn also scores all its tiles, across "
            "the play or not."
        ),
        "start-doubles": "A start square, the centre included, is red, so it doubles.",
        "own-line": "Red and blue multiply their own line, not the whole turn.",
        "scored-once": (
            "A turn is scored once, at its end, each line at its final length, so the order of "
            "its plays cannot change the score."
        ),
        "new-line": (
            "A line is new if none of its tiles was in a line of that direction before the turn."
        ),
        "two-lines": "A tile laid in two lines counts in both, and so does the square under it.",
    },
    "wrong-tile": {
        "joker-suit": "A joker names both rank and suit, also in a meld.",
        "joker-copy": "A joker may name any card, even one that is already on the board.",
        "joker-stays": "A joker is never taken back.",
    },
    "ended-early": {
        "empty-rack": "Emptying one's rack ends nothing and earns nothing.",
        "shared-win": "In a tie, equal totals share the win.",
        "other-endings": (
            "The game also ends, with the same subtraction, when every player has passed in a "
            "row, after 20 rounds in a row with no play, or when the players agree to stop."
        ),
    },
}
RULINGS = {name: text for rulings in _BY_CODE.values() for name, text in rulings.items()}


def rulings_under(code: str) -> dict[str, str]:
    """Return the rulings that add to the rule behind a finding's code, as texts by name."""
    return _BY_CODE.get(code, {})
