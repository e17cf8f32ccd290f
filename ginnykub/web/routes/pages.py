"""The pages. Those with a board give their script what it needs, and it does the rest."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse, Response

from ginnykub.app import COLUMN_ROLES, ROW_KINDS, App
from ginnykub.errors import GinnykubError, NotFoundError
from ginnykub.web.access_policy import COOKIE_SECONDS, Role
from ginnykub.web.guard import FOR_KEEPERS, no_link, watching_only
from ginnykub.web.refusals import response_for
from ginnykub.web.rendering import page, qr_code
from ginnykub.web.screens import Json, colours_of
from ginnykub.web.site import OurSite

router = APIRouter()
_A_PAGE = 30  # games


@router.get("/")
def home(
    request: Request,
    site: OurSite,
    find: Annotated[str, Query(max_length=200)] = "",
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    games = site.app.games.find(find, _A_PAGE + 1, skip)
    return page(
        request,
        "home.html",
        games=games[:_A_PAGE],
        views=site.app.games.views([game.id for game in games[:_A_PAGE]]),
        find=find,
        next_skip=skip + _A_PAGE if len(games) > _A_PAGE else 0,
        has_own_board=len(site.app.boards.saved().boards) > 1,
        is_shared=site.door.is_shared,
    )


@router.get("/join/{secret}")
def join(request: Request, site: OurSite, secret: str) -> Response:
    """The secret goes into a cookie, and so out of the address bar."""
    if not (role := site.door.role_of(secret)):
        return response_for(request, no_link())
    response = RedirectResponse("/", 303)
    if role >= request.state.role and site.door.is_shared:
        response.set_cookie(site.door.cookie, secret, max_age=COOKIE_SECONDS, httponly=True)
    return response


@router.get("/share")
def share(request: Request, site: OurSite) -> Response:
    """A watcher may pass on only the watchers' link."""
    roles = [role for role in site.door.secrets if role <= request.state.role]
    links = {role.name.lower(): site.door.link(role) for role in roles if site.door.is_shared}
    return page(request, "share.html", links=links)


@router.get("/share/{who}.svg")
def share_code(request: Request, site: OurSite, who: str) -> Response:
    role = Role.KEEPER if who == "keeper" else Role.WATCHER
    if role > request.state.role:
        return response_for(request, watching_only())
    return qr_code(site.door.link(role))


@router.get("/new", dependencies=FOR_KEEPERS)
def new_game(request: Request, site: OurSite) -> Response:
    players = site.app.games.known_players()
    return page(request, "new_game.html", known_players=players, bots={}, **choices_of(site.app))


@router.get("/games/{game_id}")
def game(request: Request, site: OurSite, game_id: str) -> Response:
    screen = site.games.now(game_id).screen
    return page(request, "game.html", game=screen, data={"game": screen})


@router.get("/games/{game_id}/more")
def more(request: Request, site: OurSite, game_id: str) -> Response:
    snapshot, screen, _ = site.games.now(game_id)
    return page(
        request,
        "more.html",
        game=screen,
        data={"game": screen},
        history=site.app.games.history(snapshot),
        **choices_of(site.app),
    )


@router.get("/games/{game_id}/turns/{number}/dispute")
def dispute(request: Request, site: OurSite, game_id: str, number: int) -> Response:
    snapshot, screen, _ = site.games.now(game_id)
    case = site.app.games.case_file(snapshot, number)
    data = {"game": screen, "number": number}
    return page(request, "dispute.html", game=screen, case=case, data=data)


@router.get("/games/{game_id}/rebuild", dependencies=FOR_KEEPERS)
def rebuild(request: Request, site: OurSite, game_id: str) -> Response:
    screen = site.games.now(game_id).screen
    return page(request, "rebuild.html", game=screen, data={"game": screen})


@router.get("/try")
def try_a_play(
    request: Request, site: OurSite, game: str | None = None, after: int | None = None
) -> Response:
    """On a game's position after a turn, or else on the usual board."""
    app = site.app
    if not game:
        layout = app.boards.facts(app.boards.saved().default.board).layout
        table = {"board": layout, "rules": app.boards.usual_rules(), "tiles": {}, "players": 4}
        return page(request, "try.html", back="/", data=table | {"colours": colours_of(layout)})
    view = app.games.view(site.games.now(game).snapshot)
    if not (position := view.replay(after)).board_known:
        raise NotFoundError("The board is not known at that turn. Choose an earlier one.")
    table = {"board": view.layout, "rules": view.rules, "tiles": position.tiles}
    table |= {"players": len(view.players), "colours": colours_of(view.layout)}
    return page(request, "try.html", back=f"/games/{view.id}", data=table)


@router.get("/import", dependencies=FOR_KEEPERS)
def import_a_sheet(request: Request, site: OurSite) -> Response:
    players = site.app.games.known_players()
    data = {"column_roles": list(COLUMN_ROLES.items()), "row_kinds": list(ROW_KINDS.items())}
    return page(request, "import.html", known_players=players, data=data, **choices_of(site.app))


@router.get("/boards")
def boards(request: Request, site: OurSite) -> Response:
    saved, colours = site.app.boards.saved(), {}
    for name in saved.boards:
        with suppress(GinnykubError):  # a damaged one is left out
            colours[name] = colours_of(site.app.boards.facts(name).layout)
    return page(request, "boards.html", usual=saved.default.board, data={"boards": colours})


@router.get("/boards/edit", dependencies=FOR_KEEPERS)
def edit_a_board(request: Request, site: OurSite, name: str | None = None) -> Response:
    colours = colours_of(site.app.boards.facts(name).layout) if name else None
    return page(request, "board_editor.html", data={"name": name, "colours": colours})


def choices_of(app: App) -> Json:
    """Of boards and house rules."""
    saved = app.boards.saved()
    return {
        "boards": saved.boards,
        "usual_board": saved.default.board,
        "house_rules": app.positions.rule_book().house_rules,
        "usual_rules": app.boards.usual_rules(),
    }
