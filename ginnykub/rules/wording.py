"""The messages for breaches of the rules, in the third person or addressed to the player."""

from collections.abc import Mapping

from ginnykub.messages import Message, Notation, Phrase, UserText, filled

Facts = Mapping[str, str | int]

# Besides its facts, a sentence may use {who} and {whose}, or {Who} and {Whose} as its first word.
_SENTENCES = {
    "off-board": "{Whose} {tile} would lie at {square}, off the board.",
    "square-taken": "{Whose} {tile} cannot lie at {square}: {there} is there.",
    "nothing-laid": "All those tiles lie at {square} already, so {whose} play lays nothing.",
    "wrong-tile": "{Whose} play expects {tile} at {square}, but {there} lies there.",
    "centre-first": "{Whose} play is the first, so it must cover the centre, {square}.",
    "not-connected": "{Whose} play touches no section and covers no free start square.",
    "sections-join": "{Whose} play joins two sections, which must stay apart.",
    "covers-start": "{Whose} play puts a second start square, {square}, in a section.",
    "lone-tile": "{Whose} tile lies alone. It must be part of a meld or a run.",
    "bad-line": "{Whose} play makes {tiles} at {line}, and {why}.",
    "bad-loose-line": "{tiles} is not allowed, because {why}.",
    "two-sections": (
        "{Whose} plays at {first} and {second} are in different sections. A turn stays in one."
    ),
    "must-play": "{Who} could play, and so had to. One legal play was {play}.",
    "last-tile-drawn": "{Whose} draw emptied the box, so the turn had to be a pass.",
    "box-empty": "The box was empty, so {who} could pass but not swap.",
    "box-not-empty": "With {box} in the box, {who} could swap but not pass.",
    "wrong-score": "{written} was written down, but the turn scores {score}.",
    "likely-slip": "{written} was written down, but the turn scores {score}. {why}",
    "wrong-total": (
        "{Whose} result was written as {written}, but the scores come to {scored}, "
        "less {rack_value} for the last rack: {total}."
    ),
    "no-rack-explains": (
        "{Whose} result was written as {written}, but the scores come to {scored}, "
        "and no last rack explains the difference."
    ),
    "no-such-rack": "No rack that {who} could hold at the end is worth {rack_value}.",
    "out-of-turn": "It was {due}'s turn, not {whose}.",
    "too-many-copies": (
        "With {whose} tiles, there are {seen} copies of {tile} on the board and the racks, "
        "but this game has only {copies}."
    ),
    "rack-too-large": "{Whose} rack has {size} tiles, but can hold only {room} here.",
    "kept-tiles-missing": "{Whose} rack lacks {tiles}, kept from the turn before.",
    "lost-in-swap": "{Who} swapped {swapped}, but the rack has lost {tiles}.",
    "too-many-used": "{Whose} turn uses {used} tiles, but the rack holds only {room}.",
    "not-in-rack": "{Whose} turn uses {tiles}, which the rack cannot hold.",
    "box-not-drawn": (
        "The game stopped, but the box still has {box} tiles. "
        "If the players chose to stop, {say_so}."
    ),
    "play-still-possible": (
        "The game stopped, but a player can still play. If the players chose to stop, {say_so}."
    ),
}
# These replace the sentences above when the message is for the player who is making the turn.
_TO_THE_PLAYER = {
    "must-play": "You can play, so you must. One legal play is {play}.",
    "last-tile-drawn": "Your draw emptied the box, so pass instead.",
    "box-empty": "The box is empty, so you cannot swap. Pass instead.",
    "box-not-empty": "You cannot pass with {box} in the box. Swap instead.",
    "out-of-turn": "It is {due}'s turn, not yours.",
}
_FACT_TYPES = dict.fromkeys(("tile", "tiles", "there", "play"), Notation) | {"due": UserText}
_SAY_SO = Phrase("write 'Ended: agreed'", on_page="say so with the last racks")


def about_player(reason: str, facts: Facts, player: str | None) -> Message:
    """Describe a breach in the third person. `player` is None for a play tried outside a game."""
    if player is None:
        return _worded(_SENTENCES[reason], facts, "the player", "The player", "the", "The")
    name = UserText(player)
    return _worded(_SENTENCES[reason], facts, name, name, Message(name, "'s"), Message(name, "'s"))


def to_player(reason: str, facts: Facts) -> Message:
    """Describe a breach to the player whose turn it is, as "you"."""
    sentence = _TO_THE_PLAYER.get(reason, _SENTENCES[reason])
    return _worded(sentence, facts, "you", "You", "your", "Your")


def _worded(sentence: str, facts: Facts, *person: str) -> Message:
    values = {key: _FACT_TYPES.get(key, str)(value) for key, value in facts.items()}
    values |= zip(("who", "Who", "whose", "Whose"), person, strict=True)
    return filled(sentence, say_so=_SAY_SO, **values)
