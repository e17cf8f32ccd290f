"""Hashes of all that a decision depends on, which leaves out its turn's number and its notes."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from hashlib import sha256

from ginnykub.analysis.situations import Situation
from ginnykub.archive.derived.decisions import Settings
from ginnykub.engine.effort import effort_named


def digest_of(situation: Situation) -> str:
    """What the player could see, and what they did. Names and written scores are no part of it."""
    verdict = situation.verdict
    done = {
        "seat": verdict.turn.seat,
        "action": verdict.turn.action,
        "new": verdict.new,
        "score": verdict.score if verdict.after else None,  # otherwise it is only as written
        "rack": verdict.rack,
        "has_board": verdict.before is not None,
        "breaches": [breach.code for breach in verdict.breaches if breach.code != "wrong-score"],
    }
    return _hash(situation._asdict() | {"verdict": done})


def key_of(situation: Situation, players: Sequence[str], settings: Settings) -> str:
    """The key of a searched decision. The names are in it, since its reason may use them."""
    search = (settings.engine, effort_named(settings.effort), str(settings.seed))
    return _hash((digest_of(situation), tuple(players), search))


def _hash(value: object) -> str:
    return sha256(_canonical(value).encode()).hexdigest()


def _canonical(value: object) -> str:
    """One text for equal values, in any process. A kind of value that it cannot read is refused."""
    if value is None or isinstance(value, str | int | float):
        return ascii(value)
    if isinstance(value, tuple | list):
        return f"[{','.join(map(_canonical, value))}]"
    if isinstance(value, Mapping):
        return f"<{','.join(sorted(map(_canonical, value.items())))}>"
    if isinstance(value, Set):
        return f"{{{','.join(sorted(map(_canonical, value)))}}}"
    if is_dataclass(value):
        return _canonical([getattr(value, field.name) for field in fields(value) if field.compare])
    raise TypeError(f"A {type(value).__name__} cannot be part of a decision's key.")
