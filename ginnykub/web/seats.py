"""Which phone holds which seat of a game that the program deals, until the server stops.

A seat is held by one phone, and its link works once. So nobody can look at a rack without turning
its player out, who then sees that.
"""

from secrets import compare_digest, token_urlsafe
from threading import Lock
from typing import NamedTuple


class SeatId(NamedTuple):
    game_id: str
    seat: int


class Holder(NamedTuple):
    phone: str  # the secret in its cookie
    invitation: str  # that it used
    key: str  # which it made up, so that it can ask again if our reply is lost


class Seats:
    def __init__(self) -> None:
        self._lock = Lock()
        self._holders: dict[SeatId, Holder] = {}
        self._invitations: dict[SeatId, str] = {}

    def invitation(self, seat: SeatId) -> str | None:
        """The secret of a free seat's link."""
        with self._lock:
            if seat in self._holders:
                return None
            return self._invitations.setdefault(seat, token_urlsafe(16))

    def invited_to(self, secret: str) -> SeatId | None:
        with self._lock:
            return self._invited_to(secret)

    def accept(self, asking: Holder) -> tuple[SeatId, str] | None:
        """The seat and its phone's secret. None if another phone has used the invitation."""
        with self._lock:
            if seat := self._invited_to(asking.invitation):
                del self._invitations[seat]
                self._holders[seat] = asking
            for seat, holder in self._holders.items():
                if _is_same(holder.invitation, asking.invitation) and _is_same(
                    holder.key, asking.key
                ):
                    return seat, holder.phone
            return None

    def taken_with(self, invitation: str, phone: str) -> SeatId | None:
        with self._lock:
            for seat, holder in self._holders.items():
                if _is_same(holder.invitation, invitation) and _is_same(holder.phone, phone):
                    return seat
            return None

    def free(self, seat: SeatId) -> None:
        with self._lock:
            self._holders.pop(seat, None)
            self._invitations.pop(seat, None)

    def is_held_by(self, seat: SeatId, phone: str) -> bool:
        return seat in self.held_by(phone)

    def in_game(self, game_id: str, phone: str) -> list[int]:
        return sorted(each.seat for each in self.held_by(phone) if each.game_id == game_id)

    def held_by(self, phone: str) -> list[SeatId]:
        with self._lock:
            return [seat for seat, each in self._holders.items() if _is_same(each.phone, phone)]

    def known_or_new(self, phone: str) -> str:
        """A secret is kept only if it holds a seat, and so is one that we made."""
        return phone if self.held_by(phone) else token_urlsafe(16)

    def _invited_to(self, secret: str) -> SeatId | None:
        return next((s for s, own in self._invitations.items() if _is_same(own, secret)), None)


def _is_same(ours: str, given: str) -> bool:
    return compare_digest(ours.encode(), given.encode(errors="replace"))
