"""The causes of lost points, with the names and explanations that players see.

Reviews, the `reviews` view and JSON use the keys of `CAUSES`, which must not change. The manual's
table of causes is tested against this one.
"""

from typing import NamedTuple

from ginnykub.errors import BadInputError, did_you_mean


class Cause(NamedTuple):
    """How one cause is presented to players."""

    name: str
    meaning: str
    costs: str  # the start of a sentence that goes on with a number of points


CAUSES = {
    "swap": Cause(
        "Swaps",
        "Another swap was better, usually keeping other tiles. Under free-swap, it may also have "
        "been better to swap than to play.",
        "Your swaps cost",
    ),
    "lower score": Cause(
        "Low scores",
        "Another play would have scored more.",
        "Taking a lower score than you could costs",
    ),
    "bonus missed": Cause(
        "Missed bonus squares",
        "Another play would have scored more by covering a coloured square.",
        "Missing bonus squares costs",
    ),
    "second play": Cause(
        "Stopping short",
        "More tiles could have been laid in the same turn, for more points.",
        "Stopping short of laying all that you could costs",
    ),
    "missed play": Cause(
        "Missed plays",
        "The turn was a swap or a pass, although there was a better play on the rack.",
        "Overlooking a play costs",
    ),
    "opening": Cause(
        "Helping the next player",
        "The turn left the next player a good square, or returned tiles that they could use.",
        "Leaving the next player a good reply costs",
    ),
    "joker": Cause(
        "Spending jokers",
        "A joker was laid when it was worth more on the rack.",
        "Spending jokers too cheaply costs",
    ),
    "tiles kept": Cause(
        "Keeping the wrong tiles",
        "Another play would have left more useful tiles on the rack.",
        "Keeping the wrong tiles costs",
    ),
    "timing": Cause(
        "Playing too soon",
        "With the box empty, it was better to pass and wait.",
        "Playing when it was better to pass costs",
    ),
    "follow-up": Cause(
        "Not planning ahead",
        "Another turn gains nothing at once, but more in the later turns or at the end.",
        "Not planning for the later turns costs",
    ),
}


def cause_named(text: str) -> str:
    """Return the key of the cause that has this key or name, or raise `BadInputError`."""
    wanted = " ".join(text.casefold().replace("-", " ").replace("_", " ").split())
    for key, cause in CAUSES.items():
        if wanted in (key.replace("-", " "), cause.name.casefold()):
            return key
    raise BadInputError(f"{text!r} is not a cause of lost points. {did_you_mean(text, CAUSES)}")
