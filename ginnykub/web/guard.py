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
# Apart from the static files, each of these routes checks a secret of its own.
_OPEN_TO_STRANGERS = ("/join/", "/static/", "/seat/", "/api/invitations/", "/api/seats/")
# Each of these routes either changes no game or checks the secret of a seat, except `/api/racks/`,
# which has limits of its own.
_WATCHERS_MAY_POST = (
    "/api/drafts/",
    "/api/reviews/",
    "/api/seats/",
    "/api/invitations/",
    "/api/racks/",
)
# Plotly adds an empty style element and fills it from its script, so an empty one is allowed.
_EMPTY_STYLE_HASH = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_EMPTY_STYLE_HASH}; "
        "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_LINK = (
    "This link is not the table's, or the server has been started again. Scan its new code "
    "with the phone's camera. Whatever you had half entered is kept."
)
_NOT_LET_IN = (
    "This browser has not been let in yet. A scanner or a chat app may have opened the table's "
    "link in a browser of its own, which lets in only that one. Scan the code with the phone's "
    "camera, or tap Invite a phone in the other browser and copy the link into this one."
)


class Guard:
    """ASGI middleware that refuses unwanted requests and adds security headers to every reply.

    It also sets `request.state.role`, and `request.state.phone`, which is the secret with which the
    visitor's phone holds its seats.
    """

    def __init__(self, app: ASGIApp, policy: AccessPolicy, seats: Seats) -> None:
        self._app, self._policy, self._seats = app, policy, seats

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
        role = self._policy.role_of(request.cookies.get(self._policy.cookie, ""))
        request.state.phone = request.cookies.get(self._policy.seat_cookie, "")
        is_seated = bool(self._seats.held_by(request.state.phone))
        request.state.role = max(role, Role.WATCHER) if is_seated else role
        refusal = (
            self._check_host_and_origin(request)
            or self._check_role(request)
            or _check_body(request)
        )
        answer = response_for(request, refusal) if refusal else self._app
        await answer(scope, receive, send_with_headers)

    def _check_host_and_origin(self, request: Request) -> Refusal | None:
        host = request.headers.get("host", "")
        if not self._policy.accepts_host(host):
            return Refusal(403, "This server does not go by that name. Use its own link.", "host")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            return Refusal(403, "That request came from another site.", "origin")
        return None

    def _check_role(self, request: Request) -> Refusal | None:
        """Return a refusal if the visitor's role does not allow this request, or else None."""
        path, role = request.scope["path"], request.state.role
        if role == Role.STRANGER and not path.startswith(_OPEN_TO_STRANGERS):
            # Only a cookie that no longer works is a sign that the server was started again.
            was_let_in = self._policy.cookie in request.cookies or request.state.phone
            return no_link_refusal() if was_let_in else Refusal(403, _NOT_LET_IN, "no-link")
        is_open_to_watchers = request.method == "GET" or path.startswith(_WATCHERS_MAY_POST)
        return None if role == Role.KEEPER or is_open_to_watchers else watcher_refusal()


def _check_body(request: Request) -> Refusal | None:
    """Return a refusal if a request's body is too large or is not JSON, or else None.

    The server reads no more than the stated length, so it is enough to check that length.
    """
    headers = request.headers
    if "transfer-encoding" in headers:
        return Refusal(411, "A request must state its length.", "length")
    is_upload = request.scope["path"] == _UPLOADS
    most = BODY_BYTES + (UPLOAD_BYTES * 4 // 3 if is_upload else 0)  # a file comes in Base64
    if int(headers.get("content-length", 0)) > most:
        what = f"A file may have at most {UPLOAD_BYTES >> 20} MB." if is_upload else ""
        return Refusal(413, f"That is too much to send. {what}".strip(), "too-large")
    # An HTML form cannot send JSON, so this also stops a form on another site from posting here.
    is_json = headers.get("content-type", "").startswith("application/json")
    if request.method == "POST" and not is_json:
        return Refusal(415, "A request's body must be JSON.", "not-json")
    return None


def no_link_refusal() -> Refusal:
    """Return the refusal for a visitor whose link is not one of this server's."""
    return Refusal(403, _NO_LINK, "no-link")


def watcher_refusal() -> Refusal:
    """Return the refusal for a watcher who tries to do what only a scorekeeper may."""
    return Refusal(403, "This link can only watch. Ask for the one that keeps score.", "watching")


def require_keeper(request: Request) -> None:
    """Raise an HTTP 403 error unless the visitor is a scorekeeper.

    Use this on a page that shows a secret, or whose only purpose is to save something.
    """
    if request.state.role < Role.KEEPER:
        raise HTTPException(403, watcher_refusal().message)


FOR_KEEPERS = [Depends(require_keeper)]
