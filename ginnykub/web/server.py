"""Assembling the server from its routes, and running it."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from types import FrameType

import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from ginnykub.app import App
from ginnykub.errors import BadInputError
from ginnykub.web import jobs
from ginnykub.web.access_policy import EVERY_NETWORK, LOOPBACK, AccessPolicy, address_on_the_network
from ginnykub.web.guard import Guard
from ginnykub.web.refusals import add_error_handlers
from ginnykub.web.routes import (
    boards,
    dealing,
    drafts,
    games,
    imports,
    league,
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
    name = name or (address_on_the_network() if address == EVERY_NETWORK else address)
    if not name:
        raise BadInputError("This computer is on no network. Join the one that the phones use.")
    with _listening(address, port) as listener:
        state = ServerState(app, AccessPolicy(listener.getsockname()[1], name, share))
        _Server(state, announce).run([listener])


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

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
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
        state.engine.close()
        state.searches.close()
        state.uploads.close()

    routes = FastAPI(lifespan=running, openapi_url=None)
    routes.state.server = state
    add_error_handlers(routes)
    for module in _ROUTERS:
        routes.include_router(module.router)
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
