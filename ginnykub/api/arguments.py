"""Checks the types of the public API's arguments against their annotations, using Pydantic.

The check is strict, so `"2"` is not taken for a turn number. The aliases below are for arguments
that accept more than Pydantic's strict form of their type does, or that need a clearer message.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import wraps
from inspect import signature
from numbers import Integral
from typing import Annotated, Any, ParamSpec, TypeVar

from pydantic import (
    ConfigDict,
    GetPydanticSchema,
    InstanceOf,
    SkipValidation,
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

    return call


def accepting(types: Any, description: str) -> GetPydanticSchema:
    """Return metadata for `Annotated` that checks a value against `types` instead of its own type.

    The `description` completes the error message "The argument must be ...".
    """
    return GetPydanticSchema(
        lambda _, handler: custom_error_schema(
            handler.generate_schema(types), "wrong_type", custom_error_message=description
        )
    )


# Any value is passed on, because callers rely on it: `withdraw=1` and `score="35"` both work.
Unchecked = Annotated[T, SkipValidation]
Number = Annotated[int, accepting(Integral, "a whole number")]  # This includes NumPy's integers.
Day = Annotated[date, accepting(InstanceOf[date], "a datetime.date")]  # This includes a datetime.
RulesText = Annotated[str, accepting(str, "text, such as 'free-swap, going-out'")]
Texts = Annotated[
    Sequence[str], accepting(list[str] | tuple[str, ...] | str, "text or a list of texts")
]
Kinds = Annotated[Sequence[str], accepting(list | tuple | set | str, "a list, such as ['table']")]
Players = Annotated[Sequence[T], accepting(InstanceOf[Sequence[Any]], "a list")]
TextByName = Annotated[Mapping[str, str], accepting(InstanceOf[Mapping[Any, Any]], "a dict")]
Parameters = Annotated[
    Sequence[object] | Mapping[str, object],
    accepting(
        InstanceOf[list[Any]] | InstanceOf[tuple[Any, ...]] | InstanceOf[Mapping[Any, Any]],
        "a list or a dict",
    ),
]
