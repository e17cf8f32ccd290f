"""Who is let in: by which host names, and with which secrets."""

import socket
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from ipaddress import ip_address
from secrets import compare_digest, token_urlsafe

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
COOKIE_SECONDS = 7 * 24 * 60 * 60


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    KEEPER = 2  # of the score, who may change the archive


def _fresh_secrets() -> dict[Role, str]:
    return {Role.KEEPER: token_urlsafe(16), Role.WATCHER: token_urlsafe(16)}


@dataclass(frozen=True)
class AccessPolicy:
    port: int
    name: str = LOOPBACK  # of this computer, as the links have it
    is_shared: bool = False  # if not, only this computer can connect, and needs no secret
    secrets: dict[Role, str] = field(default_factory=_fresh_secrets, repr=False)

    @property
    def cookie(self) -> str:
        """A browser sends a host's cookies to all its ports."""
        return f"ginnykub-{self.port}"

    @property
    def phone_cookie(self) -> str:
        """By which a phone holds its seats."""
        return f"ginnykub-seat-{self.port}"

    @property
    def root(self) -> str:
        return f"http://{self.name}:{self.port}"

    def link(self, role: Role = Role.KEEPER) -> str:
        path = f"join/{self.secrets[role]}" if self.is_shared else ""
        return f"{self.root}/{path}"

    def role_of(self, secret: str) -> Role:
        if not self.is_shared:
            return Role.KEEPER
        for role, own in self.secrets.items():
            if compare_digest(secret.encode(errors="replace"), own.encode()):
                return role
        return Role.STRANGER

    def answers_to(self, host: str) -> bool:
        """Another name for this address is how a web page elsewhere would try to get in."""
        name, _, port = host.lower().partition(":")
        if (port or "80") != str(self.port):
            return False
        with suppress(ValueError):
            return ip_address(name).is_loopback or self.is_shared
        return name in ("localhost", self.name.lower())


def address_on_the_network() -> str | None:
    """The one that this computer would send from. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # set aside for examples, and so no real host
        return str(probe.getsockname()[0])
    with suppress(OSError):  # a network with no router
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((each for each in addresses if not ip_address(each).is_loopback), None)
    return None
