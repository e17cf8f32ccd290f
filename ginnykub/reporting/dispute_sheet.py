"""The one-page sheet on a disputed turn."""

from dataclasses import replace

from ginnykub.archive.settings import name_of_board
from ginnykub.audit.case_file import CaseFile, case_file
from ginnykub.audit.describe import HistoryEntry
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.reconstruction.setup_check import setup_faults_of
from ginnykub.reporting.boards import Picture, picture_after, stuck_tiles
from ginnykub.reporting.link_styles import ALONE, LinkStyle
from ginnykub.reporting.pages import render
from ginnykub.rules.squares import column_and_row, square_from

_WINDOW = 11  # squares each way that are shown of a board too large to print whole
_WHOLE = 15


def dispute_sheet(game: GameState, number: int, place: LinkStyle = ALONE) -> str:
    case, verdict = case_file(game, number), game.audit.verdict(number)
    case = replace(case, explanations=(*case.explanations, *setup_faults_of(game.heading)))
    return render(
        "dispute.html",
        place,
        case=case,
        board_name=name_of_board(game.heading.board),
        pictures=_pictures(case, verdict),
        stuck=stuck_tiles(verdict),
        history=_not_told_elsewhere(case),
    )


def _pictures(case: CaseFile, verdict: Verdict) -> dict[str, Picture]:
    if not verdict.after:
        return {}
    after = picture_after(verdict)
    after["part"] = _part_to_show(after)
    return {"before": after | {"tiles": case.before, "marks": {}}, "after": after}


def _part_to_show(picture: Picture) -> dict[str, list[int]] | None:
    """The first and last column and row, from 0, of the squares round the turn on a large board."""
    sizes = {"columns": len(picture["colours"][0]), "rows": len(picture["colours"])}
    marked = [column_and_row(square_from(name)) for name in picture["marks"] if name[1].isdigit()]
    if max(sizes.values()) <= _WHOLE or not marked:
        return None
    part = {}
    for (axis, size), places in zip(sizes.items(), zip(*marked, strict=True), strict=True):
        length = min(size, max(_WINDOW, max(places) - min(places) + 5))
        first = max(0, min(size - length, (min(places) + max(places) - length) // 2))
        part[axis] = [first, first + length - 1]
    return part


def _not_told_elsewhere(case: CaseFile) -> list[HistoryEntry]:
    """The turn's history, less the claims, replies and decisions that the sheet has in full."""
    decisions = [e for e in case.history if e.type == "dispute-resolved" and not e.undone]
    told = {reply.seq for reply in case.replies}
    if len(decisions) == sum(not dispute.open for dispute in case.disputes):  # none was replaced
        told |= {entry.seq for entry in decisions}
    told |= {e.seq for e in case.history if e.type == "dispute-opened" and not e.undone}
    return [entry for entry in case.history if entry.seq not in told]
