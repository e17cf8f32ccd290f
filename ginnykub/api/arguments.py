"""An argument of the wrong type is bad input like any other, and is refused by its name."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import wraps
from inspect import signature
from numbers import Integral
from typing import ParamSpec, TypeVar

from ginnykub.errors import BadInputError

P = ParamSpec("P")
R = TypeVar("R")

_TEXT = ((str,), "text")
_NUMBER = ((Integral,), "a whole number")
_DAY = ((date,), "a datetime.date")
# An argument's name means one thing throughout the API.
_EXPECTED: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(("action", "board", "by", "claim", "decision", "final", "insert"), _TEXT),
    **dict.fromkeys(("left", "line", "name", "play", "player", "query", "rack"), _TEXT),
    **dict.fromkeys(("bonus", "encoding", "penalty", "reference", "rows", "text", "why"), _TEXT),
    **dict.fromkeys(("dispute", "turn"), _NUMBER),
    **dict.fromkeys(("since", "until"), _DAY),
    "rules": ((str,), "text, such as 'free-swap, going-out'"),
    **dict.fromkeys(("headers", "rename"), ((Mapping,), "a dict")),
    **dict.fromkeys(("as_written", "stands", "with_bots"), ((bool,), "True or False")),
    **dict.fromkeys(("by_rules", "keep_total"), ((bool,), "True or False")),
    "columns": ((list, tuple, str), "a list, such as ['date', 'player', 'player']"),
    "kinds": ((list, tuple, set, str), "a list, such as ['table']"),
    "tries": ((list, tuple, str), "a list, such as ['H8 across 5H 6H 7H']"),
    "players": ((Sequence,), "a list"),
    "parameters": ((list, tuple, Mapping), "a list or a dict"),
}


def checked(method: Callable[P, R]) -> Callable[P, R]:
    declared = signature(method)

    @wraps(method)
    def check_and_call(*args: P.args, **kwargs: P.kwargs) -> R:
        for name, value in declared.bind(*args, **kwargs).arguments.items():
            is_optional = declared.parameters[name].default is None
            if name in _EXPECTED and not (value is None and is_optional):
                require_type(name, value, *_EXPECTED[name])
        return method(*args, **kwargs)

    return check_and_call


def require_type(name: str, value: object, types: tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, types):
        raise BadInputError(f"{name} must be {wanted}, not {value!r}.")
