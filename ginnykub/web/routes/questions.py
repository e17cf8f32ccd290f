"""The routes of "Try a play" that score a line with no board, and advise on any position."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import Response
from pydantic import Field

from ginnykub.app import LoosePosition, PositionAdvice
from ginnykub.reporting.page_text import worded
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, Layout, Placed, Word, Words
from ginnykub.web.rendering import page
from ginnykub.web.replies import IdReply, ServerReply, TaskStatus
from ginnykub.web.screens import FindingScreen, WorkingScreen, finding_screens, working_screens
from ginnykub.web.search_screens import AdviceScreen, advice_screen
from ginnykub.web.state import SiteDependency

router = APIRouter()


class LineBody(Body):
    """A line's tiles in order, each with its square's colour and whether it lay there already."""

    tiles: Annotated[tuple[tuple[Word, Word, bool], ...], Field(max_length=20)]


class LineScreen(ServerReply):
    """The score of a line. The fields mean what those of `ScoredLine` do."""

    score: int
    working: list[WorkingScreen]
    findings: list[FindingScreen]
    rules: list[str]


class AdviceBody(Body):
    """A position that belongs to no game, and the rack of the player to move."""

    board: Layout
    rules: Words = ()
    tiles: Placed = ()
    players: Annotated[int, Field(ge=2, le=4)] = 2
    rack: Words
    box: int | None = None


@router.get("/try/line")
def try_a_line(request: Request, state: SiteDependency) -> Response:
    """Show the page on which one line is scored with no board."""
    return page(request, "try_line.html", rules=state.app.boards.usual_rules())


@router.post("/api/drafts/line")
def score_line(state: SiteDependency, asked: LineBody) -> LineScreen:
    """Score a line under the usual house rules."""
    line = state.app.lines.score_tiles(asked.tiles)
    return LineScreen(
        score=line.score,
        working=working_screens(line.working),
        findings=finding_screens(line.findings),
        rules=[worded(sentence) for sentence in (*line.assumptions, *line.rules)],
    )


@router.post("/api/drafts/advice")
def start_advice(state: SiteDependency, asked: AdviceBody) -> IdReply:
    """Start looking for the best turns in the background, and return the task's id."""
    table = LoosePosition(asked.board, asked.rules, asked.tiles, asked.players)
    work = partial(jobs.advise, table, asked.rack, asked.box)
    return IdReply(id=state.engine.start(work, asked).id)


@router.get("/api/drafts/advice/{task_id}", response_model_exclude_unset=True)
def advice(state: SiteDependency, task_id: str) -> TaskStatus[AdviceScreen]:
    """Return the best turns, or the task's progress if they are not ready."""
    return jobs.status_of(state.engine.task(task_id), PositionAdvice, advice_screen)
