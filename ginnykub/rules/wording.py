"""The sentence for each reason of a breach, said about the player or to them."""

from collections.abc import Mapping

from ginnykub.messages import Message, Notation, Phrase, UserText, filled

Facts = Mapping[str, str | int]

# Besides its facts, a sentence may use {who} and {whose}, or {Who} and {Whose} to begin with.
_SENTENCES = {
    "off-board": "{Whose} {tile} would lie at {square}, off the board.",
    "square-taken": "{Whose} {tile} cannot lie at {square}: {there} is there.",
    "nothing-laid": "All those tiles lie at {square} already, so {whose} play lays nothing.",
    "wrong-tile": "{Whose} play counts on {tile} at {square}, but {there} lies there.",
    "centre-first": "{Whose} play is the first, so it must cover the centre, {square}.",
    "not-connected": "{Whose} play touches no section and covers no free start square.",
    "sections-join": "{Whose} play joins two sections, which must stay apart.",
    "covers-start": "{Whose} play puts a second start square, {square}, in a section.",
    "lone-tile": "{Whose} tile lies alone. It must be part of a meld or a run.",
    "bad-line": "{Whose} play makes {tiles} at {line}, and {why}.",
    "two-sections": (
        "{Whose} plays at {first} and {second} are in different sections. A turn stays in one."
    ),
    "must-play": "{Who} could play, and so had to: for one, {play}.",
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
        "With {whose} tiles, {seen} of {tile} are in sight, but this game has only {copies}."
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
# Where a player who is making the turn needs other words than someone who reads of it later.
_TO_THE_PLAYER = {
    "must-play": "You can play, so you must: for one, {play}.",
    "last-tile-drawn": "Your draw emptied the box, so pass instead.",
    "box-empty": "The box is empty, so you cannot swap. Pass instead.",
    "box-not-empty": "You cannot pass with {box} in the box. Swap instead.",
    "out-of-turn": "It is {due}'s turn, not yours.",
}
_FACT_TYPES = dict.fromkeys(("tile", "tiles", "there", "play"), Notation) | {"due": UserText}
_SAY_SO = Phrase("write 'Ended: agreed'", on_page="say so with the last racks")


def about_player(reason: str, facts: Facts, player: str | None) -> Message:
    """Word a breach for a scorekeeper or a judge. A play tried on a position has no `player`."""
    if player is None:
        return _worded(_SENTENCES[reason], facts, "the player", "The player", "the", "The")
    name = UserText(player)
    return _worded(_SENTENCES[reason], facts, name, name, Message(name, "'s"), Message(name, "'s"))


def to_player(reason: str, facts: Facts) -> Message:
    """Word a breach for the player whose turn it is."""
    sentence = _TO_THE_PLAYER.get(reason, _SENTENCES[reason])
    return _worded(sentence, facts, "you", "You", "your", "Your")


def _worded(sentence: str, facts: Facts, *person: str) -> Message:
    values = {key: _FACT_TYPES.get(key, str)(value) for key, value in facts.items()}
    values |= zip(("who", "Who", "whose", "Whose"), person, strict=True)
    return filled(sentence, say_so=_SAY_SO, **values)
