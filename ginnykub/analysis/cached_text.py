"""A Pydantic type for text that keeps the parts of a `Message` when it is cached as JSON."""

from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from ginnykub.messages import FindingCode, Message, Notation, UserText

_PART_TYPES = {kind.__name__: kind for kind in (str, Notation, UserText, FindingCode)}


def _to_json(text: str) -> str | list[tuple[str, str]]:
    if not isinstance(text, Message):
        return text
    kinds = (type(part).__name__ for part in text.parts)  # figures are cached beside their reason
    return [(k if k in _PART_TYPES else "str", p) for k, p in zip(kinds, text.parts, strict=True)]


def _from_json(value: object) -> str:
    if isinstance(value, str):
        return value
    try:
        return Message(*(_PART_TYPES[kind](text) for kind, text in value))  # type: ignore[attr-defined]
    except (KeyError, TypeError):
        raise ValueError("It is neither text nor the parts of a message.") from None


CachedText = Annotated[str, PlainSerializer(_to_json), PlainValidator(_from_json)]
