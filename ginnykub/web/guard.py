"""The checks that every request passes before any route sees it."""

from fastapi import Depends, HTTPException
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ginnykub.web.access_policy import AccessPolicy, Role
from ginnykub.web.refusals import Refusal, response_for
from ginnykub.web.seats import Seats

BODY_BYTES, UPLOAD_BYTES = 64 * 2**10, 2 * 2**20
_UPLOADS = "/api/imports"
# All but the static files ask for a secret of their own.
_FOR_ANYONE = ("/join/", "/static/", "/seat/", "/api/invitations/", "/api/seats/")
# These add to no game, or else ask for the secret of a seat.
_WATCHERS_POST = ("/api/drafts/", "/api/reviews/", "/api/seats/", "/api/invitations/")
_EMPTY = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"  # a sheet that Plotly fills
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_EMPTY}; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_LINK = (
    "This link is not the table's, or the server has been started again. Scan its new code. "
    "Whatever you had half entered is kept."
)


class Guard:
    def __init__(self, app: ASGIApp, door: AccessPolicy, seats: Seats) -> None:
        self._app, self._door, self._seats = app, door, seats

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                is_static = scope["path"].startswith("/static/")
                headers.setdefault("Cache-Control", "no-cache" if is_static else "no-store")
            await send(message)

        request = Request(scope)
        role = self._door.role_of(request.cookies.get(self._door.cookie, ""))
        request.state.phone = request.cookies.get(self._door.phone_cookie, "")
        is_seated = bool(self._seats.held_by(request.state.phone))
        request.state.role = max(role, Role.WATCHER) if is_seated else role
        refusal = self._from_elsewhere(request) or _not_allowed(request) or _bad_body(request)
        answer = response_for(request, refusal) if refusal else self._app
        await answer(scope, receive, send_with_headers)

    def _from_elsewhere(self, request: Request) -> Refusal | None:
        host = request.headers.get("host", "")
        if not self._door.answers_to(host):
            return Refusal(403, "This server does not go by that name. Use its own link.", "host")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            return Refusal(403, "That request came from another site.", "origin")
        return None


def _not_allowed(request: Request) -> Refusal | None:
    path, role = request.scope["path"], request.state.role
    if role == Role.STRANGER and not path.startswith(_FOR_ANYONE):
        return no_link()
    if role < Role.KEEPER and request.method != "GET" and not path.startswith(_WATCHERS_POST):
        return watching_only()
    return None


def _bad_body(request: Request) -> Refusal | None:
    """The server reads no more than the stated length, so it is enough to check that."""
    headers = request.headers
    if "transfer-encoding" in headers:
        return Refusal(411, "A request must state its length.", "length")
    is_upload = request.scope["path"] == _UPLOADS
    most = BODY_BYTES + (UPLOAD_BYTES * 4 // 3 if is_upload else 0)  # a file comes in Base64
    if int(headers.get("content-length", 0)) > most:
        what = f"A file may have at most {UPLOAD_BYTES >> 20} MB." if is_upload else ""
        return Refusal(413, f"That is too much to send. {what}".strip(), "too-large")
    if request.method == "POST" and not headers.get("content-type", "").startswith(
        "application/json"
    ):
        return Refusal(415, "A request's body must be JSON.", "not-json")  # as no form can send
    return None


def no_link() -> Refusal:
    return Refusal(403, _NO_LINK, "no-link")


def watching_only() -> Refusal:
    return Refusal(403, "This link can only watch. Ask for the one that keeps score.", "watching")


def require_keeper(request: Request) -> None:
    """For a page that could save nothing for a watcher, or that shows a secret."""
    if request.state.role < Role.KEEPER:
        raise HTTPException(403, watching_only().message)


FOR_KEEPERS = [Depends(require_keeper)]
