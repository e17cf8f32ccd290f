"""Assembling the server from its routes, and running it."""

import asyncio
import logging
import mimetypes
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import FrameType

import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from ginnykub.app import App
from ginnykub.errors import BadInputError
from ginnykub.web import jobs
from ginnykub.web.access_policy import EVERY_NETWORK, LOOPBACK, AccessPolicy, own_addresses
from ginnykub.web.guard import Guard
from ginnykub.web.refusals import add_error_handlers
from ginnykub.web.routes import (
    boards,
    dealing,
    drafts,
    games,
    imports,
    league,
    lesson,
    live,
    pages,
    questions,
    racks,
    reviews,
    searches,
    seat,
)
from ginnykub.web.state import ServerState

USUAL_PORTS = range(8747, 8757)
# Python would take these from the Windows registry, where `.js` is often `text/plain`.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ROUTERS = (
    pages,
    games,
    live,
    drafts,
    questions,
    racks,
    imports,
    searches,
    boards,
    dealing,
    seat,
    reviews,
    league,
    lesson,
)


def serve(
    db: Path | None,
    announce: Callable[[AccessPolicy], None],
    *,
    port: int | None = None,
    share: bool = False,
    address: str | None = None,
    name: str | None = None,
) -> None:
    """Run the server until it is interrupted, calling `announce` once it accepts requests.

    Without `share`, only this computer can connect. With it, the server listens on `address` (by
    default on every network), its links use `name`, and visitors need a link's secret. Raise
    `BadInputError` if the server cannot listen there.
    """
    if (address or name) and not share:
        raise BadInputError("An address or a name is only for sharing.", "share-needed")
    app = App(db)  # with its defaults, it opens no file by name and loads no bot
    app.games.count()  # this raises at once if the archive cannot be used
    address = address or (EVERY_NETWORK if share else LOOPBACK)
    addresses = own_addresses() if address == EVERY_NETWORK else [address]
    if not (name := name or next(iter(addresses), None)):
        raise BadInputError("This computer is on no network. Join the one that the phones use.")
    others = tuple(each for each in addresses if each != name)
    with _listening(address, port) as listener:
        policy = AccessPolicy(listener.getsockname()[1], name, share, others)
        _Server(ServerState(app, policy), announce).run([listener])


class _Server(uvicorn.Server):
    """Uvicorn's server, with our settings, which also tells the routes when it is stopping."""

    def __init__(self, state: ServerState, announce: Callable[[AccessPolicy], None]) -> None:
        config = uvicorn.Config(
            Guard(_routes(state, announce), state.policy, state.seats),
            http="h11",
            ws="none",
            log_level="error",
            access_log=False,  # a log of paths would show the secrets
            proxy_headers=False,
            server_header=False,
            limit_concurrency=500,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._state = state

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """Serve until a signal comes, and pass that signal on only when everything has stopped."""
        # Uvicorn would print a traceback for each request that it gives up on while stopping.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not self._state.is_closing)
        # The default loop on Windows stops listening after one failed accept (CPython issue 93821).
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with self.capture_signals(), closing(self._state), runner:
            runner.run(self.serve(sockets))

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Begin to stop. A further Ctrl-C changes nothing, so a save that is under way can end."""
        if not self._state.is_closing:
            # This ends the live streams and the uploads, for which Uvicorn would otherwise wait.
            self._state.is_closing = True
            super().handle_exit(sig, frame)


def _routes(state: ServerState, announce: Callable[[AccessPolicy], None]) -> FastAPI:
    """Return the FastAPI application, with every route and the static files but no `Guard`."""

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        state.engine.start(jobs.compile_kernel, jobs.COMPILING)
        announce(state.policy)
        yield

    routes = FastAPI(lifespan=running, openapi_url=None)
    routes.state.server = state
    add_error_handlers(routes)
    for module in _ROUTERS:
        routes.include_router(module.router)
    for extension, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, extension)
    routes.mount("/static/shared", StaticFiles(packages=[("ginnykub.reporting", "static")]))
    routes.mount("/static", StaticFiles(packages=[("ginnykub.web", "static")]))
    return routes


def _listening(address: str, port: int | None) -> socket.socket:
    """Return a socket that listens on a port, or raise `BadInputError` if it cannot.

    If `port` is None, use the first free one of `USUAL_PORTS`, so that phones find the server at
    the same address after a restart.
    """
    for each in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((address, each))
        except (OSError, UnicodeError) as error:
            why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
            return listener
    raise BadInputError(f"The server cannot listen on {address}, port {each}: {why}.", "no-port")
