"""The server's main pages. A page with a board embeds data from which its script draws it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse, Response

from ginnykub.app import COLUMN_ROLES, ROW_KINDS, App, Redo, Snapshot, Undo
from ginnykub.errors import GinnykubError, NotFoundError
from ginnykub.reporting.board_note import STANDARD_BOARD_WARNING
from ginnykub.reporting.boards import colours_of
from ginnykub.web.access_policy import COOKIE_SECONDS, Role
from ginnykub.web.guard import FOR_KEEPERS, no_link_refusal, watcher_refusal
from ginnykub.web.refusals import response_for
from ginnykub.web.rendering import page, qr_code
from ginnykub.web.replies import ServerReply
from ginnykub.web.screens import GamePageData
from ginnykub.web.state import SiteDependency

router = APIRouter()
_GAMES_PER_PAGE = 30


class SetupChoices(NamedTuple):
    """The boards and house rules that a form offers, and those that it selects by default."""

    boards: tuple[str, ...]
    usual_board: str
    house_rules: dict[str, str]  # the effect of each house rule, by its name
    usual_rules: tuple[str, ...]


class DisputePageData(GamePageData):
    number: int  # the disputed turn


class TryPageData(ServerReply):
    """The position on which plays are tried."""

    board: str  # the board's layout
    rules: tuple[str, ...]
    tiles: dict[str, str]
    players: int | None  # None if the position is not a game's
    colours: list[list[str]]
    is_board_assumed: bool = False  # whether it is the standard board, for want of the user's own


class ImportPageData(ServerReply):
    """The options in the menus for reading a table, each as its name and its meaning."""

    column_roles: list[tuple[str, str]]
    row_kinds: list[tuple[str, str]]


class BoardsPageData(ServerReply):
    boards: dict[str, list[list[str]]]  # the colours of each board's squares, by the board's name


class BoardEditorPageData(ServerReply):
    """The saved board to start from. Both fields are None for a blank board."""

    name: str | None
    colours: list[list[str]] | None


@router.get("/")
def home(
    request: Request,
    state: SiteDependency,
    find: Annotated[str, Query(max_length=200)] = "",
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    """Show one page of the list of games, limited to those that match `find`."""
    games = state.app.games.find(find, _GAMES_PER_PAGE + 1, skip)
    return page(
        request,
        "home.html",
        games=games[:_GAMES_PER_PAGE],
        views=state.app.games.views([game.id for game in games[:_GAMES_PER_PAGE]]),
        find=find,
        next_skip=skip + _GAMES_PER_PAGE if len(games) > _GAMES_PER_PAGE else 0,
        has_own_board=len(state.app.boards.saved().boards) > 1,
        is_shared=state.policy.is_shared,
    )


@router.get("/join/{secret}")
def join(request: Request, state: SiteDependency, secret: str) -> Response:
    """Move a link's secret into a cookie and redirect, so that it leaves the address bar."""
    if not (role := state.policy.role_of(secret)):
        return response_for(request, no_link_refusal())
    response = RedirectResponse("/", 303)
    if role >= request.state.role and state.policy.is_shared:
        response.set_cookie(state.policy.cookie, secret, max_age=COOKIE_SECONDS, httponly=True)
    return response


@router.get("/share")
def share(request: Request, state: SiteDependency) -> Response:
    """Show the links that let other phones in. A watcher is shown only the watchers' link."""
    roles = [role for role in state.policy.secrets if role <= request.state.role]
    links = {role.name.lower(): state.policy.link(role) for role in roles if state.policy.is_shared}
    return page(request, "share.html", links=links)


@router.get("/share/{who}.svg")
def share_code(request: Request, state: SiteDependency, who: str) -> Response:
    """Return the QR code of the scorekeepers' link, or of the watchers' link."""
    role = Role.KEEPER if who == "keeper" else Role.WATCHER
    if role > request.state.role:
        return response_for(request, watcher_refusal())
    return qr_code(state.policy.link(role))


@router.get("/new", dependencies=FOR_KEEPERS)
def new_game(request: Request, state: SiteDependency) -> Response:
    """Show the form for starting to keep the score of a game with real tiles."""
    players = state.app.games.known_players()
    return page(
        request, "new_game.html", known_players=players, bots={}, choices=setup_choices(state.app)
    )


@router.get("/games/{game_id}")
def game(request: Request, state: SiteDependency, game_id: str) -> Response:
    """Show the screen on which a game is recorded or watched."""
    screen = state.games.current(game_id).screen
    return page(request, "game.html", game=screen, data=GamePageData(game=screen))


@router.get("/games/{game_id}/more")
def more(request: Request, state: SiteDependency, game_id: str) -> Response:
    """Show a game's history, and the actions that apply to the game as a whole."""
    snapshot, screen, _ = state.games.current(game_id)
    return page(
        request,
        "more.html",
        game=screen,
        data=GamePageData(game=screen),
        history=state.app.games.history(snapshot),
        choices=setup_choices(state.app),
        steps=_possible_steps(state.app, snapshot),  # tried only if the page has their buttons
    )


def _possible_steps(app: App, game: Snapshot) -> Iterator[str]:
    """Yield "undo" and "redo", leaving out any that would be refused."""
    for name, step in (("undo", Undo()), ("redo", Redo())):
        with suppress(GinnykubError):
            app.propose(game, step, by="anyone")
            yield name


@router.get("/games/{game_id}/turns/{number}/dispute")
def dispute(request: Request, state: SiteDependency, game_id: str, number: int) -> Response:
    """Show the evidence on a turn, with the forms for a claim, a reply and a decision."""
    snapshot, screen, _ = state.games.current(game_id)
    case = state.app.games.case_file(snapshot, number)
    data = DisputePageData(game=screen, number=number)
    return page(
        request,
        "dispute.html",
        game=screen,
        case=case,
        data=data,
        board_warning=STANDARD_BOARD_WARNING,
    )


@router.get("/games/{game_id}/rebuild", dependencies=FOR_KEEPERS)
def rebuild(request: Request, state: SiteDependency, game_id: str) -> Response:
    """Show the screen on which a game's final board is copied in, to check its scores."""
    screen = state.games.current(game_id).screen
    return page(request, "rebuild.html", game=screen, data=GamePageData(game=screen))


@router.get("/try")
def try_a_play(
    request: Request, state: SiteDependency, game: str | None = None, after: int | None = None
) -> Response:
    """Show a board on which to try plays: a game's board after a turn, or an empty one."""
    app = state.app
    if not game:
        layout = app.boards.facts(app.boards.saved().default.board).layout
        data = TryPageData(
            board=layout,
            rules=app.boards.usual_rules(),
            tiles={},
            players=None,
            colours=colours_of(layout),
            is_board_assumed=app.boards.is_assumed(None),
        )
        return page(request, "try.html", back="/", data=data)
    view = app.games.view(state.games.current(game).snapshot)
    if not (position := view.replay(after)).board_known:
        raise NotFoundError("The board is not known at that turn. Choose an earlier one.")
    data = TryPageData(
        board=view.layout,
        rules=view.rules,
        tiles=position.tiles,
        players=len(view.players),
        colours=colours_of(view.layout),
    )
    return page(request, "try.html", back=f"/games/{view.id}", data=data)


@router.get("/import", dependencies=FOR_KEEPERS)
def import_a_sheet(request: Request, state: SiteDependency) -> Response:
    """Show the page on which a paper score sheet is typed in or uploaded."""
    players = state.app.games.known_players()
    data = ImportPageData(
        column_roles=list(COLUMN_ROLES.items()), row_kinds=list(ROW_KINDS.items())
    )
    return page(
        request, "import.html", known_players=players, data=data, choices=setup_choices(state.app)
    )


@router.get("/boards")
def boards(request: Request, state: SiteDependency) -> Response:
    """Show the standard board and the user's saved boards."""
    saved, colours = state.app.boards.saved(), {}
    for name in saved.boards:
        with suppress(GinnykubError):  # a damaged board is left out
            colours[name] = colours_of(state.app.boards.facts(name).layout)
    return page(
        request, "boards.html", usual=saved.default.board, data=BoardsPageData(boards=colours)
    )


@router.get("/boards/edit", dependencies=FOR_KEEPERS)
def edit_a_board(request: Request, state: SiteDependency, name: str | None = None) -> Response:
    """Show the board editor, starting from the saved board with this name or from a blank one."""
    colours = colours_of(state.app.boards.facts(name).layout) if name else None
    return page(request, "board_editor.html", data=BoardEditorPageData(name=name, colours=colours))


def setup_choices(app: App) -> SetupChoices:
    saved = app.boards.saved()
    return SetupChoices(
        boards=saved.boards,
        usual_board=saved.default.board,
        house_rules=app.rules.rule_book().house_rules,
        usual_rules=app.boards.usual_rules(),
    )
