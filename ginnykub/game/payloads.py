"""Encoding events as the JSON that is stored and hashed, and decoding any version of that JSON."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.events import EVENTS, Event

Fields = dict[str, Any]

# For an event's type and version, the function that converts its fields to the next version. The
# stored payload never changes, so receipts stay the same.
UPGRADES: dict[tuple[str, int], Callable[[Fields], Fields]] = {}


def encode(event: Event) -> str:
    return event.__pydantic_serializer__.to_json(event, exclude_defaults=True).decode()


def decode(kind: str, version: int, payload: str) -> Event:
    """Parse a stored payload into an event, upgrading it to the current version.

    Raise `NewerFormatError` if a newer release wrote it, and `DamagedError` if it is malformed.
    """
    model = EVENTS.get(kind)
    if model is None or version > model.version:
        raise from_newer_release(f"An event of type {kind!r}, version {version},")
    if version < model.version:
        payload = _upgraded(kind, version, model.version, payload)
    try:
        return model.model_validate_json(payload)
    except ValidationError as error:
        problems = error.errors()
    for problem in problems:
        if problem["type"] == "extra_forbidden":
            raise from_newer_release(f"The field {problem['loc'][-1]!r} of a {kind} event")
    field = ".".join(map(str, problems[0]["loc"]))
    raise DamagedError(f"a {kind} event is malformed ({field}: {problems[0]['msg']})")


def from_newer_release(what: str) -> NewerFormatError:
    return NewerFormatError(
        f"{what} comes from a newer release. Upgrade Ginnykub to read this game."
    )


def _upgraded(kind: str, version: int, current: int, payload: str) -> str:
    try:
        fields = json.loads(payload)
        for old in range(version, current):
            fields = UPGRADES[kind, old](fields)
    except (LookupError, TypeError, ValueError):
        raise DamagedError(f"a {kind} event of version {version} is malformed") from None
    return json.dumps(fields)
