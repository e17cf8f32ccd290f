"""Filling in the server's templates. Everything is escaped."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment

from ginnykub.reporting.pages import templates_of
from ginnykub.web.access_policy import Role


@cache
def _environment() -> Environment:
    environment = templates_of("ginnykub.web")
    environment.policies["json.dumps_kwargs"] = {}  # tiles and players keep their order
    return environment


def page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    """A value called `data` is given to the page's script."""
    found = _environment().get_template(template)
    return html(found.render(can_write=can_write(request), **values), status=status)


def html(text: str, headers: Mapping[str, str] | None = None, status: int = 200) -> HTMLResponse:
    return HTMLResponse(text.encode(errors="replace"), status, headers)


def can_write(request: Request) -> bool:
    return bool(request.state.role == Role.KEEPER)


def qr_code(link: str) -> Response:
    picture = BytesIO()
    segno.make(link, micro=False).save(picture, "svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
