"""A game, a draft of a turn and a proposed change, in the form in which the scripts show them.

A screen is the JSON form of one of `app`'s results, with its messages worded for a page.
"""

import datetime
from collections.abc import Iterable
from typing import Generic

from ginnykub.app import (
    App,
    DisputeSummary,
    Draft,
    EndView,
    Finding,
    LineWorking,
    Proposal,
    Snapshot,
    TableAdjustment,
    TurnView,
)
from ginnykub.reporting.boards import colours_of, squares_at_fault
from ginnykub.reporting.names import labels_for
from ginnykub.reporting.page_text import worded
from ginnykub.web.replies import Payload, ServerReply

# How many letters of each name a phone has room for, by the number of players.
_LABEL_LETTERS = {2: 11, 3: 8, 4: 6}


class WorkingScreen(ServerReply):
    """How one line of a turn scored."""

    line: str
    sum: str
    bonuses: str


class FindingScreen(ServerReply):
    """A broken rule, in words."""

    message: str
    basis: str  # "published rule" or "ruling"
    squares: tuple[str, ...]  # the squares to highlight


class TurnScreen(ServerReply):
    """One turn of a game. The fields mean what those of `TurnView` do."""

    number: int
    seat: int
    player: str
    kind: str
    action: str
    rack: list[str]
    written_score: int | None
    notes: tuple[str, ...]
    mark: str
    key: int
    score: int
    award: int | None
    counts: int
    laid: dict[str, str]
    board_known: bool
    working: list[WorkingScreen]
    findings: list[FindingScreen]
    assumptions: list[str]
    totals: dict[str, int]
    box: int | None


class GameScreen(ServerReply):
    """A game as an onlooker sees it. Fields with no comment mean what those of `GameView` do."""

    id: str
    receipt: str
    seq: int  # the number of the game's latest event, by which a script knows the newer screen
    name: str
    title: str  # the name for display, in which right-to-left names cannot reorder the rest
    date: datetime.date | None
    kind: str
    void: bool
    players: tuple[str, ...]
    labels: list[str]  # the players' names, shortened to fit a phone
    bots: tuple[str, ...]
    board: str
    layout: str
    colours: list[list[str]]  # the colour of each square, row by row
    rules: tuple[str, ...]
    setup: dict[str, str]
    first_box: int | None
    turns: list[TurnScreen]
    halted: bool
    next_turn: int
    to_move: int | None
    finished: bool
    is_over: bool
    provisional: bool
    totals: dict[str, int]
    end_findings: list[FindingScreen]
    summary: str
    is_plain_result: bool
    decided_totals: dict[str, int]
    table_totals: dict[str, int]
    awards: dict[int, int]
    end: EndView | None
    adjustments: tuple[TableAdjustment, ...]
    outcome: str
    hinted: tuple[int, ...]
    disputes: list[DisputeSummary]  # both the open and the decided ones


class GamePageData(ServerReply):
    """What the script of a page about one game starts from."""

    game: GameScreen


class ChangeStored(ServerReply, Generic[Payload]):
    """The reply to a change that is in the archive, with the game's new screen."""

    game: Payload
    is_repeat: bool  # whether an earlier request had already stored this same change


class DraftScreen(ServerReply):
    """A turn that is still being entered. The fields mean what those of `Draft` do."""

    square: str | None
    cards: tuple[str, ...]
    jokers: tuple[str, ...]
    taken: tuple[str, ...]
    is_unfinished: bool
    score: int | None
    working: list[WorkingScreen]
    findings: list[FindingScreen]


class ChoiceScreen(ServerReply):
    """One way in which a change could be stored, with a preview of its effect."""

    flags: dict[str, bool]  # what the script adds to the change in order to store it this way
    lines: list[str]  # what the game's history would say
    outcome: str
    totals: str


class ProposalScreen(ServerReply):
    """What a change would do, for the user to confirm before it is stored."""

    choices: list[ChoiceScreen]
    shift_offer: str | None  # a warning, if the change would put later turns out of order
    is_signed: bool  # whether the history will say who made the change


def game_screen(app: App, game: Snapshot) -> GameScreen:
    """Return the screen of a game. It is made from an onlooker's view, so it holds no secret."""
    view = app.games.view(game)
    labels = labels_for(view.players, _LABEL_LETTERS[len(view.players)])
    return GameScreen(
        id=view.id,
        receipt=view.receipt,
        seq=game.seq,
        name=view.name,
        title=worded(view.name),
        date=view.date,
        kind=view.kind,
        void=view.void,
        players=view.players,
        labels=[labels[name] for name in view.players],
        bots=view.bots,
        board=view.board,
        layout=view.layout,
        colours=colours_of(view.layout),
        rules=view.rules,
        setup=view.setup,
        first_box=view.first_box,
        turns=[_turn_screen(turn) for turn in view.turns],
        halted=view.halted,
        next_turn=view.next_turn,
        to_move=view.to_move,
        finished=view.finished,
        is_over=view.is_over,
        provisional=view.provisional,
        totals=view.totals,
        end_findings=finding_screens(view.end_findings),
        summary=worded(view.summary),
        is_plain_result=view.is_plain_result,
        decided_totals=view.decided_totals,
        table_totals=view.table_totals,
        awards=view.awards,
        end=view.end,
        adjustments=view.adjustments,
        outcome=worded(view.outcome),
        hinted=view.hinted,
        disputes=app.games.disputes(game),
    )


def draft_screen(draft: Draft) -> DraftScreen:
    return DraftScreen(
        square=draft.square,
        cards=draft.cards,
        jokers=draft.jokers,
        taken=draft.taken,
        is_unfinished=draft.is_unfinished,
        score=draft.score,
        working=working_screens(draft.working),
        findings=finding_screens(draft.findings),
    )


def proposal_screen(app: App, proposal: Proposal) -> ProposalScreen:
    """Return each way in which a proposed change can be stored, with a preview of that way."""
    ways, warning = [proposal], None
    if offer := proposal.shift_offer:
        ways.append(app.propose_instead(proposal, offer.change))
        warning = f"From turn {offer.first} on, the players are then out of order."
    choices = []
    for way in ways:
        flags = {"shift": way is not proposal} if offer else {}
        if way.keeping_total:
            keeping = app.propose_instead(way, way.keeping_total)
            choices.append(_choice_screen(way, flags | {"keep_total": False}))
            choices.append(_choice_screen(keeping, flags | {"keep_total": True}))
        else:
            choices.append(_choice_screen(way, flags))
    return ProposalScreen(choices=choices, shift_offer=warning, is_signed=proposal.needs_a_name)


def working_screens(lines: Iterable[LineWorking]) -> list[WorkingScreen]:
    return [
        WorkingScreen(line=each.line, sum=worded(each.sum), bonuses=each.bonuses) for each in lines
    ]


def _choice_screen(proposal: Proposal, flags: dict[str, bool]) -> ChoiceScreen:
    after = proposal.after
    unsure = ", but a last rack or a score is not sure" if after.end and after.provisional else ""
    return ChoiceScreen(
        flags=flags,
        lines=[worded(line) for line in proposal.changes.lines()],
        outcome=worded(after.outcome) + unsure,
        totals=worded(after.totals_text),
    )


def _turn_screen(turn: TurnView) -> TurnScreen:
    return TurnScreen(
        number=turn.number,
        seat=turn.seat,
        player=turn.player,
        kind=turn.kind,
        action=turn.action,
        rack=turn.sorted_rack.split(),
        written_score=turn.written_score,
        notes=turn.notes,
        mark=turn.mark,
        key=turn.key,
        score=turn.score,
        award=turn.award,
        counts=turn.counts,
        laid=turn.laid,
        board_known=turn.board_known,
        working=working_screens(turn.working),
        findings=finding_screens(turn.findings),
        assumptions=[worded(text) for text in turn.assumptions],
        totals=turn.totals,
        box=turn.box,
    )


def finding_screens(findings: Iterable[Finding]) -> list[FindingScreen]:
    return [
        FindingScreen(
            message=worded(each.message), basis=each.basis_name, squares=squares_at_fault(each)
        )
        for each in findings
    ]
