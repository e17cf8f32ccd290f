"""Turning errors into responses: JSON for a script, and a page for a person."""

from collections.abc import Mapping
from typing import NamedTuple

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from ginnykub.errors import GinnykubError
from ginnykub.reporting.page_text import worded
from ginnykub.web.rendering import page
from ginnykub.web.replies import RefusalReply

_STATUS = {
    "not-found": 404,
    "bad-input": 400,
    "illegal": 400,
    "moved-on": 409,
    "conflict": 409,
    "busy": 503,
    "no-seat": 403,
}
_MOVED_ON = "Someone else added to the game just before you, so this was not saved."
_LOCKED = "Another program is using the archive, so nothing was done. Try again in a moment."
# Advice on what to do next, by the error's code.
_ADVICE = {
    "cannot-go-on": "Undo that, or correct it on the score sheet.",
    "void": "Bring it back under More.",
    "bot-needed": "The server runs no such bot, so go on in the terminal.",
    "too-slow": "Or import it in the terminal, which has no time limit.",
    "encoding-needed": "Choose its alphabet below.",
}
# The details of an error that are sent to the scripts, because they act on them.
_DETAILS = ("choices", "question", "table", "faults", "rule")


class NoSeatError(GinnykubError):
    """The visitor's phone does not hold the seat, or the seat's link is no longer valid."""

    kind = "no-seat"


class Refusal(NamedTuple):
    """Why a request is turned down, with the HTTP status to send."""

    status: int
    message: str
    code: str
    details: Mapping[str, object] = {}

    def as_reply(self) -> RefusalReply:
        return RefusalReply(error=self.message, code=self.code, **self.details)


def refusal_for(error: GinnykubError) -> Refusal:
    """Return the refusal for one of our errors, with advice on what to do next in a browser."""
    said = worded(error.args[0])  # `str` would add the code of an illegal turn
    message = f"{said} {_ADVICE.get(error.code, '')}".strip()
    if error.code in ("moved-on", "busy"):
        message = _MOVED_ON if error.code == "moved-on" else _LOCKED
    details = {key: value for key, value in error.details.items() if key in _DETAILS}
    return Refusal(_STATUS.get(error.kind, 500), message, error.code, details)


def response_for(request: Request, refusal: Refusal) -> Response:
    """Return a refusal as JSON if the request is under `/api/`, and otherwise as a page."""
    if request.scope["path"].startswith("/api/"):
        return JSONResponse(refusal.as_reply().model_dump(mode="json"), refusal.status)
    return page(request, "refusal.html", status=refusal.status, refusal=refusal)


def add_error_handlers(routes: FastAPI) -> None:
    """Make the routes answer every expected kind of error with a refusal."""

    async def handle(request: Request, error: Exception) -> Response:
        return response_for(request, _refusal(error))

    for kind in (GinnykubError, OSError, RequestValidationError, HTTPException):
        routes.add_exception_handler(kind, handle)


def _refusal(error: Exception) -> Refusal:
    match error:
        case GinnykubError():
            return refusal_for(error)
        case RequestValidationError():
            first = error.errors()[0]
            field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "")
            return Refusal(400, f"The {field} cannot be used. {first['msg']}.", "bad-input")
        case HTTPException():
            message = "There is no such page." if error.status_code == 404 else error.detail
            return Refusal(error.status_code, message, "no-page")
    return Refusal(
        500, f"The server could not do that: {getattr(error, 'strerror', error)}.", "failed"
    )
