"""Who may use the server: which host names it answers to, and which secret gives which role."""

import socket
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from ipaddress import ip_address
from secrets import compare_digest, token_urlsafe

from ifaddr import get_adapters

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
COOKIE_SECONDS = 7 * 24 * 60 * 60


class Role(IntEnum):
    """What a visitor may do. Each role may also do everything that a lower one may."""

    STRANGER = 0
    WATCHER = 1
    KEEPER = 2  # a scorekeeper, who may change the archive


def _fresh_secrets() -> dict[Role, str]:
    return {Role.KEEPER: token_urlsafe(16), Role.WATCHER: token_urlsafe(16)}


@dataclass(frozen=True)
class AccessPolicy:
    """The server's address, and the secrets in the links that it hands out."""

    port: int
    name: str = LOOPBACK  # the name or address of this computer that the links use
    is_shared: bool = False  # if False, only this computer can connect, and it needs no secret
    other_addresses: tuple[str, ...] = ()  # the server listens on these too, but no link uses them
    secrets: dict[Role, str] = field(default_factory=_fresh_secrets, repr=False)

    @property
    def cookie(self) -> str:
        """Return the name of the cookie that holds a visitor's secret.

        The name includes the port, because a browser sends a host's cookies to all of its ports.
        """
        return f"ginnykub-{self.port}"

    @property
    def seat_cookie(self) -> str:
        """Return the name of the cookie with which a phone proves that it holds its seats."""
        return f"ginnykub-seat-{self.port}"

    @property
    def root(self) -> str:
        """Return the server's URL, with no path."""
        return f"http://{self.name}:{self.port}"

    def link(self, role: Role = Role.KEEPER) -> str:
        """Return the link that gives a visitor this role. It has a secret only when sharing."""
        path = f"join/{self.secrets[role]}" if self.is_shared else ""
        return f"{self.root}/{path}"

    def role_of(self, secret: str) -> Role:
        """Return the role that a secret gives. If the server is not shared, all are keepers."""
        if not self.is_shared:
            return Role.KEEPER
        for role, own in self.secrets.items():
            if compare_digest(secret.encode(errors="replace"), own.encode()):
                return role
        return Role.STRANGER

    def accepts_host(self, host: str) -> bool:
        """Return whether the value of a request's `Host` header names this server.

        Any other name is refused, because a page on another site could point its own name at our
        address in order to get in (DNS rebinding).
        """
        name, _, port = host.lower().partition(":")
        if (port or "80") != str(self.port):
            return False
        with suppress(ValueError):
            return ip_address(name).is_loopback or self.is_shared
        return name in ("localhost", self.name.lower())


def own_addresses() -> list[str]:
    """Return this computer's IPv4 addresses on all of its networks, the likeliest first."""
    found = dict.fromkeys([*_address_towards_the_router(), *_addresses_of_interfaces()])
    reachable = [each for each in found if not ip_address(each).is_loopback]
    # Windows gives a link-local address to each adapter that is on no network.
    return sorted(reachable, key=lambda each: ip_address(each).is_link_local)


def _address_towards_the_router() -> list[str]:
    """Return the address from which this computer would send a packet, if any. None is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # this address is reserved for examples, so no host has it
        return [probe.getsockname()[0]]
    return []


def _addresses_of_interfaces() -> list[str]:
    return [str(each.ip) for adapter in get_adapters() for each in adapter.ips if each.is_IPv4]
