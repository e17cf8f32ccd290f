"""Filling in the server's templates. Everything is escaped."""

from functools import cache

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment

from ginnykub.reporting.pages import templates_of
from ginnykub.reporting.plain_words import plain
from ginnykub.web.door import Role


@cache
def _environment() -> Environment:
    environment = templates_of("ginnykub.web")
    environment.filters["plain"] = plain
    environment.policies["json.dumps_kwargs"] = {}  # tiles and players keep their order
    return environment


def page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    """A value called `data` is given to the page's script."""
    can_write = request.state.role == Role.KEEPER
    text = _environment().get_template(template).render(can_write=can_write, **values)
    return HTMLResponse(text.encode(errors="replace"), status)
