"""Which phone holds each seat of a game that the program deals. This lasts until the server stops.

Only one phone holds a seat, the seat's link works only once, and each phone that leaves a seat is
remembered. So whenever another phone has been able to see a rack, its player can be told.
"""

from datetime import UTC, datetime
from secrets import compare_digest, token_urlsafe
from threading import Lock
from typing import NamedTuple


class SeatId(NamedTuple):
    game_id: str
    seat: int


class SeatHolder(NamedTuple):
    """A phone that holds a seat, or that asks to take one."""

    phone: str  # the secret in the phone's cookie
    invitation: str  # the secret in the link that the phone opened
    key: str  # a random value from the phone, with which it can ask again if our reply is lost


class Seats:
    """A thread-safe record of who holds each seat, and of the invitations to the free seats."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._holders: dict[SeatId, SeatHolder] = {}
        self._invitations: dict[SeatId, str] = {}
        self._left: dict[SeatId, dict[str, datetime]] = {}  # when each phone last left a seat

    def invitation(self, seat: SeatId) -> str | None:
        """Return the secret for a free seat's link, or None if the seat is taken."""
        with self._lock:
            if seat in self._holders:
                return None
            return self._invitations.setdefault(seat, token_urlsafe(16))

    def invited_to(self, secret: str) -> SeatId | None:
        """Return the seat that an invitation is for, or None if it is used or unknown."""
        with self._lock:
            return self._invited_to(secret)

    def accept(self, asking: SeatHolder) -> tuple[SeatId, str] | None:
        """Give a phone the seat of its invitation, and return that seat and the phone's secret.

        A repeated request gets the same answer. Return None if the invitation is unknown, or if
        another phone has used it.
        """
        with self._lock:
            if seat := self._invited_to(asking.invitation):
                del self._invitations[seat]
                self._holders[seat] = asking
            for seat, holder in self._holders.items():
                has_invitation = _is_same(holder.invitation, asking.invitation)
                if has_invitation and _is_same(holder.key, asking.key):
                    return seat, holder.phone
            return None

    def take_new(self, seat: SeatId, phone: str, key: str) -> str | None:
        """Give a seat of a new game to the phone that started it, and return the phone's secret.

        A repeated request gets the same answer. Return None if the seat has changed hands since.
        """
        with self._lock:
            if seat not in self._holders and seat not in self._left:
                self._invitations.pop(seat, None)
                self._holders[seat] = SeatHolder(phone, token_urlsafe(16), key)
            holder = self._holders.get(seat)
            return holder.phone if holder and _is_same(holder.key, key) else None

    def taken_with(self, invitation: str, phone: str) -> SeatId | None:
        """Return the seat that this phone took with this invitation, or None."""
        with self._lock:
            for seat, holder in self._holders.items():
                if _is_same(holder.invitation, invitation) and _is_same(holder.phone, phone):
                    return seat
            return None

    def free(self, seat: SeatId) -> None:
        """Remove whoever holds a seat, and cancel any invitation to it."""
        with self._lock:
            if holder := self._holders.pop(seat, None):
                self._left.setdefault(seat, {})[holder.phone] = datetime.now(UTC)
            self._invitations.pop(seat, None)

    def held_by_another_until(self, seat: SeatId, phone: str) -> datetime | None:
        """Return when a phone other than this one last left a seat, or None if none has."""
        with self._lock:
            left = self._left.get(seat, {})
            return max((at for who, at in left.items() if not _is_same(who, phone)), default=None)

    def is_taken(self, seat: SeatId) -> bool:
        with self._lock:
            return seat in self._holders

    def is_held_by(self, seat: SeatId, phone: str) -> bool:
        return seat in self.held_by(phone)

    def in_game(self, game_id: str, phone: str) -> list[int]:
        """Return the seats that a phone holds in one game, in order."""
        return sorted(each.seat for each in self.held_by(phone) if each.game_id == game_id)

    def held_by(self, phone: str) -> list[SeatId]:
        """Return the seats that a phone holds in all games."""
        with self._lock:
            return [seat for seat, each in self._holders.items() if _is_same(each.phone, phone)]

    def known_or_new(self, phone: str) -> str:
        """Return a phone's secret if it holds or has held a seat, and otherwise a new secret.

        This ensures that every secret in use is one that the server made.
        """
        with self._lock:
            has_left = any(_is_same(who, phone) for left in self._left.values() for who in left)
        return phone if has_left or self.held_by(phone) else token_urlsafe(16)

    def _invited_to(self, secret: str) -> SeatId | None:
        return next((s for s, own in self._invitations.items() if _is_same(own, secret)), None)


def _is_same(ours: str, given: str) -> bool:
    """Compare two secrets in constant time."""
    return compare_digest(ours.encode(), given.encode(errors="replace"))
