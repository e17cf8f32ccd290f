"""Checks the types of the public API's arguments against their annotations, using Pydantic.

The check is strict, so `"2"` is not taken for a turn number. The aliases below are for arguments
that accept more than Pydantic's strict form of their type does, or that need a clearer message.
Several are lenient because callers rely on it: `withdraw=1` and `score="35"` both work.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import reduce, wraps
from inspect import signature
from numbers import Integral, Real
from operator import or_
from os import PathLike
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    ConfigDict,
    GetPydanticSchema,
    InstanceOf,
    SkipValidation,
    Strict,
    ValidationError,
    validate_call,
)
from pydantic_core.core_schema import custom_error_schema

from ginnykub.errors import BadInputError

P = ParamSpec("P")
T = TypeVar("T")

# Each validator is built on the first call, so an annotation may name a class that is slow to load.
_CONFIG = ConfigDict(strict=True, arbitrary_types_allowed=True, defer_build=True)


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function raise `BadInputError` when an argument does not match its annotation."""
    validated = validate_call(config=_CONFIG)(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return validated(*args, **kwargs)
        except ValidationError as error:
            if error.title != function.__qualname__:  # It came from a model inside the function.
                raise
            problem = error.errors()[0]
        # Binding raises Python's usual TypeError if an argument is missing or unknown.
        given = signature(function).bind(*args, **kwargs).arguments
        where = problem["loc"][0]
        name = where if isinstance(where, str) else list(given)[where]
        wanted = problem["msg"].removeprefix("Input should be ")
        raise BadInputError(f"{name} must be {wanted}, not {given[name]!r}.")

    # `help` and `inspect.signature` show the types without the metadata that checks them.
    call.__annotations__ = {name: _plain(hint) for name, hint in function.__annotations__.items()}
    declared = signature(function)
    plain = [p.replace(annotation=_plain(p.annotation)) for p in declared.parameters.values()]
    vars(call)["__signature__"] = declared.replace(parameters=plain)
    return call


def _plain(hint: Any) -> Any:
    if get_origin(hint) is Union:
        return reduce(or_, map(_plain, get_args(hint)))
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def accepting(types: Any, description: str) -> GetPydanticSchema:
    """Return metadata for `Annotated` that checks a value against `types` instead of its own type.

    The `description` completes the error message "The argument must be ...".
    """
    return GetPydanticSchema(
        lambda _, handler: custom_error_schema(
            handler.generate_schema(types), "wrong_type", custom_error_message=description
        )
    )


def rules_text(rules: str | Sequence[str] | None) -> str | None:
    """Return house rules as one text, whether they were given as text or as a list of names."""
    return rules if rules is None or isinstance(rules, str) else ", ".join(rules) or "none"


def _with_python_integers(value: Any) -> Any:
    """Convert NumPy's integers to Python's, including any inside lists, tuples and dicts."""
    if isinstance(value, Mapping):
        return {key: _with_python_integers(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_with_python_integers, value))
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _as_text(value: Any) -> str:
    """Return a single value, such as a number or a date, as text. Refuse None and collections."""
    if value is None or (isinstance(value, Collection) and not isinstance(value, str)):
        raise ValueError
    return str(value)


def _as_items(value: Any) -> tuple[Any, ...]:
    """Return the items of an iterable, or of a text with commas between them. None has no items."""
    if value is None or isinstance(value, str):
        return tuple(value.split(",")) if value else ()
    if not isinstance(value, Iterable):
        raise ValueError
    return tuple(value)


_Text = Annotated[Any, AfterValidator(_as_text)]
_Items = Annotated[Any, AfterValidator(_as_items)]
_Lax = Annotated[T, Strict(False)]

Unchecked = Annotated[T, SkipValidation]  # The job itself refuses a wrong value.
Score = Annotated[T, SkipValidation, AfterValidator(_with_python_integers)]
Number = Annotated[int, accepting(Integral, "a whole number"), AfterValidator(int)]
Amount = Annotated[T, accepting(Real, "a number")]
Choice = Annotated[T, accepting(str, "text")]  # The job's own error lists the choices.
Flag = Annotated[  # A lax bool reads words such as "yes" and "no" by their meaning.
    bool,
    accepting(_Lax[bool] | Integral | Literal[""] | None, "True or False"),
    AfterValidator(bool),
]
Seed = Annotated[  # Deals are made from the seed's text, so the value is not converted.
    int, accepting(Real | str | bytes | InstanceOf[date], "a number or text")
]
Day = Annotated[date, accepting(InstanceOf[date], "a datetime.date")]  # This includes a datetime.
FilePath = Annotated[str | PathLike[str], accepting(str | InstanceOf[PathLike[str]], "a path")]
Rules = Annotated[
    str | Sequence[str],
    accepting(str | _Lax[list[str]], "text or a list of texts, such as 'free-swap, going-out'"),
]
Texts = Annotated[
    Sequence[str], accepting(list[str] | tuple[str, ...] | str, "text or a list of texts")
]
Readings = Annotated[
    Sequence[str],
    accepting(str | _Lax[list[str]] | dict[str, Any] | None, "text or a list of texts"),
]
Kinds = Annotated[Sequence[str], accepting(list | tuple | set | str, "a list, such as ['table']")]
Players = Annotated[T, accepting(InstanceOf[Sequence[Any]], "a list")]
Bots = Annotated[T, accepting(_Items, "a list, or text such as 'greedy,random'")]
Headers = Annotated[
    Mapping[str, str], accepting(_Lax[dict[_Text, _Text]], "a dict of texts or numbers")
]
NewNames = Annotated[Mapping[str, str], accepting(_Lax[dict[_Text, str]], "a dict of texts")]
Parameters = Annotated[
    Sequence[object] | Mapping[str, object],
    accepting(
        InstanceOf[list[Any]] | InstanceOf[tuple[Any, ...]] | InstanceOf[Mapping[Any, Any]],
        "a list or a dict",
    ),
    AfterValidator(_with_python_integers),
]
