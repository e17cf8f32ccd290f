"""Rendering the server's templates, in which every value is escaped."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment

from ginnykub.reporting.pages import templates_of
from ginnykub.web.access_policy import Role
from ginnykub.web.replies import ServerReply


@cache
def _environment() -> Environment:
    environment = templates_of("ginnykub.web")
    # Jinja sorts JSON keys by default, but tiles and players must keep their order.
    environment.policies["json.dumps_kwargs"] = {}
    return environment


def page(
    request: Request,
    template: str,
    *,
    data: ServerReply | None = None,
    status: int = 200,
    **values: object,
) -> HTMLResponse:
    """Return a response made from a template. `data` is also embedded for the page's script."""
    found = _environment().get_template(template)
    return html(found.render(can_write=can_write(request), data=data, **values), status=status)


def html(text: str, headers: Mapping[str, str] | None = None, status: int = 200) -> HTMLResponse:
    """Return HTML as a response, replacing any character that cannot be encoded."""
    return HTMLResponse(text.encode(errors="replace"), status, headers)


def can_write(request: Request) -> bool:
    """Return whether the visitor is a scorekeeper, who may change the archive."""
    return bool(request.state.role == Role.KEEPER)


def qr_code(link: str) -> Response:
    """Return a response with the QR code of a link, as an SVG image."""
    picture = BytesIO()
    segno.make(link, micro=False).save(picture, "svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
