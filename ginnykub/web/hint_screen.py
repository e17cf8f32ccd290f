"""A hint as a newcomer reads it: what to do, and why, in plain words."""

from collections.abc import Sequence

from ginnykub.app import Advice, Comparison, Hint
from ginnykub.reporting.page_text import with_suits, worded
from ginnykub.web.replies import ServerReply

_WORTH_SAYING = 3  # an advantage that is estimated at fewer points than this is not mentioned


class OptionScreen(ServerReply):
    """One of the turns that a hint suggests."""

    words: str  # the turn in record notation, with suit symbols
    tiles: dict[str, str]  # the tiles to lay, by square
    swapped: list[str]  # the tiles to swap
    score: int
    note: str  # how it compares with the best turn


class HintScreen(ServerReply):
    """The best turns for the player to move, with the first one explained."""

    advice: str  # what to do
    why: str
    detail: str  # the engine's own reason and its forecast, for a player who wants more
    options: list[OptionScreen]


def hint_screen(hint: Hint) -> HintScreen:
    best = hint.options[0]
    options = [
        OptionScreen(
            words=with_suits(option.play),
            tiles=option.tiles,
            swapped=_swapped_by(option),
            score=option.score,
            note="Tap to try it." if option is best else _against(best, option),
        )
        for option in hint.options
    ]
    detail = f"{worded(hint.reason)} {_forecast(hint)}"
    return HintScreen(advice=_what_to_do(best), why=_why(hint), detail=detail, options=options)


def _swapped_by(option: Advice) -> list[str]:
    return option.play.split()[1:] if option.play.startswith("swap") else []


def _what_to_do(option: Advice) -> str:
    if option.tiles:
        places = [f"{with_suits(tile)} on {square}" for square, tile in option.tiles.items()]
        return f"Lay {_listed(places)}, for {_points(option.score)}."
    swapped = [with_suits(tile) for tile in _swapped_by(option)]
    return f"Swap {_listed(swapped)}." if swapped else "Pass."


def _why(hint: Hint) -> str:
    best, *others = hint.options
    if not others:
        return "There is no clearly different choice."
    parts = hint.comparison
    gains = _gains(parts) if parts else []
    given_up = round(-parts.now) if parts else max(each.score for each in others) - best.score
    if given_up > 0:
        but = _listed(gains) if gains else "should do at least as well by the end of the game"
        return f"Another turn scores {_points(given_up)} more now, but this one {but}."
    if (lead := best.score - others[0].score) > 0:
        gains.insert(0, f"scores {_points(lead)} more")
    if gains:
        return f"Compared with the next best choice, it {_listed(gains)}."
    return "No other choice is expected to do better by the end of the game."


def _gains(parts: Comparison) -> list[str]:
    """Return what the best turn gains, besides its score, over the turn it is compared with."""
    gains = {
        "leaves the next player less to score": parts.reply,
        "keeps better tiles on your rack": parts.kept,
        "should earn more in later turns": parts.rest,
    }
    return [words for words, points in gains.items() if points >= _WORTH_SAYING]


def _against(best: Advice, option: Advice) -> str:
    loss = round(best.margin - option.margin)
    return f"About {_points(loss)} worse in the end." if loss > 0 else "About as good."


def _forecast(hint: Hint) -> str:
    best = hint.options[0]
    lead = round(best.margin)
    place = f"{_points(abs(lead))} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
    basis = "With perfect play" if hint.certainty == "proven" else "By the engine's estimate"
    return f"{basis}, you finish about {place}, and your chance to win is {best.win_chance:.0%}."


def _points(number: int) -> str:
    return f"{number} point{'' if number == 1 else 's'}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
